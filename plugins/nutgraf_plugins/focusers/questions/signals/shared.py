"""The registry of signals, and the sums that several of them need."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.learning.signals import SignalRegistry

SIGNALS = SignalRegistry[Match]()

#: Added to a sum that may be 0, before dividing by it.
TINY = 1e-6


def as_shares(weights: Floats) -> Floats:
    """Each line of weights, scaled to add up to 1."""
    return weights / (weights.sum(axis=1, keepdims=True) + TINY)


def with_shortfalls(values: Floats) -> Floats:
    """The lines of values, and then how far each value is below the best of its line."""
    return np.concatenate([values, values - values.max(axis=1, keepdims=True)])
