"""From scores to a list in which each tag is whole, and none says again what another said."""

from itertools import chain, pairwise

import numpy as np

from nutgraf import Corpus, Keyword
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto.shortlist import Case, Shortlist
from nutgraf_plugins.extractors.auto.spelling import shown_spans
from nutgraf_plugins.extractors.auto.words import LINKS
from nutgraf_plugins.extractors.phrases import keywords_at
from nutgraf_plugins.language.word_kinds import Kind, of_kinds

#: A phrase gives way to a longer one that has this share of its occurrences and of its score.
_MOSTLY_INSIDE, _NEARLY_AS_GOOD = 0.9, 0.65
_JUST_AHEAD = 1.01
#: Otherwise the weaker of the two gets this factor.
_SAID_ALREADY = 0.6
_MAY_BE_A_NAME = of_kinds(Kind.UNLISTED, Kind.NAME, Kind.PERSON)
#: A plural's ending, and the words for city, province and county: 太原市 is 太原.
_ENDINGS = ("s", "市", "省", "县", "縣")


class TagLists:
    """The tags that each source of a corpus has got so far."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, sources = corpus, range(len(corpus.token_groups))
        #: Every phrase that was offered: its start and its end in the prose, and its score.
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._scores: list[float] = []
        #: For each source, which of those are its tags.
        self.rows: list[list[int]] = [[] for _ in sources]
        self._names: list[set[str]] = [set() for _ in sources]

    def extend(self, shortlist: Shortlist, scores: Floats, sizes: list[int]) -> None:
        """Adds each source's best new phrases, up to its size. A score of 0 is never enough."""
        scores, sources = _with_overlaps_settled(shortlist, scores), shortlist.by_source
        order = np.lexsort([shortlist.first, -scores, sources.numbers])
        edges = pairwise((sources.offsets + len(self._scores)).tolist())
        columns = self._starts, self._ends, self._scores
        for column, values in zip(columns, (*shown_spans(shortlist), scores), strict=True):
            column += values[order].tolist()
        text, (starts, ends, worths) = self._corpus.prose.text, columns
        for rows, names, size, offered in zip(self.rows, self._names, sizes, edges, strict=True):
            for row in range(*offered):
                if len(rows) >= size or not worths[row]:
                    break
                if _add_if_new(text[starts[row] : ends[row]], names):
                    # A later round may think more of a phrase than an earlier did of its last.
                    if rows and worths[row] > worths[rows[-1]]:
                        worths[row] = worths[rows[-1]]
                    rows.append(row)

    def keywords(self) -> list[Keyword]:
        rows, columns = list(chain(*self.rows)), (self._starts, self._ends, self._scores)
        if not rows:
            return []
        return keywords_at(
            self._corpus, *[np.array([each[row] for row in rows]) for each in columns]
        )


def _with_overlaps_settled(shortlist: Shortlist, scores: Floats) -> Floats:
    """New scores, for phrases of which one holds the other."""
    inner, outer = shortlist.nested
    of_inner, of_outer, outer_counts = scores[inner], scores[outer], shortlist.counts[outer]
    shares = outer_counts / shortlist.counts[inner]
    is_close, is_repeated = of_outer >= _NEARLY_AS_GOOD * of_inner, outer_counts > 1
    is_head = shortlist.outer_terms[1][outer] == shortlist.outer_terms[0][inner]
    has_capitals, is_uncommon = _has_capitals(shortlist), _MAY_BE_A_NAME.take(shortlist.kinds)
    is_short_name = is_head & (has_capitals & is_uncommon[0] & is_uncommon[1])[outer]
    # A part that seldom stands alone gives way to the whole, and so does "Curie" to "Marie Curie".
    is_whole = is_repeated | has_capitals[outer] | (of_outer >= of_inner)
    is_fragment = (shares >= _MOSTLY_INSIDE) & is_whole
    gives_way = is_close & (is_fragment | is_short_name)
    # A text that opens on "night ferry" says "ferry" for short, so the compound goes first.
    is_subject = is_close & is_head & is_repeated & shortlist.in_first_sentence[outer]
    scores = scores.copy()
    np.maximum.at(scores, outer, _JUST_AHEAD * of_inner * (gives_way | is_subject))
    scores[inner[gives_way]] = 0
    # The weaker of the two mostly says the same again: 备份, 资料备份.
    np.multiply.at(scores, np.where(scores[inner] < scores[outer], inner, outer), _SAID_ALREADY)
    return scores


def _has_capitals(shortlist: Shortlist) -> Flags:
    """Whether its first word and its last always have one."""
    forced = shortlist.times("case", len(Case.ALL) + Case.FORCED_CAPITAL)
    free = shortlist.times("case", len(Case.ALL) + Case.FREE_CAPITAL)
    return np.equal(forced + free, shortlist.counts)


def _add_if_new(text: str, names: set[str]) -> bool:
    """False for an earlier phrase's acronym or long form, and for "nodejs" after "Node.js".

    `names` has each earlier spelling in small letters, any acronym again with a ! before it, and
    the initials of any longer phrase with a ? before them.
    """
    if text.endswith(_ENDINGS):
        text = text[:-1]
    spelling, words = text.lower(), []
    if not spelling.isalpha():
        words = spelling.replace("-", " ").replace(".", " ").split()
        spelling = "".join(words)
    if spelling in names:
        return False
    if len(words) > 1:
        initials = "".join([word[0] for word in words if word not in LINKS])
        if "!" + initials in names:
            return False
        names.add("?" + initials)
    elif len(spelling) > 1 and text.isupper():
        if "?" + spelling in names:
            return False
        names.add("!" + spelling)
    names.add(spelling)
    return True
