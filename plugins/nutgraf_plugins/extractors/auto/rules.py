"""What the training texts could not teach the networks."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.unfit import is_unfit
from nutgraf_plugins.language.tagging import Tag, of_classes

#: A keyword is expected about once in so many tokens.
RECURRENCE = 5000
_WORD_OF_THE_TITLE = 2.0
_ONE_CHARACTER = 0.1
_UNLIKELY = 0.25
_DOUBTFUL = 0.5
_ONLY_IN_CODE = 0.75
#: Chinese verbs, adjectives, adverbs, and words of time and direction.
_IS_NO_NOUN = of_classes("v", "short v", "a", "d", "t", "f")
#: A Chinese compound of more characters than this, seen only once, is more often a clause.
_WIDEST_GUESS = 6


def scores_of(candidates: Candidates, odds: Floats) -> Floats:
    """About the chance that a person would publish each candidate as a tag."""
    if candidates.corpus.language == "en":
        # Writers tag their own pages with single words of the title more than the labels do.
        is_title_word = candidates.in_title & (candidates.lengths == 1)
        odds = np.where(is_title_word, odds * _WORD_OF_THE_TITLE, odds)
    # Where parts of speech are less sure than in English, repetition counts in a short text too.
    least = 0.05 if candidates.corpus.language == "en" else 0.2
    expected = np.maximum(candidates.text_lengths / RECURRENCE, least)
    scores = odds / (1 + odds) * recurring(candidates, expected)
    scores *= _unless_code(candidates) * _unless_verb(candidates)
    scores[is_unfit(candidates)] = 0
    return scores


def recurring(candidates: Candidates, expected: Floats) -> Floats:
    """In a book, standing on the first page does not make a keyword. Nor is one character one."""
    factors = np.square(candidates.counts / (candidates.counts + expected))
    factors[candidates.widths == 1] *= _ONE_CHARACTER
    return factors


def _unless_code(candidates: Candidates) -> Floats | float:
    """Labels often accept a name from the code, but few writers would publish one as a tag."""
    factors = 1 - candidates.share_inside("placeholder")
    return factors * (1 - (1 - _ONLY_IN_CODE) * (candidates.share_in_code == 1))


def _unless_verb(candidates: Candidates) -> Floats:
    language, lengths = candidates.corpus.language, candidates.lengths
    if language == "en":
        is_gerund = candidates.words.endings[candidates.last] == Ending.GERUND
        return np.where((candidates.last_tags[Tag.VERB] == 1) & ~is_gerund, _DOUBTFUL, 1)
    if language == "zh":
        # A verb may name a topic (部署). One that does is in a heading, or was a tag elsewhere.
        is_topic = candidates.heading_counts + candidates.learned[experience.TIMES_CHOSEN] > 0
        is_verb = _IS_NO_NOUN[candidates.words.classes[candidates.last]]
        once = candidates.counts == 1
        is_loose = is_verb & (once | (lengths == 1))
        is_clause = once & (lengths > 1) & (candidates.widths > _WIDEST_GUESS)
        is_clause &= ~candidates.words.is_ascii[candidates.last]
        return np.where(
            is_topic, 1, np.where(is_loose, _UNLIKELY, np.where(is_clause, _DOUBTFUL, 1))
        )
    # Without parts of speech, only repetition shows that some words are a term and no clause.
    return np.where(candidates.counts > 1, 1, np.where(lengths > 1, _ONE_CHARACTER, _DOUBTFUL))
