"""PacSum (Zheng & Lapata 2019)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.common.products import DotProducts
from nutgraf_plugins.common.weights import tfidf


@dataclass(frozen=True)
class PacSum:
    """Favours sentences that later ones echo.
    Centrality with direction: it is good to be echoed later, and bad to echo. Quadratic.
    """

    beta: float = nutgraf.option(
        0.6, "β: edges count above this share of their range", minimum=0, maximum=1
    )
    earlier: float = nutgraf.option(-0.3, "λ1: the weight of edges to earlier sentences")
    later: float = nutgraf.option(0.7, "λ2: the weight of edges to later sentences")

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        return DotProducts(corpus, tfidf(corpus))

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus, similarity: Similarity) -> Floats:
        extremes = np.array([(rows.min(), rows.max()) for _, rows in _edges(similarity)])
        threshold = (1 - self.beta) * extremes.min() + self.beta * extremes.max()
        scores = np.zeros(len(corpus))
        for indices, rows in _edges(similarity):
            block_rows, others = np.divmod((rows.ravel() > threshold).nonzero()[0], len(corpus))
            ours = indices[block_rows]
            lambdas = np.where(
                corpus.positions[others] < corpus.positions[ours], self.earlier, self.later
            )
            np.add.at(
                scores, ours, lambdas * (ours != others) * (rows[block_rows, others] - threshold)
            )
        return scores


def _edges(similarity: Similarity) -> Iterator[tuple[Ints, Floats]]:
    """The blocks of rows. A neighbour's value hides the diagonal, which would stretch the range."""
    for indices, rows in similarity.blocks():
        block_rows = np.arange(len(indices))
        rows[block_rows, indices] = rows[block_rows, indices - 1]
        yield indices, rows
