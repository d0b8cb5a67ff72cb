"""Which of its occurrences shows a phrase: the writer's own spelling that suits a tag best."""

import numpy as np

from nutgraf.arrays import Floats, Ints, first_places
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.endings import Ending

# These factors are rounded from a fit to the spellings that the training texts accept.
#: What an inflection's votes count for, by its `Ending`: "testing" is a better tag than "test".
_LEANINGS = np.array([1, 1.1, 1.75, 0.4, 1])
_LEANINGS_IN_CHINESE = np.array([1, 0.45, 1.75, 0.4, 1])
_COMES_FIRST, _FOR_EACH_LETTER = 1.35, 1.15
#: An occurrence has a whole vote if it ends a noun phrase, and more in a heading.
_LESSER_VOTE, _IN_A_HEADING = 0.3, 0.5

#: A text of fewer tokens does not show whether its writer leans to the singular or the plural.
_SHORT_TEXT = 100
_PLURAL_IN_A_SHORT_TEXT = 0.1
#: The votes for a case: small letters, a capital that any word would have there, and a free one.
_CASE_VOTES = np.array([1, 0.25, 1.01, 1.01])
#: The case only decides between the occurrences of one inflection.
_TIE_BREAK = 1e-6


def shown_spans(candidates: Candidates) -> tuple[Ints, Ints]:
    """The start and the end of each phrase's best occurrence, without any possessive."""
    starts, ends = candidates.starts, candidates.ends
    ends = ends - 2 * (candidates.endings == Ending.POSSESSIVE)
    widths = ends - starts
    # The inflections of one stem differ in length or in their last letter, whatever its case.
    last_letters = candidates.words.codes[ends - 1] % 32
    inflections = first_places((widths * 32 + last_letters) * len(candidates) + candidates.groups)
    merits = np.log(_inflection_votes(candidates, inflections)) + widths * np.log(_FOR_EACH_LETTER)
    merits += _TIE_BREAK * np.log(_case_votes(candidates, inflections))
    highest = np.zeros(len(candidates)) - np.inf
    np.maximum.at(highest, candidates.groups, merits)
    winners = (merits == highest[candidates.groups]).nonzero()[0]
    best = np.zeros(len(candidates), np.intp) + len(merits)
    np.minimum.at(best, candidates.groups[winners], winners)
    return starts[best], ends[best]


def _inflection_votes(candidates: Candidates, inflections: Ints) -> Floats:
    """For each occurrence, the votes of all that have its inflection."""
    words, lasts, groups = candidates.words, candidates.lasts, candidates.groups
    is_noun = words.noun[lasts]
    votes = np.where(is_noun & ~words.before_noun[lasts], 1, _LESSER_VOTE)
    votes += _IN_A_HEADING * candidates.in_heading
    leanings = _LEANINGS_IN_CHINESE if candidates.corpus.language == "zh" else _LEANINGS
    votes *= leanings[candidates.endings]
    is_short = candidates.text_lengths < _SHORT_TEXT
    if np.count_nonzero(is_short):
        is_plural = candidates.endings == Ending.PLURAL
        has_singular = candidates.count_where(is_noun & ~is_plural) > 0
        votes[is_plural & (is_short & has_singular)[groups]] *= _PLURAL_IN_A_SHORT_TEXT
    # An inflection has the number of its first occurrence.
    totals = np.bincount(inflections, votes, len(lasts))
    totals[candidates.firsts == candidates.first[groups]] *= _COMES_FIRST
    return totals[inflections]


def _case_votes(candidates: Candidates, inflections: Ints) -> Floats:
    """For each occurrence, the votes of all that are spelt just like it."""
    words, firsts, lasts = candidates.words, candidates.firsts, candidates.lasts
    is_free = words.inner_capital[lasts] & ~candidates.in_heading
    votes = _CASE_VOTES[words.capitalized[firsts] + 2 * is_free]
    forms, size = candidates.corpus.forms, len(candidates.corpus.tokens.form_terms)
    cases = first_places((inflections * size + forms[firsts]) * size + forms[lasts])
    return np.bincount(cases, votes)[cases]
