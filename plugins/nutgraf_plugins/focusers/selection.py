"""The default selection when there is a query: the likeliest answers, however they are worded."""

from collections.abc import Iterator

import numpy as np

from nutgraf import BoundBudget, Corpus, Reasons, WordColumn
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.common.near_duplicates import NearDuplicates
from nutgraf_plugins.focusers.questions.index import index_of

#: What the sentence before a pronoun is worth, as a share of the sentence that needs it.
_ANTECEDENT = 0.25
_IS_FIGURE = WordColumn(lambda words: [word[-1].isdigit() for word in words], bool)


def select_answers(corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
    """The relevant sentences, best first. If more are asked for, those nearest to the best."""
    if budget.unit == "sentences" and budget.limit == 1:
        return best_first(scores, 1).tolist()
    selection, said = budget.selection(), NearDuplicates(corpus)
    is_figure = corpus.of_forms(_IS_FIGURE)
    figures: set[int] = set()
    repeats = []
    for index in _relevant(corpus, scores, budget.reasons):
        forms = corpus.forms[corpus.offsets[index] : corpus.offsets[index + 1]]
        own_figures = set(forms[is_figure[forms]].tolist())
        # "Plan A costs $5 a month" does not repeat "Plan B costs $9 a month".
        if own_figures <= figures and (original := said.original_of(index)) is not None:
            budget.reasons.left_out(index, "repeats", original)
            repeats.append(index)
        elif selection.add(index):
            said.add(index)
            figures |= own_figures
            if selection.full:
                return selection.picked
    if budget.unit != "sentences" or budget.given.limit is None:
        return selection.picked
    # At equal distances, what follows the best sentence comes before what precedes it.
    nearest = np.abs(np.arange(len(corpus)) - scores.argmax() - 0.25).argsort()
    picks = budget.fill([*selection.picked, *repeats, *nearest.tolist()])
    for index in {*picks} - {*selection.picked, *repeats}:
        budget.reasons.taken(index, "makes up the number, and stands near", int(scores.argmax()))
    return picks


def with_antecedents(corpus: Corpus, scores: Floats, share: float) -> Floats:
    """The sentence before a pronoun gets at least this share of the score of the one after it."""
    before = index_of(corpus).antecedents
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
    return map(int, rows[best_first(worth[rows])])
