"""A ranked corpus: the half-way point between a source and its summary."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from nutgraf.arrays import Floats
from nutgraf.budget import BoundBudget, Budget
from nutgraf.corpus import Corpus
from nutgraf.reasons import Reason, Reasons
from nutgraf.results import Sentence, Summary
from nutgraf.similarity import Similarity
from nutgraf.text.requests import Request

if TYPE_CHECKING:
    from nutgraf.pipeline import Pipeline


@dataclass(frozen=True)
class Analysis:
    """A ranked corpus, from which summaries of any length can be drawn."""

    corpus: Corpus
    similarity: Similarity
    scores: Floats
    request: Request | None
    known: Corpus | None
    budget: BoundBudget
    _pipeline: "Pipeline" = field(repr=False)
    #: `corpus` before it was cut to a span. A sentence's index counts from the start of this.
    _whole: Corpus = field(repr=False)

    @property
    def query(self) -> Corpus | None:
        return None if self.request is None else self.request.corpus

    def summary(self, budget: Budget | None = None) -> Summary:
        """The extract, and then what the rewriter makes of it, if there is one."""
        extract = self.extract(budget)
        if not extract or not self._pipeline._rewrites:
            return extract
        statements = self._pipeline._call(
            "rewrite", summary=extract, analysis=self, budget=self._bound(budget)
        )
        used = {each.index: each for statement in statements for each in statement.sentences}
        sentences = [used[index] for index in sorted(used)]
        return Summary(sentences, extract.language, rewritten=tuple(statements))

    def extract(self, budget: Budget | None = None) -> Summary:
        """Select within a budget; by default, the one that the analysis was made with."""
        return self._extract(self._bound(budget))

    def explain(self, budget: Budget | None = None) -> tuple[Summary, dict[int, Reason]]:
        """The extract, and the reasons that the selector gave in making it, by row of `corpus`."""
        bound = BoundBudget(budget or self.budget.given, self.corpus)
        if bound.given.unit == self.budget.given.unit != "cost":
            bound.costs, bound.gaps = self.budget.costs, self.budget.gaps
        bound.reasons = Reasons(wanted=True)
        extract = self._extract(bound)
        first = self._whole.prose_starts.searchsorted(self.corpus.prose_starts[0]) if extract else 0
        picks = {each.index - first for each in extract}
        reasons = bound.reasons.borne_out_by(picks)
        if self.request is not None:
            # What is irrelevant would have been dropped, whatever the selector made of it.
            reasons = {row: why for row, why in reasons.items() if row in picks or self.scores[row]}
        return extract, reasons

    def _extract(self, bound: BoundBudget) -> Summary:
        corpus = self.corpus
        if not len(corpus):
            return Summary([], corpus.language)
        if self.request is not None and not np.count_nonzero(self.scores):
            return Summary([], corpus.language, reason="nothing in the text matches the query")
        if picks := self._picks(bound):
            return Summary(self.sentences_at(picks), corpus.language)
        return Summary([], corpus.language, reason=self._why_none_fits(bound))

    def _picks(self, bound: BoundBudget) -> list[int]:
        """The rows that the selector takes, in order."""
        picks = self._pipeline._call(
            "select",
            corpus=self.corpus,
            similarity=self.similarity,
            request=self.request,
            known=self.known,
            budget=bound,
            scores=self.scores.copy(),
        )
        if self.request is not None and (bound.unit != "sentences" or bound.given.limit is None):
            # Only a number of sentences that the user asked for is made up with irrelevant ones.
            picks = [pick for pick in picks if self.scores[pick]]
        return sorted(picks)

    def sentences_at(self, rows: Sequence[int]) -> list[Sentence]:
        """These rows of `corpus` as a summary would hold them, with their scores and indices."""
        chosen, indices = np.array(rows, np.intp), None
        if self.corpus is not self._whole:
            indices = self._whole.prose_starts.searchsorted(self.corpus.prose_starts[chosen])
        return self.corpus.sentences_at(chosen, self.scores[chosen], indices)

    def _bound(self, budget: Budget | None) -> BoundBudget:
        return self.budget if budget is None else BoundBudget(budget, self.corpus)

    def _why_none_fits(self, budget: BoundBudget) -> str:
        if self.request is not None and budget.costs[self.scores > 0].min() > budget.limit:
            return f"no sentence that matches the query fits in {budget.limit} {budget.unit}"
        return budget.shortfall()

    def contributions(self) -> dict[str, Floats]:
        """What each of the ranker's features adds to each sentence; empty if it cannot say."""
        if not len(self.corpus) or not self._pipeline._wiring.chosen("explain"):
            return {}
        return dict(self._pipeline._call("explain", corpus=self.corpus))
