"""Degree centrality (Erkan & Radev 2004)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Similarity
from nutgraf.arrays import Floats
from nutgraf_plugins.common.pagerank import graph_of
from nutgraf_plugins.common.thresholded import Thresholded


@dataclass(frozen=True)
class Degree:
    """Favours sentences that resemble many others.
    The number of sentences that each one resembles, itself included.
    """

    threshold: float = nutgraf.option(
        0.1, "count sentences more alike than this", minimum=0, maximum=1
    )

    @nutgraf.hookimpl
    def rank(self, similarity: Similarity) -> Floats:
        return graph_of(Thresholded(similarity, self.threshold)) @ np.ones(len(similarity))
