"""The default ranker: two small networks, rules of readability, and its own selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus, Pipeline
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.focusers.meetings import is_transcript
from nutgraf_plugins.focusers.selection import select_answers
from nutgraf_plugins.rankers.auto.emphasis import topic_factors, verdict_factors
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.model import RankerModel, shipped_model, term_chances
from nutgraf_plugins.rankers.auto.readability import form_factors
from nutgraf_plugins.rankers.auto.selection import GreedySelection
from nutgraf_plugins.rankers.auto.signals.whole_text import KIND_OF_TEXT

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
        text, inputs = self._inputs(corpus)
        logs = self._model.sentences(inputs).clip(-_LOG_RANGE, _LOG_RANGE)
        factors = form_factors(text) * topic_factors(text) * verdict_factors(text)
        return _of_sentences(corpus, np.exp(logs) * factors)

    @nutgraf.hookimpl
    def select(
        self, corpus: Corpus, scores: Floats, budget: BoundBudget, query: Corpus | None
    ) -> list[int]:
        if query is not None and not is_transcript(corpus):
            return select_answers(corpus, scores, budget)
        return GreedySelection(corpus, scores, budget, cover=query is None).run()

    @nutgraf.hookimpl
    def explain(self, corpus: Corpus) -> dict[str, Floats]:
        """The parts sum to the score: each takes its share of the distance from the baseline."""
        scores = self.rank(corpus)
        if not len(corpus.entries.terms):
            return {"position": scores}
        text, inputs = self._inputs(corpus)
        logs: dict[str, Floats] = {}
        contributions = self._model.sentences.contributions(inputs)
        for group, part in zip(self._model.sentence_signals.groups, contributions, strict=True):
            logs[group] = logs.get(group, 0) + part
        del logs[KIND_OF_TEXT]  # the same for every sentence
        logs["centrality"] += np.log(topic_factors(text))
        logs["cue words"] += np.log(verdict_factors(text))
        logs["readability"] = np.log(form_factors(text))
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

    def _inputs(self, corpus: Corpus) -> tuple[Facts, Floats]:
        model = self._model
        text = Facts(corpus.with_headings, model.words(corpus))
        text.term_chances = term_chances(text, model.term_signals, model.terms)
        return text, model.sentence_signals(text, text.size)


def _of_sentences(corpus: Corpus, values: Floats) -> Floats:
    outline = corpus.with_headings
    return values if outline is corpus else values[~outline.is_heading]
