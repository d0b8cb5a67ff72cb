"""Likeness of meaning: the cosine of sentence embeddings (Reimers & Gurevych 2019)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Request, Similarity
from nutgraf.arrays import Floats, Ints, divide
from nutgraf_plugins.embeddings import ModelOption, load_encoder
from nutgraf_plugins.focusers.auto import Focuser

# A sentence is relevant by its meaning alone if it is this near the query, and nearly the nearest.
_LEAST_COSINE = 0.2
_COSINE_MARGIN = 0.15
#: What that is worth, beside 1 for the sentence that the query's words point to.
_WITHOUT_WORDS = 0.1
#: The nearest sentence gains about a thousandfold on a usual one; a near tie is left to the ranker.
_FLOOR, _POWER = 0.15, 3.5


@dataclass(frozen=True)
class Embedding(ModelOption, Focuser):
    """The cosine of the sentences' embeddings. A query, too, is then matched by its meaning."""

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        return PositiveCosines(load_encoder(self.model).sentence_vectors(corpus))

    def relevance(self, corpus: Corpus, request: Request) -> Floats:
        encoder = load_encoder(self.model)
        asked = encoder.encode([request.text])[0]
        cosines = encoder.sentence_vectors(corpus) @ asked
        by_words = super().relevance(corpus, request)
        is_near = cosines >= max(_LEAST_COSINE, cosines.max() - _COSINE_MARGIN)
        # Every sentence is somewhat like any query, so only what exceeds the usual counts, and
        # as a share of the most, since models differ in how widely their cosines spread.
        excess = np.maximum(cosines - np.median(cosines), 0)
        by_meaning = (_FLOOR + divide(excess, excess.max())) ** _POWER
        both = (by_words + _WITHOUT_WORDS * is_near) * by_meaning
        return divide(both, both.max())


class PositiveCosines(Similarity):
    """The dot products of unit vectors, with 0 in place of a negative one."""

    def __init__(self, vectors: Floats) -> None:
        super().__init__(len(vectors))
        self._vectors = vectors.astype(float)

    def compute_rows(self, indices: Ints) -> Floats:
        return np.maximum(self._vectors[indices] @ self._vectors.T, 0)

    def diagonal(self) -> Floats:
        return np.square(self._vectors).sum(1)
