"""SumBasic (Nenkova & Vanderwende 2005)."""

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Flags, Floats, divide
from nutgraf_plugins.common.weights import distribution
from nutgraf_plugins.rankers.stepwise import Entries, pick_stepwise


class SumBasic:
    """Covers the most frequent words, each once.
    The mean probability of a sentence's words; a word that has been said counts for less.
    """

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return _Steps(corpus).means(Entries.of(corpus))

    @nutgraf.hookimpl
    def select(self, corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
        return pick_stepwise(budget.selection(), _Steps(corpus), scores, self.rank(corpus))


class _Steps:
    def __init__(self, corpus: Corpus) -> None:
        self.entries = Entries.of(corpus)
        self._probabilities = distribution(corpus.frequencies)
        self._lengths = corpus.content_lengths

    def means(self, sentences: Entries) -> Floats:
        sums = sentences.sum_by_sentence(sentences.counts * self._probabilities[sentences.terms])
        return divide(sums, self._lengths[sentences.rows])

    def gains(self, candidates: Entries, available: Flags) -> Floats:
        means = self.means(candidates)
        within_reach = self._probabilities[candidates.terms] * available[candidates.places]
        has_likeliest = np.zeros(len(means), bool)
        has_likeliest[candidates.places[within_reach == within_reach.max(initial=0)]] = True
        # The others are put just behind, not ruled out, so that a query can still prefer them.
        handicap = (means * has_likeliest).max() / ((means * available).max() or 1) * (1 - 1e-9)
        return np.where(has_likeliest, means, means * handicap)

    def add(self, sentence: int) -> None:
        terms, _ = self.entries.at(sentence)
        self._probabilities[terms] **= 2
