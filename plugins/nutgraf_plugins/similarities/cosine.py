"""The cosine of tf-idf vectors (Erkan & Radev 2004), as the product X·Xᵀ."""

from typing import Any

import numpy as np

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.weights import unit_tfidf


class Cosine:
    """The cosine of the sentences' tf-idf vectors."""

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        return DotProducts(corpus, unit_tfidf(corpus))


class DotProducts(Similarity):
    """X·Xᵀ, where the sparse X has one of `weights` for each of `corpus.entries`."""

    def __init__(self, corpus: Corpus, weights: Floats) -> None:
        super().__init__(len(corpus))
        self._entries = corpus.entries
        self._weights = weights
        self.vectors: Any = corpus.matrix_of(weights)

    def compute_rows(self, indices: Ints) -> Floats:
        pointers = self.vectors.indptr
        lengths = pointers[indices + 1] - pointers[indices]
        cells = nutgraf.arrays.ranges(pointers[indices], lengths)
        chosen = np.zeros((self.vectors.shape[1], len(indices)))
        chosen[self._entries.terms[cells], np.arange(len(indices)).repeat(lengths)] = self._weights[
            cells
        ]
        return np.asarray((self.vectors @ chosen).T)

    def __matmul__(self, vector: Floats) -> Floats:
        return np.asarray(self.vectors @ (self.vectors.T @ vector))

    def diagonal(self) -> Floats:
        return np.bincount(self._entries.sentences, self._weights**2, self.size)
