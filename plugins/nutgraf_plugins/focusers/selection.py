"""The default selection when there is a query: the likeliest answers, however they are worded."""

from collections.abc import Iterator
from itertools import chain, zip_longest

import numpy as np

from nutgraf import BoundBudget, Corpus, Reasons
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.common.near_duplicates import NearDuplicates
from nutgraf_plugins.focusers.questions.index import index_of

#: What the sentence before a pronoun is worth, as a share of the sentence that needs it.
_ANTECEDENT = 0.25


def select_answers(corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
    """The relevant sentences, best first. If more are asked for, those nearest to the best."""
    if budget.unit == "sentences" and budget.limit == 1:
        return best_first(scores, 1).tolist()
    selection, said = budget.selection(), NearDuplicates(corpus)
    figures = _Figures(corpus, selection.picked)
    repeats = []
    for index in _relevant(corpus, scores, budget.reasons):
        # "Plan A costs $5 a month" does not repeat "Plan B costs $9 a month".
        if (original := said.original_of(index)) is not None and not figures.has_new(index):
            budget.reasons.left_out(index, "repeats", original)
            repeats.append(index)
        elif selection.add(index):
            said.add(index)
            if selection.full:
                return selection.picked
    if budget.unit != "sentences" or budget.given.limit is None:
        return selection.picked
    # At equal distances, what follows the best sentence comes before what precedes it.
    best, taken = int(scores.argmax()), set(selection.picked)
    pairs = zip_longest(range(best + 1, len(corpus)), range(best - 1, -1, -1))
    for index in chain(repeats, chain.from_iterable(pairs)):
        if index is not None and index not in taken and selection.add(index):
            taken.add(index)
            if not scores[index]:
                budget.reasons.taken(index, "makes up the number, and stands near", best)
            if selection.full:
                break
    return selection.picked


def with_antecedents(corpus: Corpus, scores: Floats, share: float) -> Floats:
    """The sentence before a pronoun gets at least this share of the score of the one after it."""
    if not len(before := index_of(corpus).antecedents):
        return scores
    raised = scores.copy()
    raised[before] = np.maximum(scores[before], share * scores[before + 1])
    return raised


def _relevant(corpus: Corpus, scores: Floats, reasons: Reasons) -> Iterator[int]:
    """The sentences with a score, best first. A pronoun raises the sentence that it refers to."""
    worth = with_antecedents(corpus, scores, _ANTECEDENT) * (scores > 0)
    if reasons.wanted:
        for row in (worth > scores).nonzero()[0].tolist():
            reasons.taken(row, "is referred to by", row + 1)
    rows = worth.nonzero()[0]
    return map(int, rows[(-worth[rows]).argsort(kind="stable")])


class _Figures:
    """The numbers that the picked sentences hold."""

    def __init__(self, corpus: Corpus, picked: list[int]) -> None:
        self._corpus, self._picked = corpus, picked
        self._said: set[str] = set()
        self._picks_read = 0

    def has_new(self, index: int) -> bool:
        self._said.update(*map(self._of, self._picked[self._picks_read :]))
        self._picks_read = len(self._picked)
        return not self._said.issuperset(self._of(index))

    def _of(self, index: int) -> list[str]:
        corpus = self._corpus
        forms = corpus.forms[corpus.offsets[index] : corpus.offsets[index + 1]].tolist()
        return [word for form in forms if (word := corpus.spellings[form])[-1].isdigit()]
