"""The default ranker: two small networks, rules of readability, and its own selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus, Pipeline
from nutgraf.arrays import Floats, divide, offsets_of
from nutgraf_plugins.rankers.auto.emphasis import topic_factors, verdict_factors
from nutgraf_plugins.rankers.auto.model import RankerModel, sentence_inputs, shipped_model
from nutgraf_plugins.rankers.auto.readability import form_factors
from nutgraf_plugins.rankers.auto.selection import Choice
from nutgraf_plugins.rankers.auto.signals import SIGNAL_GROUPS, Signals

# Keeps a score finite, whatever a strange text does to the network.
_LOG_RANGE = 20


@dataclass(frozen=True)
class LearnedRanker:
    """Learned from people's summaries of many kinds of text. 1 is about an average sentence."""

    model: str | None = nutgraf.option(None, "a file from `nutgraf train`; none is the shipped one")

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        if not len(corpus.entries.terms):
            return 1 / (1.0 + corpus.positions)
        signals, inputs = self._inputs(corpus)
        logs = self._model.sentences(inputs).clip(-_LOG_RANGE, _LOG_RANGE)
        factors = form_factors(signals) * topic_factors(signals) * verdict_factors(signals)
        return _of_sentences(corpus, np.exp(logs) * factors)

    @nutgraf.hookimpl
    def select(
        self, corpus: Corpus, scores: Floats, budget: BoundBudget, query: Corpus | None
    ) -> list[int]:
        return Choice(corpus, scores, budget, cover=query is None).make()

    @nutgraf.hookimpl
    def explain(self, corpus: Corpus) -> dict[str, Floats]:
        """The parts sum to the score: each takes its share of the distance from the baseline."""
        scores = self.rank(corpus)
        if not len(corpus.entries.terms):
            return {"position": scores}
        signals, inputs = self._inputs(corpus)
        starts = offsets_of(np.array(list(SIGNAL_GROUPS.values())))[:-1]
        groups = np.add.reduceat(self._model.sentences.contributions(inputs), starts)
        logs = dict(zip(SIGNAL_GROUPS, groups, strict=True))
        del logs["kind of text"]  # the same for every sentence
        logs["centrality"] += np.log(topic_factors(signals))
        logs["cue words"] += np.log(verdict_factors(signals))
        logs["readability"] = np.log(form_factors(signals))
        parts = {name: _of_sentences(corpus, values) for name, values in logs.items()}
        distance = np.sum(list(parts.values()), axis=0)
        baseline = scores / np.exp(distance)
        rate = np.where(distance, divide(scores - baseline, distance), baseline)
        return {"baseline": baseline, **{name: part * rate for name, part in parts.items()}}

    @nutgraf.hookimpl
    def train(self, examples: Sequence[dict[str, Any]], output: Path, pipeline: Pipeline) -> Path:
        from nutgraf_plugins.rankers.auto.training import fit_ranker

        fit_ranker(examples, pipeline).save(output)
        return output

    @cached_property
    def _model(self) -> RankerModel:
        return shipped_model() if self.model is None else RankerModel.load(self.model)

    def _inputs(self, corpus: Corpus) -> tuple[Signals, Floats]:
        signals = Signals(corpus.with_headings, self._model.words(corpus))
        return signals, sentence_inputs(signals, self._model.terms)


def _of_sentences(corpus: Corpus, values: Floats) -> Floats:
    outline = corpus.with_headings
    return values if outline is corpus else values[~outline.is_heading]
