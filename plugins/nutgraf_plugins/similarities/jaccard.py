"""Jaccard's index (1912): shared terms / terms in either."""

import numpy as np

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.common.blockwise import Blockwise
from nutgraf_plugins.common.products import DotProducts


class Jaccard:
    """The share of two sentences' distinct words that both have. Quadratic in a graph ranker."""

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        return _Jaccard(corpus)


class _Jaccard(Blockwise):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__(len(corpus))
        self._shared = DotProducts(corpus, np.ones(len(corpus.entries.terms)))
        self._sizes = self._shared.diagonal()

    def compute_rows(self, indices: Ints) -> Floats:
        shared = self._shared.compute_rows(indices)
        either = np.maximum(self._sizes[indices, None], 1) + self._sizes
        either -= shared
        return np.divide(shared, either, out=shared)

    def diagonal(self) -> Floats:
        return np.sign(self._sizes)
