"""The default extractor: noun phrases, ranked by a small network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls, Pipeline
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.model import ExtractorModel, shipped_model
from nutgraf_plugins.extractors.auto.plausibility import plausibility
from nutgraf_plugins.extractors.auto.selection import distinct_order


@dataclass(frozen=True)
class LearnedExtractor:
    """Learned from people's keywords: whole noun phrases, without near-duplicates."""

    model: str | None = nutgraf.option(None, "a file from `nutgraf train`; none is the shipped one")

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        corpus = corpus.with_headings
        if not corpus.frequencies.any():
            return []
        candidates = Candidates(corpus)
        phrases = candidates.phrases
        if not len(phrases):
            return []
        scores = phrases.discount(self._model(candidates) * plausibility(phrases), known)
        if controls:
            # What is forbidden must not displace the allowed phrases that overlap it.
            scores *= controls.allows(corpus, phrases.texts())
        return phrases.keywords(distinct_order(phrases, scores, count), scores, count)

    @nutgraf.hookimpl
    def train(self, examples: Sequence[dict[str, Any]], output: Path, pipeline: Pipeline) -> Path:
        from nutgraf_plugins.extractors.auto.training import fit_extractor

        fit_extractor(examples, pipeline).save(output)
        return output

    @cached_property
    def _model(self) -> ExtractorModel:
        return shipped_model() if self.model is None else ExtractorModel.load(self.model)
