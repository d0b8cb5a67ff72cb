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
#: The vote of an occurrence for its case. A capital is forced where any word would have one.
_SMALL, _FORCED_CAPITAL, _FREE_CAPITAL = 1, 0.25, 1.01
#: "Fares" would look wrong beside "council", so "fare" is preferred if the text has that.
_ONLY_FORCED = 0.4
#: The case only decides between the occurrences of one inflection.
_TIE_BREAK = 1e-6


def shown_spans(candidates: Candidates) -> tuple[Ints, Ints]:
    """The start and the end of each phrase's best occurrence, without any possessive."""
    occurrences = candidates.occurrences
    starts, ends = occurrences.starts, occurrences.ends
    ends = ends - 2 * (occurrences.endings == Ending.POSSESSIVE)
    widths = ends - starts
    # The inflections of one stem differ in length or in their last letter, whatever its case.
    last_letters = candidates.words.codes[ends - 1] % 32
    inflections = first_places((widths * 32 + last_letters) * len(candidates) + occurrences.groups)
    for_case = _votes_for_case(candidates)
    has_own_case = np.bincount(inflections, for_case > _FORCED_CAPITAL)[inflections] > 0
    votes = _inflection_votes(candidates, inflections) * np.where(has_own_case, 1, _ONLY_FORCED)
    merits = np.log(votes) + widths * np.log(_FOR_EACH_LETTER)
    cases = _cases(candidates, inflections)
    merits += _TIE_BREAK * np.log(np.bincount(cases, for_case)[cases])
    best = _first_of_the_best(merits, occurrences.groups, len(candidates))
    return starts[best], ends[best]


def _inflection_votes(candidates: Candidates, inflections: Ints) -> Floats:
    """For each occurrence, the votes of all that have its inflection."""
    occurrences = candidates.occurrences
    words, lasts, groups = candidates.words, occurrences.lasts, occurrences.groups
    is_noun = words.noun[lasts]
    votes = np.where(is_noun & ~words.before_noun[lasts], 1, _LESSER_VOTE)
    votes += _IN_A_HEADING * occurrences.in_heading
    leanings = _LEANINGS_IN_CHINESE if candidates.corpus.language == "zh" else _LEANINGS
    votes *= leanings[occurrences.endings]
    is_short = candidates.text_lengths < _SHORT_TEXT
    if np.count_nonzero(is_short):
        is_plural = occurrences.endings == Ending.PLURAL
        has_singular = candidates.count_where(is_noun & ~is_plural) > 0
        votes[is_plural & (is_short & has_singular)[groups]] *= _PLURAL_IN_A_SHORT_TEXT
    # An inflection has the number of its first occurrence.
    totals = np.bincount(inflections, votes, len(lasts))
    totals[occurrences.firsts == candidates.first[groups]] *= _COMES_FIRST
    return totals[inflections]


def _votes_for_case(candidates: Candidates) -> Floats:
    words, occurrences = candidates.words, candidates.occurrences
    is_free = words.inner_capital[occurrences.lasts] & ~occurrences.in_heading
    otherwise = np.where(words.capitalized[occurrences.firsts], _FORCED_CAPITAL, _SMALL)
    return np.where(is_free, _FREE_CAPITAL, otherwise)


def _cases(candidates: Candidates, inflections: Ints) -> Ints:
    """For each occurrence, a number that it shares with those that are spelt just like it."""
    forms, size = candidates.corpus.forms, len(candidates.corpus.tokens.form_terms)
    firsts, lasts = forms[candidates.occurrences.firsts], forms[candidates.occurrences.lasts]
    return first_places((inflections * size + firsts) * size + lasts)


def _first_of_the_best(merits: Floats, groups: Ints, size: int) -> Ints:
    """For each of `size` groups, the first of its items that have its highest merit."""
    highest, best = np.full(size, -np.inf), np.full(size, len(merits))
    np.maximum.at(highest, groups, merits)
    winners = (merits == highest[groups]).nonzero()[0]
    np.minimum.at(best, groups[winners], winners)
    return best
