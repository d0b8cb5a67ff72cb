"""From scores to a list in which each tag is whole, and none says again what another said."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.spelling import shown_spans
from nutgraf_plugins.extractors.auto.words import LINKS

#: A phrase gives way to a longer one that has this share of its occurrences and of its score.
_MOSTLY_INSIDE, _NEARLY_AS_GOOD = 0.8, 0.65
_JUST_AHEAD = 1.01
_OFTEN_INSIDE, _SAID_ALREADY = 0.3, 0.7


class Picks(NamedTuple):
    """The chosen keywords as spans of the prose, and in `counts`, how many each source has."""

    starts: Ints
    ends: Ints
    scores: Floats
    counts: Ints | int


NO_PICKS = Picks(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0), 0)


def pick(candidates: Candidates, scores: Floats, count: int) -> Picks:
    """Each source's best `count` phrases. One with a score of 0 is never picked."""
    scores, sources = _with_whole_phrases_first(candidates, scores), candidates.by_source
    order = np.lexsort([-scores, sources.numbers])
    starts, ends = shown_spans(candidates)
    starts, ends, scores = starts[order], ends[order], scores[order]
    text, its_starts, its_ends = candidates.corpus.prose.text, starts.tolist(), ends.tolist()
    chosen = []
    for first, size in zip(
        sources.offsets.tolist(), sources.sum(scores > 0).tolist(), strict=False
    ):
        texts = ((row, text[its_starts[row] : its_ends[row]]) for row in range(first, first + size))
        chosen.append(list(islice(_without_aliases(texts), count)))
    rows = np.array(list(chain(*chosen)), np.intp)
    return Picks(starts[rows], ends[rows], scores[rows], np.array(list(map(len, chosen))))


def _with_whole_phrases_first(candidates: Candidates, scores: Floats) -> Floats:
    """A phrase that is nearly as good as a part of it, and mostly holds it, takes its place."""
    inner, outer = candidates.nested
    counts, of_inner = candidates.counts, scores[inner]
    shares = counts[outer] / counts[inner]
    is_close = scores[outer] >= _NEARLY_AS_GOOD * of_inner
    replaces = (
        is_close & (shares >= _MOSTLY_INSIDE) & ((counts[outer] > 1) | (scores[outer] >= of_inner))
    )
    # A text that opens on "night ferry" says "ferry" for short, so the compound goes first.
    is_subject = (candidates.in_first_sentence & (counts > 1))[outer]
    is_subject &= candidates.last_term[outer] == candidates.first_term[inner]
    passes = replaces | (is_close & is_subject)
    scores = scores.copy()
    np.maximum.at(scores, outer[passes], _JUST_AHEAD * of_inner[passes])
    scores[inner[replaces]] = 0
    # Of two that often go together, the weaker mostly says the same again: 备份, 资料备份.
    weaker = np.where(scores[inner] < scores[outer], inner, outer)
    scores[weaker[shares >= _OFTEN_INSIDE]] *= _SAID_ALREADY
    return scores


def _without_aliases(phrases: Iterable[tuple[int, str]]) -> Iterator[int]:
    """Passes over an earlier phrase's acronym or long form, and "nodejs" after "Node.js"."""
    spellings, acronyms, initials = set(), set(), set()
    for phrase, text in phrases:
        words = text.lower().replace("-", " ").replace(".", " ").split()
        spelling = "".join(words).removesuffix("s")
        if spelling in spellings:
            continue
        if len(words) > 1:
            its_initials = "".join([word[0] for word in words if word not in LINKS])
            if its_initials in acronyms:
                continue
            initials.add(its_initials)
        elif len(spelling) > 1 and (capitals := text.removesuffix("s")).isupper():
            if capitals.lower() in initials:
                continue
            acronyms.add(capitals.lower())
        spellings.add(spelling)
        yield phrase
