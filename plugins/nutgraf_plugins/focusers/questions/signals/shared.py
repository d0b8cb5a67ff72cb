"""The registry of signals, and the sums that several of them need."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.learning.signals import SignalRegistry

SIGNALS = SignalRegistry[Match]()

#: Tokens this many places apart, or fewer, are near each other.
NEAR = 3


def coverage_of(weights: Floats, table: Floats) -> Floats:
    """The share of the weights that each row holds, from 0 to 1."""
    return weights @ table / (weights.sum() or 1)


def with_shortfall(match: Match, values: Floats) -> tuple[Floats, Floats]:
    """The values, and how far each is below the best sentence's."""
    return values, values - values[match.index.sentences].max()


def count_hits(match: Match, counted: Floats) -> Floats:
    """For each row, the sum of `counted`, which has a value for each of `match.hits`."""
    return np.bincount(match.hit_rows, counted, match.index.size)
