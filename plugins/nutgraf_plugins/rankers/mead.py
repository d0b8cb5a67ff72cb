"""MEAD (Radev, Jing, Styś & Tam 2004)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Flags, Floats, divide
from nutgraf_plugins.common import features
from nutgraf_plugins.common.weights import dot_with
from nutgraf_plugins.rankers.stepwise import Entries, pick_stepwise


@dataclass(frozen=True)
class MEAD:
    """For several reports of one event: favours typical and early sentences.
    Closeness to the documents' centroid, position and overlap with the first sentence.
    """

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
        own = self.rank(corpus)
        steps = _Steps(corpus, own, self.redundancy)
        # Each pick is compared with every sentence, so rounds would save no time.
        return pick_stepwise(budget.selection(), steps, scores, own, exact=True)


class _Steps:
    """SCORE − w_R · the highest overlap with a sentence already picked."""

    def __init__(self, corpus: Corpus, scores: Floats, redundancy: float) -> None:
        self.entries = Entries.of(corpus)
        self._corpus, self._scores = corpus, scores
        self._penalty = redundancy * scores.max()
        self._overlaps = np.zeros(len(corpus))

    def gains(self, candidates: Entries, available: Flags) -> Floats:
        return (self._scores - self._penalty * self._overlaps)[candidates.rows]

    def add(self, sentence: int) -> None:
        """The overlap of two sentences is R = 2·shared / (|a| + |b|)."""
        entries, lengths = self.entries, self._corpus.content_lengths
        own_counts = np.bincount(*entries.at(sentence), self._corpus.vocabulary_size)
        shared = entries.sum_by_sentence(np.minimum(entries.counts, own_counts[entries.terms]))
        self._overlaps = np.maximum(self._overlaps, divide(2 * shared, lengths + lengths[sentence]))
