"""What the training texts could not teach the networks."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.unfit import is_unfit

#: A keyword is expected about once in so many tokens.
RECURRENCE = 5000
_WORD_OF_THE_TITLE = 2.2
_ONE_CHARACTER = 0.1
_ONLY_IN_CODE = 0.75
#: For a word and for a phrase that occur only once, in a language without parts of speech.
_LONE_WORD, _LONE_PHRASE = 0.5, 0.1


def scores_of(candidates: Candidates, odds: Floats) -> Floats:
    """About the chance that a person would publish each candidate as a tag."""
    if candidates.corpus.language == "en":
        # Writers tag their own pages with single words of the title more than the labels do.
        is_title_word = candidates.in_title & (candidates.lengths == 1)
        odds = np.where(is_title_word, odds * _WORD_OF_THE_TITLE, odds)
    scores = odds / (1 + odds) * recurring(candidates, candidates.text_lengths / RECURRENCE)
    scores *= _unless_code(candidates)
    if candidates.corpus.language not in ("en", "zh"):
        # Only repetition shows there that some words are a term and no clause.
        lone = np.where(candidates.lengths > 1, _LONE_PHRASE, _LONE_WORD)
        scores *= np.where(candidates.counts > 1, 1, lone)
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
