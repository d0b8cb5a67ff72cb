"""The library's answers about one snapshot under some settings. This runs in a job's thread."""

from collections.abc import Callable, Generator, Hashable, Sequence
from copy import copy
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

import nutgraf
from nutgraf import (
    Analysis,
    Background,
    Budget,
    Corpus,
    Document,
    Keyword,
    NutgrafError,
    Pipeline,
    SummarizedSection,
    Summary,
    UsageError,
)
from nutgraf.settings import BUDGET_SETTINGS, KEYWORD_SETTINGS, SUMMARY_STAGES, file_versions
from nutgraf_lsp.options import Options, plugin_name
from nutgraf_lsp.runtime import jobs
from nutgraf_lsp.scope import Span
from nutgraf_lsp.snapshot import Snapshot

_Value = TypeVar("_Value")

# The ranker comes first, since it is named in progress when the settings name no stage.
_SUMMARY_STAGES = ("ranker", *(stage for stage in SUMMARY_STAGES if stage != "ranker"))
_FOR_ANY_STAGE = ("tokenizer", "language", "plugins")


class Analyzer:
    """`options` are the settings, and perhaps a command's `format`, `query` and `known`.

    `document` is given if the snapshot's text was read from a file.
    """

    def __init__(
        self, snapshot: Snapshot, options: Options, document: Document | None = None
    ) -> None:
        self.snapshot = snapshot
        self.options = options
        self.format: str = options.get("format") or snapshot.format
        self._document = document
        self._summary_stages = _SUMMARY_STAGES

    def remember(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Keep a value until the text or the settings change."""
        return self.snapshot.remember((key, self._background, self.options.key), compute)

    def pipeline(self, *stages: str) -> Pipeline:
        """One with only these stages, so that a broken extractor does not stop a summary."""
        self._announce(*stages or ["tokenizer"])
        return self._with_settings((*_FOR_ANY_STAGE, *stages), _pipeline)

    def read(self, source: str | bytes | Path) -> Document:
        pipeline = self.pipeline()
        jobs.step(f"reader {self.format!r}")
        return pipeline.read(source, format=self.format)

    def tokenize(self, documents: Sequence[Document]) -> Corpus:
        return self.pipeline().tokenize(documents, background=self._background)

    @property
    def document(self) -> Document:
        key = self.format, repr(self.options.get("plugins"))
        return self._document or self.snapshot.remember(key, self._read_buffer)

    @property
    def corpus(self) -> Corpus:
        settings = self.options.pick(*_FOR_ANY_STAGE)
        key = self.format, self._background, repr(settings), file_versions(settings)
        self._announce("tokenizer")
        return self.snapshot.remember(key, lambda: self.tokenize([self.document]))

    @property
    def budget(self) -> Budget:
        return Budget.choose(**self.options.pick(*BUDGET_SETTINGS))

    def analyze(
        self, corpus: Corpus, span: Span | None, budget: Budget | None = None, **focus: Any
    ) -> Analysis:
        focus = self.options.pick("query", "known") | focus
        pipeline = self.pipeline(*self._summary_stages)
        self._announce(*_SUMMARY_STAGES)
        return pipeline.analyze(corpus, span=span, budget=budget or self.budget, **focus)

    def with_rewriter(self) -> "Analyzer":
        """For a summary that is shown or inserted. Whatever deletes or marks needs an extract."""
        rewriting = copy(self)
        rewriting._summary_stages = (*_SUMMARY_STAGES, "rewriter")
        return rewriting

    def summary(self, analysis: Analysis) -> Summary:
        """The extract, unless this is an analyzer `with_rewriter`."""
        if "rewriter" not in self._summary_stages:
            return analysis.extract()
        if self.options.get("rewriter"):
            self._announce("rewriter")
        return analysis.summary()

    def outline(self) -> list[SummarizedSection]:
        corpus = self.corpus
        return self.pipeline(*_SUMMARY_STAGES).outline(corpus)

    def keywords(self, corpus: Corpus, span: Span | None) -> list[Keyword]:
        pipeline, known = self.pipeline("extractor"), self.options.get("known")
        find = partial(pipeline.keywords, corpus, span=span, known=known)
        return self._with_settings(KEYWORD_SETTINGS, find)

    def document_keywords(self) -> list[Keyword]:
        corpus = self.corpus
        self._announce("extractor")
        return self.remember("keywords", lambda: self.keywords(corpus, None))

    def load_plugins(self) -> None:
        self.pipeline(*_SUMMARY_STAGES)
        self.pipeline("extractor")

    @cached_property
    def _background(self) -> Background | None:
        while name := self.options.get("background"):
            try:
                path = Path(name).expanduser()
                return _load_background(path, path.stat().st_mtime_ns)
            except (NutgrafError, OSError, RuntimeError, ValueError) as error:
                mistake = NutgrafError(f"cannot read the background {name}: {error}")
                self.options.drop("background", mistake)
        return None

    def _read_buffer(self) -> Document:
        """Every position must be one in the buffer, so text such as e-mail is not extracted."""
        text = self.snapshot.text
        document = self.read(text)
        return document if document.source == text else self.pipeline().read(text, format="text")

    def _with_settings(self, names: Sequence[str], function: Callable[..., _Value]) -> _Value:
        """Call a function with these settings. If it refuses one, drop that and try again."""
        chosen = _hashable(self.options.pick(*names))
        try:
            return function(**chosen)
        except UsageError:
            function()  # raises if the settings are not to blame
            for name, value in chosen.items():
                try:
                    function(**{name: value})
                except UsageError as mistake:
                    self.options.drop(name, mistake)
                    return self._with_settings(names, function)
            raise

    def _announce(self, *stages: str) -> None:
        """Name the plugins that run next, for progress and for messages."""
        chosen = self.options.pick(*stages) or {stages[0]: "auto"}
        jobs.step(" with ".join(f"{stage} {plugin_name(it)!r}" for stage, it in chosen.items()))


def why_empty(summary: Summary) -> str:
    return summary.reason or "there is no whole sentence of prose here to summarize"


class _Checkpoint:
    """Lets a long call, such as an outline, stop between its parts when nobody waits for it."""

    @nutgraf.hookimpl(wrapper=True)
    def rank(self) -> Generator[None, Any, Any]:
        jobs.step()
        return (yield)


def _pipeline(**settings: Any) -> Pipeline:
    return _cached_pipeline(file_versions(settings), **settings)


@lru_cache(16)
def _cached_pipeline(versions: object, plugins: tuple[str, ...] = (), **settings: Any) -> Pipeline:
    """`versions` is only part of the cache's key, so that a retrained model is read again."""
    return Pipeline(plugins=[*plugins, _Checkpoint()], **settings)


def _hashable(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(it) if isinstance(it, list) else it for name, it in settings.items()}


@lru_cache(2)
def _load_background(path: Path, modified: int) -> Background:
    """`modified` is only part of the cache's key, so that a changed file is read again."""
    return Background.load(path)
