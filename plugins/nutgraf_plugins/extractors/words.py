"""What the classic extractors share: which words may be keywords, and runs and graphs of them."""

import numpy as np

from nutgraf import Corpus, WordColumn
from nutgraf.arrays import Flags, Floats, Ints, ranges
from nutgraf_plugins.extractors.phrases import is_noun_or_adjective, maximal_runs, ngrams
from nutgraf_plugins.language.tagging import fixed_class, tag_tokens

_IS_WORD = WordColumn(lambda terms: [fixed_class(term) is None for term in terms], bool)


def content_words(corpus: Corpus) -> Flags:
    """The tokens that are not stop words, numbers or addresses.

    No stop list can mark where Chinese phrases end, so there they are the nouns and adjectives.
    """
    if corpus.language == "zh":
        return is_noun_or_adjective(tag_tokens(corpus))
    return corpus.of_terms(_IS_WORD)[corpus.terms] & ~corpus.stop


def inner_ngrams(corpus: Corpus, words: Flags, joined: Flags, longest: int) -> tuple[Ints, Ints]:
    """The n-grams that begin and end on one of `words`, with only those or stop words between."""
    firsts, lengths = ngrams(words | corpus.stop, joined, longest)
    kept = words[firsts] & words[firsts + lengths - 1]
    return firsts[kept], lengths[kept]


def short_runs(members: Flags, joined: Flags, longest: int) -> tuple[Ints, Ints]:
    """Each unbroken run of members. One of more than `longest` is a clause, and falls apart."""
    firsts, lengths = maximal_runs(members, joined)
    pieces = np.where(lengths > longest, lengths, 1)
    return ranges(firsts, pieces), (lengths // pieces).repeat(pieces)


def neighbours(places: Ints, window: int) -> tuple[Ints, Ints]:
    """Each two indices into the rising `places` that fall within one window, the earlier first."""
    indices = np.arange(len(places))
    reach = places.searchsorted(places + window) - indices - 1
    return indices.repeat(reach), ranges(indices + 1, reach)


class WordGraph:
    """A graph of terms. An edge that is listed several times weighs that much, or else 1."""

    def __init__(self, ones: Ints, others: Ints, size: int, weighted: bool) -> None:
        keys = (np.minimum(ones, others) * size + np.maximum(ones, others))[ones != others]
        keys, counts = np.unique(keys, return_counts=True)
        ends = np.divmod(keys, size)
        self._sources, self._targets = np.concatenate(ends), np.concatenate(ends[::-1])
        self._weights = np.tile(counts, 2) if weighted else 1

    def __matmul__(self, vector: Floats) -> Floats:
        return np.bincount(self._targets, self._weights * vector[self._sources], len(vector))
