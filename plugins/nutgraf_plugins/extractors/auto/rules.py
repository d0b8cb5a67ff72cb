"""What the training texts could not teach the networks."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.shortlist import Shortlist
from nutgraf_plugins.extractors.auto.unfit import is_unfit
from nutgraf_plugins.extractors.auto.words import Markup, Place

_WORD_OF_THE_TITLE = 1.5
_ONE_CHARACTER = 0.1
_ONLY_IN_CODE = 0.75
#: For a word and for a phrase that occur only once, in a language without parts of speech.
_LONE_WORD, _LONE_PHRASE = 0.5, 0.1


def scores_of(shortlist: Shortlist, odds: Floats) -> Floats:
    """About the chance that a person would publish each phrase as a tag."""
    counts, corpus = shortlist.counts, shortlist.corpus
    if corpus.language == "en" and corpus.prose.has_headings:
        # Writers tag their own pages with single words of the title more than the labels do.
        is_title_word = (shortlist.times("place", Place.TITLE) > 0) & (shortlist.lengths == 1)
        odds = np.where(is_title_word, odds * _WORD_OF_THE_TITLE, odds)
    scores = odds / (1 + odds) * shortlist.sifted.recurrence
    if np.count_nonzero(in_placeholders := shortlist.times("markup", Markup.PLACEHOLDER)):
        scores *= 1 - in_placeholders / counts
    if "code" in corpus.prose.literals:
        # Labels often accept a name from the code, but few writers would publish one as a tag.
        scores[shortlist.times("markup", Markup.CODE) == counts] *= _ONLY_IN_CODE
    if corpus.language not in ("en", "zh"):
        # Only repetition shows there that some words are a term and no clause.
        lone = np.where(shortlist.lengths > 1, _LONE_PHRASE, _LONE_WORD)
        scores *= np.where(counts > 1, 1, lone)
    scores[is_unfit(shortlist)] = 0
    return scores


def recurring(candidates: Candidates, recurrence: int) -> Floats:
    """In a book, standing on the first page does not make a keyword. Nor is one character one."""
    counts = candidates.counts
    factors = np.square(counts / (counts + candidates.text_lengths / recurrence))
    factors[candidates.widths == 1] *= _ONE_CHARACTER
    return factors
