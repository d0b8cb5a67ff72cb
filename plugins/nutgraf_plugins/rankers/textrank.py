"""TextRank (Mihalcea & Tarau 2004)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Similarity
from nutgraf.arrays import Floats
from nutgraf_plugins.common.pagerank import graph_of, pagerank
from nutgraf_plugins.similarities.overlap import Overlap


@dataclass(frozen=True)
class TextRank(Overlap):
    """Favours sentences that share words with many others.
    PageRank over the words that sentences share, without self-loops.
    """

    damping: float = nutgraf.option(
        0.85, "the chance of following an edge", minimum=0, maximum=0.99
    )

    @nutgraf.hookimpl
    def rank(self, similarity: Similarity) -> Floats:
        jump, loops = np.ones(len(similarity)), -similarity.diagonal()
        return pagerank(graph_of(similarity), jump, self.damping, loops)
