"""From scores to a list in which each tag is whole, and none says again what another said."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.kinds import Kind, of_kinds
from nutgraf_plugins.extractors.auto.spelling import shown_spans
from nutgraf_plugins.extractors.auto.words import LINKS

#: A phrase gives way to a longer one that has this share of its occurrences and of its score.
_MOSTLY_INSIDE, _NEARLY_AS_GOOD = 0.9, 0.65
_JUST_AHEAD = 1.01
#: From this share on, the weaker of the two gets this factor.
_OFTEN_INSIDE, _SAID_ALREADY = 0.2, 0.7
_MAY_BE_A_NAME = of_kinds(Kind.UNLISTED, Kind.NAME, Kind.PERSON)
#: A plural's ending, and the words for city, province and county: 太原市 is 太原.
_ENDINGS = ("s", "市", "省", "县", "縣")


class Picks(NamedTuple):
    """The chosen keywords as spans of the prose, and in `counts`, how many each source has."""

    starts: Ints
    ends: Ints
    scores: Floats
    counts: Ints | int


NO_PICKS = Picks(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0), 0)


def pick(candidates: Candidates, scores: Floats, count: int) -> Picks:
    """Each source's best `count` phrases. One with a score of 0 is never picked."""
    scores, sources = _with_overlaps_settled(candidates, scores), candidates.by_source
    order = np.lexsort([-scores, sources.numbers])
    starts, ends = shown_spans(candidates)
    starts, ends, scores = starts[order], ends[order], scores[order]
    text, its_starts, its_ends = candidates.corpus.prose.text, starts.tolist(), ends.tolist()
    firsts, sizes = sources.offsets[:-1].tolist(), sources.sum(scores > 0).tolist()
    chosen = []
    for first, size in zip(firsts, sizes, strict=True):
        texts = ((row, text[its_starts[row] : its_ends[row]]) for row in range(first, first + size))
        chosen.append(list(islice(_without_aliases(texts), count)))
    rows = np.array(list(chain(*chosen)), np.intp)
    return Picks(starts[rows], ends[rows], scores[rows], np.array(list(map(len, chosen))))


def _with_overlaps_settled(candidates: Candidates, scores: Floats) -> Floats:
    """New scores, for phrases of which one holds the other."""
    inner, outer = candidates.nested
    of_inner, of_outer, counts = scores[inner], scores[outer], candidates.counts
    shares = counts[outer] / counts[inner]
    is_close, is_repeated = of_outer >= _NEARLY_AS_GOOD * of_inner, counts[outer] > 1
    is_head = candidates.last_term[outer] == candidates.first_term[inner]
    is_short_name = is_head & _is_name(candidates)[outer]
    # A part that seldom stands alone gives way to the whole, and so does "Curie" to "Marie Curie".
    is_fragment = (shares >= _MOSTLY_INSIDE) & (is_repeated | (of_outer >= of_inner))
    gives_way = is_close & (is_fragment | is_short_name)
    # A text that opens on "night ferry" says "ferry" for short, so the compound goes first.
    is_subject = is_close & is_head & is_repeated & candidates.in_first_sentence[outer]
    passes = gives_way | is_subject
    scores = scores.copy()
    np.maximum.at(scores, outer[passes], _JUST_AHEAD * of_inner[passes])
    scores[inner[gives_way]] = 0
    # Of two that often go together, the weaker mostly says the same again: 备份, 资料备份.
    weaker = np.where(scores[inner] < scores[outer], inner, outer)
    scores[weaker[(shares >= _OFTEN_INSIDE) | is_short_name]] *= _SAID_ALREADY
    return scores


def _is_name(candidates: Candidates) -> Flags:
    """Whether it has capitals, and neither opens nor ends on a common word."""
    is_uncommon = _MAY_BE_A_NAME[candidates.first_kinds] & _MAY_BE_A_NAME[candidates.last_kinds]
    return is_uncommon & (candidates.share_all_capitalized == 1)


def _without_aliases(phrases: Iterable[tuple[int, str]]) -> Iterator[int]:
    """Passes over an earlier phrase's acronym or long form, and "nodejs" after "Node.js"."""
    spellings, acronyms, initials = set(), set(), set()
    for phrase, text in phrases:
        if text.endswith(_ENDINGS):
            text = text[:-1]
        words = text.lower().replace("-", " ").replace(".", " ").split()
        spelling = "".join(words)
        if spelling in spellings:
            continue
        if len(words) > 1:
            its_initials = "".join([word[0] for word in words if word not in LINKS])
            if its_initials in acronyms:
                continue
            initials.add(its_initials)
        elif len(spelling) > 1 and text.isupper():
            if spelling in initials:
                continue
            acronyms.add(spelling)
        spellings.add(spelling)
        yield phrase
