"""The default selection, for a ranker that brings none of its own."""

import nutgraf
from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.common.near_duplicates import NearDuplicates


class DistinctSelector:
    """The best-scoring sentences that fit; near-duplicates only when nothing else is left."""

    @nutgraf.hookimpl
    def select(self, corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
        selection, said, passed_over = budget.selection(), NearDuplicates(corpus), []
        for index in map(int, best_first(scores)):
            if (original := said.original_of(index)) is not None:
                budget.reasons.left_out(index, "repeats", original)
                passed_over.append(index)
            elif selection.add(index):
                said.add(index)
                if selection.full:
                    return selection.picked
        if budget.unit != "sentences":
            return selection.picked
        return budget.fill([*selection.picked, *passed_over])
