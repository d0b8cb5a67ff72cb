"""The graph that joins two sentences when their similarity is above a threshold."""

from nutgraf import Similarity
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.common.blockwise import Blockwise


class Thresholded(Blockwise):
    def __init__(self, similarity: Similarity, threshold: float) -> None:
        super().__init__(len(similarity))
        self._similarity = similarity
        # A similarity that equals the threshold but for rounding is not above it.
        self._threshold = threshold + 1e-12

    def compute_rows(self, indices: Ints) -> Floats:
        return (self._similarity.rows(indices, scaled=True) > self._threshold).astype(float)
