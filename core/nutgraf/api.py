"""The one-call functions. Each builds a pipeline, or reuses one with the same names."""

import os
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from nutgraf.budget import Budget
from nutgraf.controls import Entries
from nutgraf.outlines import SummarizedSection
from nutgraf.parameters import BackgroundOrFile, Source, plugin_tuple
from nutgraf.pipeline import Pipeline
from nutgraf.results import Cluster, Keyword, Measures, Scores, Sentence, Summary


def _pipeline(plugins: Sequence[Any], **stages: Any) -> Pipeline:
    plugins = plugin_tuple(plugins)
    chosen = {stage: given for stage, given in stages.items() if given is not None}
    # An instance or a named file may change between calls, so only plain names are kept.
    if all(isinstance(it, str) and not _names_a_file(it) for it in (*plugins, *chosen.values())):
        return _named_pipeline(plugins=plugins, **chosen)
    return Pipeline(plugins=plugins, **chosen)


def _names_a_file(stage: str) -> bool:
    return any(os.access(part.split(",")[0], os.F_OK) for part in stage.split("=")[1:])


@lru_cache(maxsize=64)
def _named_pipeline(**stages: Any) -> Pipeline:
    return Pipeline(**stages)


def summarize(
    source: Source,
    *,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    query: str | None = None,
    known: Source | None = None,
    span: tuple[int, int] | None = None,
    tokenizer: Any = None,
    similarity: Any = None,
    ranker: Any = None,
    focuser: Any = None,
    selector: Any = None,
    rewriter: Any = None,
    plugins: Sequence[Any] = (),
    language: str | None = None,
    format: str | None = None,
    include: Collection[str] = (),
    background: BackgroundOrFile = None,
) -> Summary:
    """The key sentences of a text, a file, or several on one topic, within one budget."""
    pipeline = _pipeline(
        plugins,
        tokenizer=tokenizer,
        similarity=similarity,
        ranker=ranker,
        focuser=focuser,
        selector=selector,
        rewriter=rewriter,
    )
    return pipeline.summarize(
        source,
        budget=Budget.choose(budget, sentences=sentences, words=words, chars=chars, ratio=ratio),
        query=query,
        known=known,
        span=span,
        language=language,
        format=format,
        include=include,
        background=background,
    )


def outline(
    source: Source,
    *,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    query: str | None = None,
    known: Source | None = None,
    tokenizer: Any = None,
    similarity: Any = None,
    ranker: Any = None,
    focuser: Any = None,
    selector: Any = None,
    rewriter: Any = None,
    plugins: Sequence[Any] = (),
    language: str | None = None,
    format: str | None = None,
    include: Collection[str] = (),
    background: BackgroundOrFile = None,
) -> list[SummarizedSection]:
    """Each heading's section with its summary: one sentence, unless a budget is given."""
    pipeline = _pipeline(
        plugins,
        tokenizer=tokenizer,
        similarity=similarity,
        ranker=ranker,
        focuser=focuser,
        selector=selector,
        rewriter=rewriter,
    )
    return pipeline.outline(
        source,
        budget=Budget.choose(budget, sentences=sentences, words=words, chars=chars, ratio=ratio),
        query=query,
        known=known,
        language=language,
        format=format,
        include=include,
        background=background,
    )


def keywords(
    source: Source,
    *,
    count: int = 10,
    ignore: Entries | None = None,
    vocabulary: Entries | None = None,
    max_words: int | None = None,
    parts_of_speech: Iterable[str] | None = None,
    known: Source | None = None,
    span: tuple[int, int] | None = None,
    extractor: Any = None,
    tokenizer: Any = None,
    plugins: Sequence[Any] = (),
    language: str | None = None,
    format: str | None = None,
    background: BackgroundOrFile = None,
) -> list[Keyword]:
    """At most `count` key words and phrases, best first."""
    pipeline = _pipeline(plugins, tokenizer=tokenizer, extractor=extractor)
    corpus = pipeline.tokenize(source, language=language, format=format, background=background)
    return pipeline.keywords(
        corpus,
        count=count,
        ignore=ignore,
        vocabulary=vocabulary,
        max_words=max_words,
        parts_of_speech=parts_of_speech,
        known=known,
        span=span,
        format=format,
    )


def sentences(
    source: Source,
    *,
    tokenizer: Any = None,
    plugins: Sequence[Any] = (),
    language: str | None = None,
    format: str | None = None,
    include: Collection[str] = (),
    background: BackgroundOrFile = None,
) -> list[Sentence]:
    """Every sentence, with its place in the source."""
    pipeline = _pipeline(plugins, tokenizer=tokenizer)
    return pipeline.sentences(
        source, language=language, format=format, include=include, background=background
    )


def score(
    summary: Summary | Source,
    source: Source,
    *,
    references: Summary | Source | None = None,
    known: Source | None = None,
    tokenizer: Any = None,
    scorer: Any = None,
    plugins: Sequence[Any] = (),
    language: str | None = None,
    format: str | None = None,
    background: BackgroundOrFile = None,
) -> Scores:
    """Judge any summary of `source`; with `references`, by ROUGE as well."""
    pipeline = _pipeline(plugins, tokenizer=tokenizer, scorer=scorer)
    corpus = pipeline.tokenize(source, language=language, format=format, background=background)
    return pipeline.score(summary, corpus, references=references, known=known, format=format)


def measure(
    source: Source,
    *,
    tokenizer: Any = None,
    measurer: Any = None,
    plugins: Sequence[Any] = (),
    language: str | None = None,
    format: str | None = None,
    background: BackgroundOrFile = None,
) -> Measures:
    """The length, vocabulary and entropy of a source."""
    pipeline = _pipeline(plugins, tokenizer=tokenizer, measurer=measurer)
    return pipeline.measure(source, language=language, format=format, background=background)


def cluster(
    sources: Source,
    *,
    threshold: float | None = None,
    tokenizer: Any = None,
    clusterer: Any = None,
    plugins: Sequence[Any] = (),
    language: str | None = None,
    format: str | None = None,
    background: BackgroundOrFile = None,
) -> list[Cluster]:
    """Group documents by topic."""
    return _pipeline(plugins, tokenizer=tokenizer, clusterer=clusterer).cluster(
        sources, threshold=threshold, language=language, format=format, background=background
    )
