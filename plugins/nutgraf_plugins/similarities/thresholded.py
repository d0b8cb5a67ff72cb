"""The graph that joins two sentences when their similarity is above a threshold."""

from typing import Any

import numpy as np

from nutgraf import Similarity
from nutgraf.arrays import Floats, Ints

_MOST_STORED_EDGES = 20_000_000


class Thresholded(Similarity):
    """This does not factor, so it takes quadratic time. Edges are kept only if they are few."""

    def __init__(self, similarity: Similarity, threshold: float) -> None:
        super().__init__(len(similarity))
        self._similarity = similarity
        # A similarity that equals the threshold but for rounding is not above it.
        self._threshold = threshold + 1e-12
        self._edges: list[Any] | None = None

    def compute_rows(self, indices: Ints) -> Floats:
        return (self._similarity.rows(indices, scaled=True) > self._threshold).astype(float)

    def __matmul__(self, vector: Floats) -> Floats:
        from scipy.sparse import csr_array

        if self._edges is not None:
            return np.concatenate([block @ vector for block in self._edges])
        parts, edges, count = [], [], 0
        for _, rows in self._similarity.blocks(scaled=True):
            sentences, neighbours = (rows > self._threshold).nonzero()
            pointers = sentences.searchsorted(np.arange(len(rows) + 1)).astype(np.int32)
            cells = np.ones(len(neighbours), bool), neighbours.astype(np.int32), pointers
            block = csr_array(cells, shape=rows.shape)
            parts.append(block @ vector)
            count += len(neighbours)
            if count <= _MOST_STORED_EDGES:
                edges.append(block)
        self._edges = edges if count <= _MOST_STORED_EDGES else None
        return np.concatenate(parts)
