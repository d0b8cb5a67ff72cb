"""Likeness of meaning: the cosine of sentence embeddings (Reimers & Gurevych 2019)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.embeddings import ModelOption, load_encoder
from nutgraf_plugins.focusers.auto import DefaultFocuser


@dataclass(frozen=True)
class Embedding(ModelOption, DefaultFocuser):
    """The cosine of the sentences' embeddings. A query, too, is then matched by its meaning."""

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        return PositiveCosines(load_encoder(self.model).sentence_vectors(corpus))

    def match(self, corpus: Corpus, query: Corpus) -> Floats:
        encoder = load_encoder(self.model)
        asked = encoder.encode([" ".join(query.with_headings.texts)])[0]
        cosines = encoder.sentence_vectors(corpus) @ asked
        # Every sentence is somewhat like any query, so only what exceeds the usual counts.
        return np.maximum(cosines - np.median(cosines), 0).astype(float)


class PositiveCosines(Similarity):
    """The dot products of unit vectors, with 0 in place of a negative one."""

    def __init__(self, vectors: Floats) -> None:
        super().__init__(len(vectors))
        self._vectors = vectors.astype(float)

    def compute_rows(self, indices: Ints) -> Floats:
        return np.maximum(self._vectors[indices] @ self._vectors.T, 0)

    def diagonal(self) -> Floats:
        return np.square(self._vectors).sum(1)
