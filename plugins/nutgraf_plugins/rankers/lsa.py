"""Latent semantic analysis (Steinberger & Ježek 2004)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats
from nutgraf_plugins.common.products import DotProducts

# Up to this many sentences, a whole decomposition is cheaper than a partial one.
_SMALL = 200
_MOST_TOPICS = 128


@dataclass(frozen=True)
class LSA:
    """Favours sentences that are strong in the text's main topics.
    A sentence's length in the space of the main topics: √Σ σ²·v².
    """

    cutoff: float = nutgraf.option(
        0.5, "keep singular values down to this share of the largest", minimum=0, maximum=1
    )

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        if not len(corpus.entries.terms):
            return np.zeros(len(corpus))
        # For A = U·Σ·Vᵀ, the eigenvalues of AᵀA are σ², and its eigenvectors are V.
        squares, topics = self._eigenpairs(DotProducts(corpus, 1.0 * corpus.entries.counts))
        kept = self._kept(squares)
        return np.sqrt(topics[:, kept] ** 2 @ squares[kept])

    def _kept(self, squares: Floats) -> Floats:
        return squares >= squares.max() * self.cutoff**2 * (1 - 1e-9)

    def _eigenpairs(self, gram: Similarity) -> tuple[Floats, Floats]:
        size = len(gram)
        if size <= _SMALL:
            return np.linalg.eigh(gram.rows(np.arange(size)))
        from scipy.sparse.linalg import LinearOperator, eigsh

        operator, count = LinearOperator((size, size), gram.__matmul__, dtype=float), 8
        while True:
            squares, topics = eigsh(operator, count, tol=1e-9, rng=0)
            if count == _MOST_TOPICS or not self._kept(squares).all():
                return squares, topics
            count *= 2
