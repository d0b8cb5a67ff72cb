"""Which of its occurrences shows a phrase: the writer's own spelling that suits a tag best."""

import numpy as np

from nutgraf.arrays import Floats, Ints, first_places
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.words import Ending

#: What an inflection's votes count for, by its `Ending`: "testing" is a better tag than "test".
_LEANINGS = np.array([1, 1.1, 1.55, 0.5, 1.4, 1])
_PROMINENT = 1.35
#: A text of fewer tokens does not show whether its writer leans to the singular or the plural.
_SHORT_TEXT = 100
_PLURAL_IN_A_SHORT_TEXT = 0.3
#: The vote of a capital in a heading or after punctuation, where any word may have one.
_FORCED_CAPITAL = 0.25
_FREE_CAPITAL = 1.01


def shown_spans(candidates: Candidates) -> tuple[Ints, Ints]:
    """The start and the end of each phrase's best occurrence, without any possessive."""
    corpus = candidates.corpus
    starts, ends = corpus.token_starts[candidates.firsts], corpus.token_ends[candidates.lasts]
    ends = ends - 2 * (candidates.endings == Ending.POSSESSIVE)
    # The inflections of one stem differ in length or in their last letter, whatever their case.
    last_letters = candidates.words.codes[ends - 1] & 31
    inflections = first_places((candidates.groups << 32) + ((ends - starts) << 5) + last_letters)
    merits = _inflection_merits(candidates, inflections)[inflections]
    order = np.lexsort([-_case_votes(candidates, inflections), -merits, candidates.groups])
    best = order[candidates.counts.cumsum() - candidates.counts]
    return starts[best], ends[best]


def _inflection_merits(candidates: Candidates, inflections: Ints) -> Floats:
    """An inflection is numbered by its first occurrence. It is best if it often ends a phrase."""
    words, lasts, groups = candidates.words, candidates.lasts, candidates.groups
    is_noun = words.noun[lasts]
    votes = 1 + np.bincount(inflections, is_noun & ~words.before_noun[lasts], len(lasts))
    prominence = 1 * (candidates.firsts == candidates.first[groups]) + words.in_title[lasts]
    merits = votes * _LEANINGS[candidates.endings] * _PROMINENT**prominence
    is_short = candidates.text_lengths < _SHORT_TEXT
    if is_short.any():
        is_plural = candidates.endings == Ending.PLURAL
        has_singular = candidates.count_where(is_noun & ~is_plural) > 0
        merits[is_plural & (is_short & has_singular)[groups]] *= _PLURAL_IN_A_SHORT_TEXT
    return merits


def _case_votes(candidates: Candidates, inflections: Ints) -> Floats:
    """For each occurrence, the votes of all that are spelt just like it."""
    words, firsts, lasts = candidates.words, candidates.firsts, candidates.lasts
    is_free = words.inner_capital[lasts] & ~words.in_heading[lasts]
    votes = np.where(
        is_free, _FREE_CAPITAL, np.where(words.capitalized[firsts], _FORCED_CAPITAL, 1)
    )
    forms = candidates.corpus.forms
    size = len(forms)
    cases = first_places((inflections * size + forms[firsts]) * size + forms[lasts])
    return np.bincount(cases, votes)[cases]
