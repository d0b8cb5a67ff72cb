"""Statistics for each source of a chunk, in one array operation."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Ints, frozen

_Values = NDArray[Any]


class Groups:
    """Items that lie in runs, one for each source: group i is `offsets[i]:offsets[i + 1]`.

    `values` have one entry for each item, or rows of such entries. `sum`, `mean` and `max` give
    one for each group, and `spread` hands those back to the items:
    `scores / groups.spread(groups.max(scores))` scales each source's scores by its own best.
    """

    def __init__(self, offsets: Ints) -> None:
        self.offsets = offsets
        self.sizes: Ints = offsets[1:] - offsets[:-1]
        self._all_filled = np.count_nonzero(self.sizes) == len(self.sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def numbers(self) -> Ints:
        """Each item's group."""
        return frozen(self.spread(np.arange(len(self))))

    @cached_property
    def places(self) -> Ints:
        """Each item's place in its group, from 0."""
        return frozen(np.arange(self.offsets[-1]) - self.spread(self.offsets[:-1]))

    def of(self, items: Ints) -> "Groups":
        """The groups of a column that points at our items, such as each token's sentence.

        Its entries must come source by source.
        """
        return Groups(self.numbers[items].searchsorted(np.arange(len(self) + 1)))

    def spread(self, group_values: _Values) -> _Values:
        return group_values.repeat(self.sizes, axis=-1)

    def sum(self, values: _Values) -> _Values:
        return self._reduce(np.add, values)

    def mean(self, values: _Values) -> Floats:
        return self.sum(values) / np.maximum(self.sizes, 1)

    def max(self, values: _Values) -> _Values:
        return self._reduce(np.maximum, values)

    def _reduce(self, operation: np.ufunc, values: _Values) -> _Values:
        """A group without items gives 0."""
        if self._all_filled:
            return operation.reduceat(values, self.offsets[:-1], axis=-1)
        filled = self.sizes.nonzero()[0]
        reduced = operation.reduceat(values, self.offsets[filled], axis=-1)
        result = np.zeros((*values.shape[:-1], len(self)), reduced.dtype)
        result[..., filled] = reduced
        return result
