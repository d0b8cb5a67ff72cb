"""KL-Sum (Haghighi & Vanderwende 2009)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.common.weights import distribution, entropy
from nutgraf_plugins.rankers.stepwise import Entries, first_gains, pick_stepwise


@dataclass(frozen=True)
class KL:
    """Seeks the summary whose mix of words is most like the whole text's.
    Each step adds the sentence that leaves the lowest KL(source ‖ summary).
    """

    # With much less, the smoothing alone looks more like the source than a real sentence does,
    # and the shortest sentences win.
    smoothing: float = nutgraf.option(0.3, "added to the summary's counts", minimum=1e-12)

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return first_gains(_Steps(corpus, self.smoothing))

    @nutgraf.hookimpl
    def select(self, corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
        steps = _Steps(corpus, self.smoothing)
        return pick_stepwise(budget.selection(), steps, scores, first_gains(steps))


class _Steps:
    """exp(−KL) of the summary with a sentence added: −KL = Σ p·log count − log total + H(p)."""

    def __init__(self, corpus: Corpus, smoothing: float) -> None:
        self.entries = Entries.of(corpus)
        self._source, self._lengths = distribution(corpus.frequencies), corpus.content_lengths
        self._said = np.full(len(self._source), smoothing)
        self._total = smoothing * (np.count_nonzero(self._source) or 1)
        # Σ p·log count + H(p)
        self._closeness = self._source @ np.log(self._said) + entropy(self._source)

    def gains(self, candidates: Entries, available: Flags) -> Floats:
        lengths = self._lengths[candidates.rows]
        added = candidates.sum_by_sentence(self._rises(candidates.terms, candidates.counts))
        return np.exp(self._closeness + added - np.log(self._total + lengths)) * (lengths > 0)

    def add(self, sentence: int) -> None:
        terms, counts = self.entries.at(sentence)
        self._closeness += self._rises(terms, counts).sum()
        self._said[terms] += counts
        self._total += self._lengths[sentence]

    def _rises(self, terms: Ints, counts: Floats) -> Floats:
        return self._source[terms] * np.log1p(counts / self._said[terms])
