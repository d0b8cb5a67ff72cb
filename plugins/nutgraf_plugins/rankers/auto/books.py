"""Texts far longer than any that the model was fitted on."""

import math

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.signals import Signals

_LONGEST_IN_TRAINING = 800


def topic_factors(signals: Signals) -> Floats | float:
    """In a book, a sentence must be about the book's main subject, and say enough of it."""
    corpus = signals.corpus
    if len(corpus) <= _LONGEST_IN_TRAINING:
        return 1.0
    strength = 2 * min(1, math.log10(len(corpus) / _LONGEST_IN_TRAINING))
    centrality = signals.likeness[0] / (signals.likeness[0].max() or 1)
    return ((centrality + 0.01) * np.clip(corpus.content_lengths / 10, 0.1, 1)) ** strength
