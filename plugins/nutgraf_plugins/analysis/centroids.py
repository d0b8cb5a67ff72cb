"""The centroids of growing groups, searched in a time that does not depend on their number."""

import numpy as np

from nutgraf.arrays import Floats, Ints, divide

_SLOTS = 32


class Centroids:
    """Each term remembers its weight in the 32 groups to which it matters most.

    So cosines are exact for up to 32 groups, and beyond that leave out only the words that are
    both common and unimportant to a group.
    """

    def __init__(self, terms: int, most_groups: int) -> None:
        # An empty slot holds no weight, for a group past the last.
        self._groups = np.full((terms, _SLOTS), most_groups, np.int32)
        self._weights = np.zeros((terms, _SLOTS), np.float32)
        self._norms = np.zeros(most_groups + 1)
        self._inverse_norms = np.zeros(most_groups + 1)
        self._products = np.zeros(most_groups + 1)

    def nearest(self, terms: Ints, weights: Floats) -> tuple[int, float]:
        """The group with the highest cosine to a vector, or the first of such, and that cosine."""
        groups = self._groups[terms].ravel().astype(np.intp)
        np.add.at(self._products, groups, (self._weights[terms] * weights[:, None]).ravel())
        closeness = self._products[groups] * self._inverse_norms[groups]
        self._products[groups] = 0
        if not (best := closeness.max(initial=0)):
            return 0, 0.0
        return int(groups[closeness == best].min()), float(best / np.linalg.norm(weights))

    def add(self, group: int, terms: Ints, weights: Floats, cosine: float) -> None:
        """Add a vector to a group, given its cosine with that group."""
        old, new = self._norms[group], np.linalg.norm(weights)
        self._norms[group] = np.sqrt(old**2 + 2 * cosine * old * new + new**2)
        self._inverse_norms[group] = divide(1.0, self._norms[group])
        groups = self._groups[terms]
        claims = np.where(groups == group, -1, self._weights[terms] * self._inverse_norms[groups])
        slots = claims.argmin(axis=1)
        weakest = claims[np.arange(len(terms)), slots]
        won = weights * self._inverse_norms[group] > weakest
        cells = terms[won], slots[won]
        self._weights[cells] = self._weights[cells] * (weakest[won] < 0) + weights[won]
        self._groups[cells] = group
