"""A rewriter that needs no model, and only deletes."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache

import nutgraf
from nutgraf import Analysis, BoundBudget, Budget, Sentence, Statement, Summary
from nutgraf_plugins.common.near_duplicates import NearDuplicates
from nutgraf_plugins.rewriters.trim.sentence import Trimmer

#: So many further sentences are tried one by one for the last of the room.
_LAST_TRIES = 30


class Trim:
    """Deletes dangling connectives, asides, citations and fillers, in English and Chinese."""

    @nutgraf.hookimpl
    def rewrite(self, summary: Summary, analysis: Analysis, budget: BoundBudget) -> list[Statement]:
        if summary.language not in ("en", "zh"):
            return summary.statements
        first_index = analysis.sentences_at([0])[0].index

        @cache
        def trimmed(index: int, is_dangling: bool) -> str:
            return Trimmer(analysis.corpus, index - first_index).trimmed(is_dangling)

        def statements(sentences: Sequence[Sentence]) -> list[Statement]:
            places = {(each.document, each.index) for each in sentences}
            return [
                Statement(
                    trimmed(each.index, (each.document, each.index - 1) not in places), [each]
                )
                for each in sorted(sentences, key=lambda each: each.index)
            ]

        def fit(sentences: Sequence[Sentence]) -> bool:
            return budget.fits_statements(statements(sentences))

        chosen = summary.sentences
        if not fit(chosen):  # to a user's cost function, a shorter text can cost more
            return summary.statements
        if budget.unit != "sentences" and statements(chosen) != summary.statements:
            chosen = _filled(chosen, _runners_up(summary, analysis, budget, first_index), fit)
        return statements(chosen)


def _runners_up(
    summary: Summary, analysis: Analysis, budget: BoundBudget, first_index: int
) -> list[Sentence]:
    """What a summary of twice the length would add, best first."""
    said, found = NearDuplicates(analysis.corpus), []
    chosen = {sentence.index for sentence in summary}
    for index in chosen:
        said.add(index - first_index)
    longer = analysis.extract(Budget(2 * budget.limit, budget.given.cost))
    for sentence in sorted(longer, key=lambda each: -each.score):
        if sentence.index not in chosen and not said.repeats(sentence.index - first_index):
            found.append(sentence)
    return found


def _filled(
    chosen: list[Sentence], further: list[Sentence], fit: Callable[[list[Sentence]], bool]
) -> list[Sentence]:
    # Halving finds how many of the best fit, without measuring a long summary for each.
    counts = range(1, len(further) + 1)
    count = bisect_left(counts, True, key=lambda count: not fit(chosen + further[:count]))
    filled = chosen + further[:count]
    for sentence in further[count : count + _LAST_TRIES]:
        if fit([*filled, sentence]):
            filled.append(sentence)
    return filled
