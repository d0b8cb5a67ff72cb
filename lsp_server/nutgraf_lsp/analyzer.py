"""The library's answers about one snapshot under some settings. This runs in a job's thread."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types

import nutgraf
from nutgraf import (
    Analysis,
    Budget,
    Corpus,
    Document,
    Keyword,
    NutgrafError,
    Pipeline,
    Section,
    Summary,
)
from nutgraf.settings import BUDGET_SETTINGS
from nutgraf_lsp.runtime import jobs
from nutgraf_lsp.snapshot import Snapshot

Span = tuple[int, int]
_Value = TypeVar("_Value")

_SUMMARY_STAGES = ("ranker", "similarity", "selector")


class Analyzer:
    """`options` are the settings, and perhaps a command's `format`, `query` and `known`."""

    def __init__(self, snapshot: Snapshot, options: dict[str, Any]) -> None:
        self.snapshot = snapshot
        self.options = options
        self.format: str = options.get("format") or snapshot.format
        if "timeout" in options:
            jobs.limit_time(options["timeout"])
        background = options.get("background")
        self._background = (background, _modified(background)) if background else None

    def remember(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Keep a value until the text or the settings change."""
        settings = self.format, self._background, repr(self.options)
        return self.snapshot.remember((key, settings), compute)

    def pipeline(self, *stages: str) -> Pipeline:
        """One with only these stages, so that a broken extractor does not stop a summary."""
        self._step(*stages or ["tokenizer"])
        names = ("tokenizer", "language", *stages)
        return _pipeline(*((name, self.options[name]) for name in names if name in self.options))

    def read(self, source: str | Path) -> Document:
        pipeline = self.pipeline()
        jobs.step(f"reader {self.format!r}")
        return pipeline.read(source, format=self.format)

    def tokenize(self, documents: Sequence[Document]) -> Corpus:
        background = _background(*self._background) if self._background else None
        return self.pipeline().tokenize(documents, background=background)

    @property
    def document(self) -> Document:
        return self.snapshot.remember(self.format, lambda: self.read(self.snapshot.text))

    @property
    def corpus(self) -> Corpus:
        reading = self.format, self._background, *map(self.options.get, ("tokenizer", "language"))
        self._step("tokenizer")
        return self.snapshot.remember(reading, lambda: self.tokenize([self.document]))

    def section_at(self, offset: int) -> Section | None:
        """The innermost section that holds an offset."""
        sections = self.corpus.sections
        begun = bisect_right(sections, offset, key=lambda section: section.start)
        return sections[begun - 1] if begun else None

    def scope(self, range: types.Range | None) -> Span | None:
        """The selection; for a bare cursor, its section. None is the whole document."""
        if range is None:
            return None
        start, end = self.snapshot.lines.span(range)
        if start < end:
            return start, end
        section = self.section_at(start)
        return section.span if section else None

    def analyze(self, corpus: Corpus, span: Span | None, budget: Budget | None = None) -> Analysis:
        limits = {name: self.options.get(name) for name in BUDGET_SETTINGS}
        return self.pipeline(*_SUMMARY_STAGES).analyze(
            corpus,
            span=span,
            budget=budget or Budget.choose(**limits),
            query=self.options.get("query"),
            known=self.options.get("known"),
        )

    def summary(self, span: Span | None, budget: Budget | None = None) -> Summary:
        return self.analyze(self.corpus, span, budget).summary()

    def keywords(self, corpus: Corpus, span: Span | None) -> list[Keyword]:
        return self.pipeline("extractor").keywords(
            corpus, span=span, count=self.options.get("count", 10), known=self.options.get("known")
        )

    def document_keywords(self) -> list[Keyword]:
        corpus = self.corpus
        self._step("extractor")
        return self.remember("keywords", lambda: self.keywords(corpus, None))

    def load_plugins(self) -> None:
        self.pipeline(*_SUMMARY_STAGES)
        self.pipeline("extractor")

    def _step(self, *stages: str) -> None:
        named = [stage for stage in stages if stage in self.options] or stages[:1]
        names = (self.options.get(stage, "auto").partition(":")[0].strip() for stage in named)
        jobs.step(" with ".join(f"{s} {name!r}" for s, name in zip(named, names, strict=True)))


def why_empty(analysis: Analysis) -> str:
    if len(analysis.corpus):
        return analysis.budget.shortfall()
    return "there is no whole sentence of prose here to summarize"


@lru_cache(16)
def _pipeline(*settings: tuple[str, Any]) -> Pipeline:
    return Pipeline(**dict(settings))


@lru_cache(2)
def _background(path: str, modified: int) -> nutgraf.Background:
    return nutgraf.Background.load(Path(path).expanduser())


def _modified(path: str) -> int:
    try:
        return Path(path).expanduser().stat().st_mtime_ns
    except (OSError, RuntimeError, ValueError) as error:
        raise NutgrafError(f"cannot read the background {path}: {error}") from error
