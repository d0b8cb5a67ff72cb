"""The default extractor: noun phrases and names, ranked by small networks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls, Pipeline
from nutgraf_plugins.extractors.auto.model import Model, load_model, shipped_model
from nutgraf_plugins.extractors.auto.wishes import Wishes


@dataclass(frozen=True)
class LearnedExtractor:
    """Learned from labelled texts: whole names and noun phrases, without near-duplicates."""

    model: str | None = nutgraf.option(None, "a file from `nutgraf train`; none is the shipped one")

    takes_chunks = True

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        corpus = corpus.with_headings
        if not len(corpus.terms):
            return []
        return self._model.keywords(corpus, count, Wishes(known, controls))

    @nutgraf.hookimpl
    def train(self, examples: Sequence[dict[str, Any]], output: Path, pipeline: Pipeline) -> Path:
        from nutgraf_plugins.extractors.auto.training import train_extractor

        train_extractor(examples, pipeline, output)
        return output

    @cached_property
    def _model(self) -> Model:
        return shipped_model() if self.model is None else load_model(self.model)
