"""SumBasic (Nenkova & Vanderwende 2005)."""

from collections.abc import Iterator

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus, Selection
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.common.weights import distribution, dot_with
from nutgraf_plugins.rankers.stepwise import cells_of, pick_stepwise


class SumBasic:
    """The mean probability of a sentence's words; a word that has been said counts for less."""

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return _mean(corpus, distribution(corpus.frequencies))

    @nutgraf.hookimpl
    def select(self, corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
        selection = budget.selection()
        return pick_stepwise(selection, _steps(corpus, selection), scores, self.rank(corpus))


def _steps(corpus: Corpus, selection: Selection) -> Iterator[Floats]:
    sentences, terms, _ = corpus.entries
    probabilities = distribution(corpus.frequencies)
    while True:
        means, available = _mean(corpus, probabilities), selection.available()
        within_reach = probabilities[terms] * available[sentences]
        has_likeliest = np.zeros(len(corpus), bool)
        has_likeliest[sentences[within_reach == within_reach.max(initial=0)]] = True
        # The others are put just behind, not ruled out, so that a query can still prefer them.
        handicap = (means * has_likeliest).max() / ((means * available).max() or 1) * (1 - 1e-9)
        yield np.where(has_likeliest, means, means * handicap)
        probabilities[terms[cells_of(corpus, selection.picked[-1])]] **= 2


def _mean(corpus: Corpus, probabilities: Floats) -> Floats:
    return divide(dot_with(corpus, corpus.entries.counts, probabilities), corpus.content_lengths)
