"""LexRank (Erkan & Radev 2004)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Similarity
from nutgraf.arrays import Floats
from nutgraf_plugins.common.pagerank import graph_of, pagerank
from nutgraf_plugins.common.thresholded import Thresholded


@dataclass(frozen=True)
class LexRank:
    """Favours sentences that resemble other central ones.
    PageRank over the sentences' cosines, self-loops included. The scores sum to 1.
    """

    threshold: float | None = nutgraf.option(
        None, "join sentences more alike than this; none weighs every edge", minimum=0, maximum=1
    )
    damping: float = nutgraf.option(
        0.85, "the chance of following an edge", minimum=0, maximum=0.99
    )

    @nutgraf.hookimpl
    def rank(self, similarity: Similarity) -> Floats:
        edges = similarity if self.threshold is None else Thresholded(similarity, self.threshold)
        graph, size = graph_of(edges), len(edges)
        # A sentence with no content word gets the self-loop that every other has.
        loops = 1.0 * (graph @ np.ones(size) < 1e-12)
        return pagerank(graph, np.full(size, 1 / size), self.damping, loops)
