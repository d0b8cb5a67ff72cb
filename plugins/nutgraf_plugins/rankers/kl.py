"""KL-Sum (Haghighi & Vanderwende 2009)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Floats
from nutgraf_plugins.common.weights import distribution, dot_with, entropy
from nutgraf_plugins.rankers.stepwise import cells_of, pick_stepwise


@dataclass(frozen=True)
class KL:
    """Each step adds the sentence that leaves the lowest KL(source ‖ summary)."""

    # With much less, the smoothing alone looks more like the source than a real sentence does,
    # and the shortest sentences win.
    smoothing: float = nutgraf.option(0.3, "added to the summary's counts", minimum=1e-12)

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return next(self._steps(corpus, []))

    @nutgraf.hookimpl
    def select(self, corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
        selection = budget.selection()
        return pick_stepwise(selection, self._steps(corpus, selection.picked), scores)

    def _steps(self, corpus: Corpus, picked: Sequence[int]) -> Iterator[Floats]:
        """exp(−KL) of the summary with each sentence added: Σ p·log count − log total + H(p)."""
        _, terms, counts = corpus.entries
        source, lengths = distribution(corpus.frequencies), corpus.content_lengths
        said = np.full(len(source), self.smoothing)
        total, source_entropy = self.smoothing * (np.count_nonzero(source) or 1), entropy(source)
        while True:
            added = dot_with(corpus, np.log1p(counts / said[terms]), source)
            closeness = source @ np.log(said) + added - np.log(total + lengths) + source_entropy
            yield np.exp(closeness) * (lengths > 0)
            cells = cells_of(corpus, picked[-1])
            said[terms[cells]] += counts[cells]
            total += lengths[picked[-1]]
