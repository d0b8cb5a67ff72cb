"""Products with a similarity that does not factor."""

from typing import Any

import numpy as np

from nutgraf import Similarity
from nutgraf.arrays import Floats

_MOST_STORED_BYTES = 200 << 20


class Blockwise(Similarity):
    """Takes quadratic time. It keeps the blocks of rows that fit in 200 MB, and redoes the rest."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._stored: dict[int, Any] = {}

    def __matmul__(self, vector: Floats) -> Floats:
        from scipy.sparse import csr_array

        height, room, parts = max(1, (1 << 20) // self.size), _MOST_STORED_BYTES, []
        for start in range(0, self.size, height):
            if (block := self._stored.get(start)) is None:
                block = self.compute_rows(np.arange(start, min(start + height, self.size)))
                if room > 0:
                    cells = (block.ravel() > 0).nonzero()[0]
                    pointers = cells.searchsorted(np.arange(len(block) + 1) * self.size)
                    places = (cells % self.size).astype(np.int32), pointers.astype(np.int32)
                    block = csr_array((block.ravel()[cells], *places), shape=block.shape)
                    self._stored[start] = block
            room -= 12 * block.size  # a value and an index for each stored cell
            parts.append(block @ vector)
        return np.concatenate(parts)
