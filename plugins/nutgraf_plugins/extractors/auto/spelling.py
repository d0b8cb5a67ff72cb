"""Which of its occurrences shows a phrase: the writer's own spelling that suits a tag best."""

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints, first_places
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.shortlist import Shortlist
from nutgraf_plugins.extractors.auto.words import Place

# These factors are rounded from a fit to the spellings that the training texts accept.
#: What an inflection's votes count for, by its `Ending`: "testing" is a better tag than "test".
_LEANINGS = np.array([1, 1.1, 1.75, 0.4, 1])
_LEANINGS_IN_CHINESE = np.array([1, 0.45, 1.75, 0.4, 1])
_COMES_FIRST, _FOR_EACH_LETTER = 1.35, np.log(1.15)
#: An occurrence has a whole vote if it ends a noun phrase, and more in a heading.
_LESSER_VOTE, _IN_A_HEADING = 0.3, 0.5

#: A text of fewer tokens does not show whether its writer leans to the singular or the plural.
_SHORT_TEXT = 100
_PLURAL_IN_A_SHORT_TEXT = 0.1
#: The vote of an occurrence for its case. A capital is forced where any word would have one.
_SMALL, _FORCED_CAPITAL, _FREE_CAPITAL = 1, 0.25, 1.01
_FOR_CASES = np.array([_SMALL, _FORCED_CAPITAL, _FORCED_CAPITAL])
#: "Fares" would look wrong beside "council", so "fare" is preferred if the text has that.
_ONLY_FORCED = 0.4
#: The case only decides between the occurrences of one inflection.
_TIE_BREAK = 1e-9
#: The inflections of one stem differ in their ending, or in their length by less than this.
_WIDTHS = 8
_AS_SHOWN = np.array([Ending.OTHER if each == Ending.POSSESSIVE else each for each in Ending.ALL])


def shown_spans(shortlist: Shortlist) -> tuple[Ints, Ints]:
    """The start and the end of each phrase's best occurrence, without any possessive."""
    corpus, endings, best = shortlist.corpus, shortlist.endings, shortlist.offsets
    starts, ends = shortlist.starts, shortlist.ends - 2 * (endings == Ending.POSSESSIVE)
    size = len(corpus.tokens.form_terms)
    outer_forms = corpus.forms[shortlist.firsts] * size + corpus.forms[shortlist.lasts]
    if np.count_nonzero(outer_forms != outer_forms[best][shortlist.phrases]):
        spellings = first_places(outer_forms * len(shortlist) + shortlist.phrases)
        merits = _merits(shortlist, ends - starts, spellings)
        winners = (merits == np.maximum.reduceat(merits, best)[shortlist.phrases]).nonzero()[0]
        best = winners[winners.searchsorted(best)]
    return starts[best], ends[best]


def _merits(shortlist: Shortlist, widths: Ints, spellings: Ints) -> Floats:
    """`spellings` has a number that each occurrence shares with those that are spelt like it."""
    inflections = (shortlist.phrases * _WIDTHS + widths % _WIDTHS) * len(Ending.ALL)
    inflections += _AS_SHOWN[shortlist.endings]
    in_heading = shortlist.places > Place.BODY
    is_free = shortlist.words.inner_capital[shortlist.lasts] & ~in_heading
    for_case = np.where(is_free, _FREE_CAPITAL, _FOR_CASES[shortlist.cases])
    votes = np.bincount(inflections, _votes_for_inflection(shortlist, in_heading))
    votes[inflections[shortlist.offsets]] *= _COMES_FIRST
    has_own_case = np.zeros(len(votes), bool)
    has_own_case[inflections[for_case > _FORCED_CAPITAL]] = True
    merits = np.log(votes[inflections] * np.where(has_own_case[inflections], 1, _ONLY_FORCED))
    merits += widths * _FOR_EACH_LETTER
    return merits + _TIE_BREAK * np.bincount(spellings, for_case)[spellings]


def _votes_for_inflection(shortlist: Shortlist, in_heading: Flags) -> Floats:
    words, lasts, endings = shortlist.words, shortlist.lasts, shortlist.endings
    is_noun = words.noun[lasts]
    votes = np.where(is_noun & ~words.before_noun[lasts], 1, _LESSER_VOTE)
    votes += _IN_A_HEADING * in_heading
    votes *= (_LEANINGS_IN_CHINESE if shortlist.corpus.language == "zh" else _LEANINGS)[endings]
    if min(shortlist.corpus.token_groups.sizes.tolist()) < _SHORT_TEXT:
        is_short, is_plural = shortlist.text_lengths < _SHORT_TEXT, endings == Ending.PLURAL
        has_singular = shortlist.count_where(is_noun & ~is_plural) > 0
        votes[is_plural & (is_short & has_singular)[shortlist.phrases]] *= _PLURAL_IN_A_SHORT_TEXT
    return votes
