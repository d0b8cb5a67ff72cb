"""MEAD (Radev, Jing, Styś & Tam 2004)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.common import features
from nutgraf_plugins.common.weights import dot_with
from nutgraf_plugins.rankers.stepwise import cells_of, pick_stepwise


@dataclass(frozen=True)
class MEAD:
    """Closeness to the documents' centroid, position and overlap with the first sentence."""

    centroid: float = nutgraf.option(1.0, "the weight of the centroid value", minimum=0)
    position: float = nutgraf.option(1.0, "the weight of the positional value", minimum=0)
    first: float = nutgraf.option(1.0, "the weight of first-sentence overlap", minimum=0)
    redundancy: float = nutgraf.option(1.0, "a repeat's penalty, in best scores", minimum=0)

    @nutgraf.hookimpl
    def explain(self, corpus: Corpus) -> dict[str, Floats]:
        counts, documents = corpus.entries.counts, corpus.document_numbers
        centroid = corpus.frequencies / np.count_nonzero(corpus.positions == 0) * corpus.idf
        values = dot_with(corpus, counts, centroid)
        highest = np.zeros(len(corpus.documents))
        np.maximum.at(highest, documents, values)
        return {
            "centroid": self.centroid * values,
            "position": self.position * features.position(corpus) * highest[documents],
            "first": self.first * features.resemblance_to_opening(corpus, counts),
        }

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return sum(self.explain(corpus).values(), np.zeros(len(corpus)))

    @nutgraf.hookimpl
    def select(self, corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
        selection = budget.selection()
        return pick_stepwise(selection, self._steps(corpus, selection.picked), scores)

    def _steps(self, corpus: Corpus, picked: Sequence[int]) -> Iterator[Floats]:
        """SCORE − w_R · the highest overlap with a sentence already picked."""
        scores, overlaps = self.rank(corpus), np.zeros(len(corpus))
        while True:
            yield scores - self.redundancy * scores.max() * overlaps
            overlaps = np.maximum(overlaps, _overlap(corpus, picked[-1]))


def _overlap(corpus: Corpus, sentence: int) -> Floats:
    """R = 2·shared / (|a| + |b|)."""
    sentences, terms, counts = corpus.entries
    cells = cells_of(corpus, sentence)
    own_counts = np.bincount(terms[cells], counts[cells], corpus.vocabulary_size)
    shared = np.bincount(sentences, np.minimum(counts, own_counts[terms]), len(corpus))
    return divide(2 * shared, corpus.content_lengths + corpus.content_lengths[sentence])
