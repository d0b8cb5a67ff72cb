"""The one-call functions. Each builds a pipeline, or reuses one with the same names."""

import os
from functools import lru_cache
from typing import Any

from nutgraf.background import Background
from nutgraf.budget import Budget
from nutgraf.pipeline import Pipeline, Source
from nutgraf.results import Cluster, Keyword, Measures, Scores, Sentence, Summary

_Background = Background | str | os.PathLike[str] | None


def _pipeline(**stages: Any) -> Pipeline:
    chosen = {stage: given for stage, given in stages.items() if given is not None}
    # An instance or a named file may change between calls, so only plain names are kept.
    if all(isinstance(given, str) and not _names_a_file(given) for given in chosen.values()):
        return _named_pipeline(**chosen)
    return Pipeline(**chosen)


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
    selector: Any = None,
    language: str | None = None,
    format: str | None = None,
    background: _Background = None,
) -> Summary:
    """The key sentences of a text, a file, or several on one topic, within one budget."""
    pipeline = _pipeline(
        tokenizer=tokenizer, similarity=similarity, ranker=ranker, selector=selector
    )
    return pipeline.summarize(
        source,
        budget=Budget.choose(budget, sentences=sentences, words=words, chars=chars, ratio=ratio),
        query=query,
        known=known,
        span=span,
        language=language,
        format=format,
        background=background,
    )


def keywords(
    source: Source,
    *,
    count: int = 10,
    known: Source | None = None,
    span: tuple[int, int] | None = None,
    extractor: Any = None,
    tokenizer: Any = None,
    language: str | None = None,
    format: str | None = None,
    background: _Background = None,
) -> list[Keyword]:
    """At most `count` key words and phrases, best first."""
    pipeline = _pipeline(tokenizer=tokenizer, extractor=extractor)
    corpus = pipeline.tokenize(source, language=language, format=format, background=background)
    return pipeline.keywords(corpus, count=count, known=known, span=span, format=format)


def sentences(
    source: Source,
    *,
    tokenizer: Any = None,
    language: str | None = None,
    format: str | None = None,
    background: _Background = None,
) -> list[Sentence]:
    """Every sentence, with its place in the source."""
    pipeline = _pipeline(tokenizer=tokenizer)
    return pipeline.sentences(source, language=language, format=format, background=background)


def score(
    summary: Summary | Source,
    source: Source,
    *,
    references: Summary | Source | None = None,
    known: Source | None = None,
    tokenizer: Any = None,
    language: str | None = None,
    format: str | None = None,
    background: _Background = None,
) -> Scores:
    """Judge any summary of `source`; with `references`, by ROUGE as well."""
    pipeline = _pipeline(tokenizer=tokenizer)
    corpus = pipeline.tokenize(source, language=language, format=format, background=background)
    return pipeline.score(summary, corpus, references=references, known=known, format=format)


def measure(
    source: Source,
    *,
    tokenizer: Any = None,
    language: str | None = None,
    format: str | None = None,
    background: _Background = None,
) -> Measures:
    """The length, vocabulary and entropy of a source."""
    pipeline = _pipeline(tokenizer=tokenizer)
    return pipeline.measure(source, language=language, format=format, background=background)


def cluster(
    sources: Source,
    *,
    threshold: float | None = None,
    tokenizer: Any = None,
    language: str | None = None,
    format: str | None = None,
    background: _Background = None,
) -> list[Cluster]:
    """Group documents by topic."""
    return _pipeline(tokenizer=tokenizer).cluster(
        sources, threshold=threshold, language=language, format=format, background=background
    )
