"""Sentence similarity as an operator, so that a long text never needs an n×n table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nutgraf.arrays import Floats, Ints, divide

_BLOCK_CELLS = 1 << 20


class Similarity(ABC):
    """A symmetric matrix with nothing negative, one row and column for each sentence.

    A subclass gives `compute_rows`. If the matrix factors, it also overrides `@` and `diagonal`,
    and graph rankers then take linear time.
    """

    def __init__(self, size: int) -> None:
        self.size = size

    def __len__(self) -> int:
        return self.size

    @abstractmethod
    def compute_rows(self, indices: Ints) -> Floats:
        """These rows, as a new dense array."""

    def rows(self, indices: Ints | Sequence[int], scaled: bool = False) -> Floats:
        """These rows as a new dense array: raw, or scaled to 0..1."""
        indices = np.asarray(indices, np.intp)
        rows = self.compute_rows(indices)
        if scaled:
            rows *= self.scale[indices, None]
            rows *= self.scale
            np.clip(rows, 0, 1, out=rows)
        return rows

    def blocks(self, scaled: bool = False) -> Iterator[tuple[Ints, Floats]]:
        """All the rows, a few at a time, each block with its indices."""
        height = max(1, _BLOCK_CELLS // max(self.size, 1))
        for start in range(0, self.size, height):
            indices = np.arange(start, min(start + height, self.size))
            yield indices, self.rows(indices, scaled)

    def __matmul__(self, vector: Floats) -> Floats:
        return np.concatenate([np.zeros(0), *(rows @ vector for _, rows in self.blocks())])

    def diagonal(self) -> Floats:
        parts = (rows[np.arange(len(indices)), indices] for indices, rows in self.blocks())
        return np.concatenate([np.zeros(0), *parts])

    @cached_property
    def scale(self) -> Floats:
        """Cell (i, j) times `scale[i] * scale[j]` is scaled: a sentence is 1 to itself."""
        return divide(1.0, np.sqrt(self.diagonal()))


class MatrixSimilarity(Similarity):
    """Wraps a dense or sparse matrix. It scales by its largest value, as its diagonal may be 0."""

    def __init__(self, matrix: Any) -> None:
        sparse = hasattr(matrix, "tocsr")
        self._matrix = matrix.tocsr().astype(float) if sparse else np.asarray(matrix, float)
        shape = self._matrix.shape
        if len(shape) != 2 or shape[0] != shape[1]:
            raise ValueError(f"a matrix of shape {shape}, which is not square")
        values = np.asarray(self._matrix.data if sparse else self._matrix)
        if not np.isfinite(values).all():
            raise ValueError("a matrix that holds NaN or infinity")
        self._largest = float(values.max(initial=0))
        if values.min(initial=0) < -1e-9 * self._largest:
            raise ValueError("a matrix with negative values")
        if shape[0] and abs(self._matrix - self._matrix.T).max() > 1e-6 * self._largest:
            raise ValueError("a matrix that is not symmetric")
        super().__init__(shape[0])

    def compute_rows(self, indices: Ints) -> Floats:
        rows = self._matrix[indices]
        return np.asarray(rows.toarray() if hasattr(rows, "toarray") else rows)

    def __matmul__(self, vector: Floats) -> Floats:
        return np.asarray(self._matrix @ vector)

    def diagonal(self) -> Floats:
        return np.array(self._matrix.diagonal())

    @cached_property
    def scale(self) -> Floats:
        return np.full(self.size, divide(1.0, self._largest**0.5))


class LazySimilarity(Similarity):
    """Calls the similarity hook only when a later stage first uses the result."""

    def __init__(self, size: int, compute: Callable[[], Similarity]) -> None:
        super().__init__(size)
        self._compute = compute
        self._computed: Similarity | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return LazySimilarity, (self.size, self._compute)

    @property
    def _operator(self) -> Similarity:
        if self._computed is None:
            self._computed = self._compute()
        return self._computed

    def compute_rows(self, indices: Ints) -> Floats:
        return self._operator.compute_rows(indices)

    def rows(self, indices: Ints | Sequence[int], scaled: bool = False) -> Floats:
        return self._operator.rows(indices, scaled)

    def __matmul__(self, vector: Floats) -> Floats:
        return self._operator @ vector

    def diagonal(self) -> Floats:
        return self._operator.diagonal()

    @property
    def scale(self) -> Floats:
        return self._operator.scale
