"""Okapi BM25 between sentences (Barrios et al. 2016), averaged over the two directions."""

from dataclasses import dataclass

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats, Ints, divide
from nutgraf_plugins.common.products import DotProducts


@dataclass(frozen=True)
class BM25:
    """How well each of two sentences answers the other as a search."""

    k1: float = nutgraf.option(1.2, "how slowly repeats of a word stop counting", minimum=0)
    b: float = nutgraf.option(0.75, "how much length counts against", minimum=0, maximum=1)

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        sentences, terms, tf = corpus.entries
        length = divide(corpus.content_lengths, corpus.content_lengths.mean())[sentences]
        saturation = self.k1 * (1 - self.b + self.b * length)
        return _BothWays(
            corpus, 1.0 * tf, corpus.idf[terms] * tf * (self.k1 + 1) / (tf + saturation)
        )


class _BothWays(Similarity):
    """(Q·Dᵀ + D·Qᵀ) / 2."""

    def __init__(self, corpus: Corpus, queries: Floats, answers: Floats) -> None:
        super().__init__(len(corpus))
        self._asking = DotProducts(corpus, queries, answers)
        self._answering = DotProducts(corpus, answers, queries)

    def compute_rows(self, indices: Ints) -> Floats:
        return (self._asking.compute_rows(indices) + self._answering.compute_rows(indices)) / 2

    def __matmul__(self, vector: Floats) -> Floats:
        return (self._asking @ vector + self._answering @ vector) / 2

    def diagonal(self) -> Floats:
        return self._asking.diagonal()
