"""Signals for how often a phrase occurs."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS


@SIGNALS.add()
def repeats(candidates: Candidates) -> Floats:
    return candidates.log_counts


@SIGNALS.add()
def relative_repeats(candidates: Candidates) -> Floats:
    return candidates.against_best(candidates.log_counts)


@SIGNALS.add()
def times_whole(candidates: Candidates) -> Floats:
    return np.log1p(candidates.whole_counts)


@SIGNALS.add()
def share_of_first_word(candidates: Candidates) -> Floats:
    """Of all the times that its first word occurs, the share that are in this phrase."""
    return candidates.counts / candidates.words.term_counts[candidates.first_term]


@SIGNALS.add()
def share_of_last_word(candidates: Candidates) -> Floats:
    return candidates.counts / candidates.words.term_counts[candidates.last_term]
