"""Selection by score alone."""

import nutgraf
from nutgraf import BoundBudget
from nutgraf.arrays import Floats, best_first


class Top:
    """The best-scoring sentences that fit."""

    @nutgraf.hookimpl
    def select(self, scores: Floats, budget: BoundBudget) -> list[int]:
        return budget.fill(best_first(scores))
