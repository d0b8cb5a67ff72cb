"""Statistics for each source of a chunk, in one array operation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Ints, frozen, lazy_property

_Values = NDArray[Any]


class Groups:
    """Items that lie in runs, one for each source: group i is `offsets[i]:offsets[i + 1]`.

    `values` have one entry for each item, or rows of such entries. `sum`, `mean` and `max` give
    one for each group, and `spread` hands those back to the items:
    `scores / groups.spread(groups.max(scores))` scales each source's scores by its own best.
    """

    def __init__(self, offsets: Ints) -> None:
        self.offsets = offsets
        self._starts = offsets[:-1]
        self.sizes: Ints = offsets[1:] - self._starts

    def __len__(self) -> int:
        return len(self.sizes)

    @lazy_property
    def numbers(self) -> Ints:
        """Each item's group."""
        return frozen(self.spread(np.arange(len(self))))

    @lazy_property
    def places(self) -> Ints:
        """Each item's place in its group, from 0."""
        return frozen(np.arange(self.offsets[-1]) - self.spread(self._starts))

    def of(self, items: Ints) -> "Groups":
        """The groups of a column that points at our items, such as each token's sentence.

        Its entries must come source by source.
        """
        return Groups(self.numbers[items].searchsorted(np.arange(len(self) + 1)))

    def spread(self, group_values: _Values) -> _Values:
        return group_values.repeat(self.sizes, -1)

    def sum(self, values: _Values) -> _Values:
        return self._reduce(np.add, values)

    def mean(self, values: _Values) -> Floats:
        return self.sum(values) / np.maximum(self.sizes, 1)

    def max(self, values: _Values) -> _Values:
        return self._reduce(np.maximum, values)

    @lazy_property
    def _all_filled(self) -> bool:
        return 0 not in self.sizes.tolist()

    def _reduce(self, operation: np.ufunc, values: _Values) -> _Values:
        """A group without items gives 0."""
        if self._all_filled:
            return operation.reduceat(values, self._starts, -1)
        filled = self.sizes.nonzero()[0]
        reduced = operation.reduceat(values, self.offsets[filled], axis=-1)
        result = np.zeros((*values.shape[:-1], len(self)), reduced.dtype)
        result[..., filled] = reduced
        return result
