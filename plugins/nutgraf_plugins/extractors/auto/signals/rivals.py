"""Signals for the phrases that hold a phrase, and those that it holds."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS


@SIGNALS.add(rows=3)
def longer_rivals(candidates: Candidates) -> Floats:
    """Of the phrases that hold it: the commonest, the most often a tag, and any in a heading."""
    inner, outer = candidates.nested
    merits = (
        candidates.counts,
        candidates.learned[experience.TIMES_CHOSEN],
        candidates.heading_counts > 0,
    )
    rows = np.zeros((len(merits), len(candidates)))
    for row, merit in zip(rows, merits, strict=True):
        np.maximum.at(row, inner, merit[outer].astype(float))
    rows[0] /= candidates.counts
    return rows


@SIGNALS.add()
def shorter_rivals(candidates: Candidates) -> Floats:
    """Of the phrases that it holds, the one that was most often a tag."""
    inner, outer = candidates.nested
    row = np.zeros(len(candidates))
    np.maximum.at(row, outer, candidates.learned[experience.TIMES_CHOSEN][inner])
    return row
