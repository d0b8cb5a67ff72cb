"""TextRank's overlap (Mihalcea & Tarau 2004): shared words / (log |Si| + log |Sj|)."""

from functools import cached_property

import numpy as np

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats, Ints, divide
from nutgraf_plugins.common.products import DotProducts


class Overlap:
    """The words that two sentences share, over the sum of the logarithms of their lengths."""

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        return _Overlap(corpus)


class _Overlap(Similarity):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__(len(corpus))
        self._shared = DotProducts(corpus, np.ones(len(corpus.entries.terms)))
        self._logs = np.log(np.maximum(corpus.content_lengths, 1))

    def compute_rows(self, indices: Ints) -> Floats:
        return divide(self._shared.compute_rows(indices), self._logs[indices, None] + self._logs)

    def __matmul__(self, vector: Floats) -> Floats:
        values, vectors = self._factors
        return np.asarray((vectors * (self._shared @ (vectors * vector[:, None]))) @ values)

    def diagonal(self) -> Floats:
        return divide(self._shared.diagonal(), 2 * self._logs)

    @cached_property
    def _factors(self) -> tuple[Floats, Floats]:
        """1 / (a + b) over the distinct lengths has only a dozen eigenvalues that count."""
        logs, groups = np.unique(self._logs, return_inverse=True)
        values, vectors = np.linalg.eigh(divide(1.0, logs[:, None] + logs))
        kept = np.abs(values) > 1e-13 * np.abs(values).max(initial=0)
        return values[kept], vectors[:, kept][groups]
