"""Maximal marginal relevance (Carbonell & Goldstein 1998)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Similarity
from nutgraf.arrays import Floats, divide


@dataclass(frozen=True)
class MMR:
    """Each step takes the best λ·score − (1 − λ)·likeness to the sentences already chosen."""

    relevance: float = nutgraf.option(0.7, "λ: 1 is by score alone", minimum=0, maximum=1)

    @nutgraf.hookimpl
    def select(self, scores: Floats, similarity: Similarity, budget: BoundBudget) -> list[int]:
        merit = self.relevance * divide(scores, scores.max())
        likeness = np.zeros(len(scores))
        selection = budget.selection()
        while (pick := selection.add_best(merit - (1 - self.relevance) * likeness)) is not None:
            if selection.full:
                break
            np.maximum(likeness, similarity.rows([pick], scaled=True)[0], out=likeness)
        budget.reasons.passed_over(scores, selection.picked, "is too like what was already chosen")
        return selection.picked
