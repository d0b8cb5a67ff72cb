"""The default extractor: noun phrases and names, ranked by a small network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls, Pipeline
from nutgraf.arrays import best_first
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.model import ExtractorModel, load_model, shipped_model
from nutgraf_plugins.extractors.auto.selection import distinct_order
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import keywords_like


@dataclass(frozen=True)
class LearnedExtractor:
    """Learned from labelled texts: whole names and noun phrases, without near-duplicates."""

    model: str | None = nutgraf.option(None, "a file from `nutgraf train`; none is the shipped one")

    takes_chunks = True

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        corpus, model = corpus.with_headings, self._model
        if corpus.stop.all():
            return []
        words = Words(corpus)
        phrases = model.rules.find_phrases(words)
        if not len(phrases):
            return []
        candidates = Candidates(words, phrases)
        scores = phrases.discount(model(candidates), known)
        if controls:
            # What is forbidden must not displace the allowed phrases that overlap it.
            scores *= controls.allows(corpus, phrases.texts())
        chosen: list[int] = []
        for start, stop in pairwise(candidates.by_source.offsets.tolist()):
            shortlist = start + best_first(scores[start:stop], 4 * count + 20)
            order = distinct_order(phrases, shortlist, scores, model.rules.overlaps)
            chosen += islice(model.rules.without_repeats(phrases, order), count)
        examples = [
            model.rules.spelling(candidates, phrase, occurrences)
            for phrase, occurrences in zip(chosen, phrases.occurrences_of(chosen), strict=True)
        ]
        return keywords_like(corpus, examples, scores[chosen])

    @nutgraf.hookimpl
    def train(self, examples: Sequence[dict[str, Any]], output: Path, pipeline: Pipeline) -> Path:
        from nutgraf_plugins.extractors.auto.training import train_extractor

        train_extractor(examples, pipeline, output)
        return output

    @cached_property
    def _model(self) -> ExtractorModel:
        return shipped_model() if self.model is None else load_model(self.model)
