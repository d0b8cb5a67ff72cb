"""Sums over the terms that two sentences share: what every similarity of words is made of."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats, Ints, offsets_of, ranges

_PAIRS_AT_ONCE = 1 << 19


class DotProducts(Similarity):
    """X·Yᵀ, where the sparse X and Y have a weight for each of `corpus.entries`. Y may be X."""

    def __init__(self, corpus: Corpus, weights: Floats, others: Floats | None = None) -> None:
        super().__init__(len(corpus))
        self._corpus = corpus
        self._weights = weights
        self._others = weights if others is None else others

    def compute_rows(self, indices: Ints) -> Floats:
        """Visits only the pairs that share a term, through each term's list of sentences."""
        pointers, term_pointers, holders, held_weights = self._index
        lengths = pointers[indices + 1] - pointers[indices]
        cells = ranges(pointers[indices], lengths)
        terms, weights = self._corpus.entries.terms[cells], self._weights[cells]
        starts, pairs = term_pointers[terms], self._corpus.sentence_frequencies[terms]
        row_starts = (np.arange(len(indices)) * self.size).repeat(lengths)
        rows = np.zeros(len(indices) * self.size)
        cuts = pairs.cumsum().searchsorted(np.arange(0, pairs.sum(), _PAIRS_AT_ONCE))
        for part in (slice(*bounds) for bounds in pairwise([*cuts.tolist(), len(cells)])):
            places = ranges(starts[part], pairs[part])
            products = weights[part].repeat(pairs[part]) * held_weights[places]
            np.add.at(rows, row_starts[part].repeat(pairs[part]) + holders[places], products)
        return rows.reshape(len(indices), self.size)

    def __matmul__(self, vector: Floats) -> Floats:
        left, right = self._factors
        return np.asarray(left @ (right @ vector))

    def diagonal(self) -> Floats:
        products = self._weights * self._others
        return np.bincount(self._corpus.entries.sentences, products, self.size).astype(float)

    @cached_property
    def _index(self) -> tuple[Ints, Ints, Ints, Floats]:
        sentences, terms, _ = self._corpus.entries
        by_term = terms.argsort()
        return (
            sentences.searchsorted(np.arange(self.size + 1)),
            offsets_of(self._corpus.sentence_frequencies),
            sentences[by_term],
            self._others[by_term],
        )

    @cached_property
    def _factors(self) -> tuple[Any, Any]:
        return self._corpus.matrix_of(self._weights), self._corpus.matrix_of(self._others).T
