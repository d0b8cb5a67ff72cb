"""The default ranker: learned scores, and a selection of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus, Pipeline, Request
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.model import REFERENCES, RankerModel, shipped_model
from nutgraf_plugins.rankers.auto.scored import ScoredCorpus
from nutgraf_plugins.rankers.auto.selection import select_greedily

#: Scores of key points spread about three times as wide as those of references, on a log scale.
#: Wrappers, blends and other selectors get their cube root, so that a factor means the same for
#: every text. The ranker's own selection undoes that.
_SPREAD_OF_POINTS = 3.0
#: Its cube is still finite.
_HIGHEST_SCORE = 1e100


@dataclass(frozen=True)
class LearnedRanker:
    """Learned from the key points and summaries of many texts. 1 is about an average sentence."""

    model: str | None = nutgraf.option(None, "a file from `nutgraf train`; none is the shipped one")
    takes_chunks = True

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return np.power(self._raw_scores(corpus), 1 / self._spreads(corpus))

    @nutgraf.hookimpl
    def select(
        self,
        corpus: Corpus,
        scores: Floats,
        budget: BoundBudget,
        request: Request | None,
        known: Corpus | None,
    ) -> list[int]:
        if request is not None:
            # Only a query needs these, and they take some milliseconds to import.
            from nutgraf_plugins.focusers import meetings, selection

            if not meetings.asks_for_discussion(corpus, request):
                return selection.select_answers(corpus, scores, budget)
        spreads = self._spreads(corpus)
        scored = ScoredCorpus(corpus, np.minimum(scores, _HIGHEST_SCORE) ** spreads, spreads)
        return select_greedily(scored, budget, cover=request is None and known is None)

    @nutgraf.hookimpl
    def explain(self, corpus: Corpus) -> dict[str, Floats]:
        """The parts sum to the score: each takes its share of the distance from the baseline."""
        scores = self.rank(corpus)
        if corpus.stop.all():
            return {"position": scores}
        text, spreads = Facts(corpus.with_headings), self._spreads(corpus)
        logs = self._model.scorers[self._model.scorers_for(text.corpus)[0]].log_factors(text)
        parts = {name: _of_sentences(corpus, values) / spreads for name, values in logs.items()}
        distance = np.sum(list(parts.values()), axis=0)
        baseline = scores / np.exp(distance)
        rate = np.where(distance, divide(scores - baseline, distance), baseline)
        return {"baseline": baseline, **{name: part * rate for name, part in parts.items()}}

    @nutgraf.hookimpl
    def train(self, examples: Sequence[dict[str, Any]], output: Path, pipeline: Pipeline) -> Path:
        from nutgraf_plugins.rankers.auto.training import fit_ranker

        fit_ranker(examples, pipeline).save(output)
        return output

    def _raw_scores(self, corpus: Corpus) -> Floats:
        if corpus.stop.all():
            return _by_position(corpus)
        scores = _of_sentences(corpus, self._model(Facts(corpus.with_headings)))
        if len(sources := corpus.sentence_groups) == 1:
            return scores
        has_content = sources.spread(sources.max(corpus.content_lengths) > 0)
        return np.where(has_content, scores, _by_position(corpus))

    def _spreads(self, corpus: Corpus) -> Floats:
        """For each sentence, the power that turns its published score into its raw one."""
        names = self._model.scorers_for(corpus.with_headings)
        spreads = [1.0 if name == REFERENCES else _SPREAD_OF_POINTS for name in names]
        return corpus.sentence_groups.spread(np.array(spreads))

    @cached_property
    def _model(self) -> RankerModel:
        return shipped_model() if self.model is None else RankerModel.load(self.model)


def _by_position(corpus: Corpus) -> Floats:
    """For a text that has only stop words."""
    return 1 / (1.0 + corpus.positions)


def _of_sentences(corpus: Corpus, values: Floats) -> Floats:
    outline = corpus.with_headings
    return values if outline is corpus else values[~outline.is_heading]
