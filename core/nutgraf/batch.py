"""A summary, or keywords, for each of any number of documents."""

import inspect
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field, fields
from itertools import chain
from pathlib import Path
from typing import Any

from nutgraf.chunks import results_together
from nutgraf.controls import read_entries
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.parallel import results_by_chunk, with_progress
from nutgraf.parallel.job import Job, Read
from nutgraf.parameters import Source, source_list
from nutgraf.pipeline import Pipeline
from nutgraf.results import Keyword, Summary

_PIPELINE_OPTIONS = [each.name for each in fields(Pipeline)]


@dataclass(frozen=True)
class FailedSummary(Summary):
    """Stands in the place of a source that could not be summarized. It has no sentences."""

    error: NutgrafError = field(kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "error": str(self.error)}


class FailedKeywords(list[Keyword]):
    """The empty list that stands in the place of a source whose keywords could not be found."""

    def __init__(self, error: NutgrafError) -> None:
        super().__init__()
        self.error = error


def summarize_each(
    sources: Iterable[Source], *, jobs: int = 1, progress: bool = False, **options: Any
) -> Iterator[Summary]:
    """A summary of each source, in order, made as it is asked for.

    The options are those of `summarize` and `Pipeline`, and a wrong one raises. A bad source
    does not: it gives a `FailedSummary`, and the rest go on. `jobs` is the number of processes,
    or -1 for one a core. `progress` shows a bar if standard error is a terminal.
    """
    return _each("summarize", sources, jobs, progress, options)


def keywords_each(
    sources: Iterable[Source], *, jobs: int = 1, progress: bool = False, **options: Any
) -> Iterator[list[Keyword]]:
    """Like `summarize_each`, with `keywords`' options. A bad source gives `FailedKeywords`."""
    return _each("keywords", sources, jobs, progress, options)


def prepare(method: str, options: dict[str, Any]) -> tuple[Pipeline, dict[str, Any]]:
    """The pipeline that some options describe, and the rest, for its `method`, checked once."""
    pipeline = Pipeline(**{name: options[name] for name in _PIPELINE_OPTIONS if name in options})
    rest = {name: value for name, value in options.items() if name not in _PIPELINE_OPTIONS}
    # An iterator would be used up by the first source.
    rest = {name: list(it) if isinstance(it, Iterator) else it for name, it in rest.items()}
    # A list's file is read once, here: a worker may not have it, and it may change meanwhile.
    for name in "ignore", "vocabulary":
        if isinstance(rest.get(name), os.PathLike):
            rest[name] = read_entries(name, rest[name])
    if rest.get("known") is not None:
        rest["known"] = pipeline.tokenize(rest["known"]).documents
    check_format(pipeline)
    # A wrong option fails here, not at the first source.
    getattr(pipeline, method)(Document("", ()), **rest)
    return pipeline, rest


def check_format(pipeline: Pipeline, for_text: bool = False) -> None:
    """An unknown format is one mistake in the options, not one in every source.

    With `for_text`, so is a format that comes only as bytes, such as PDF.
    """
    try:
        pipeline.read(" " if for_text else "")
    except UsageError:
        raise
    except NutgrafError:
        pass


def _each(
    method: str,
    sources: Iterable[Source],
    jobs: int,
    progress: bool,
    options: dict[str, Any],
) -> Iterator[Any]:
    if isinstance(sources, str | bytes) or not isinstance(sources, Iterable):
        raise UsageError(f"{method}_each takes many sources; for one, use {method}")
    if isinstance(sources, Mapping) or hasattr(type(sources), "columns"):
        raise UsageError(
            f"{method}_each takes the texts themselves, not a {type(sources).__name__}: "
            'pass one column, such as table["text"], or a dict\'s values()'
        )
    _, _, *own_options = inspect.signature(getattr(Pipeline, method)).parameters
    if unknown := sorted(options.keys() - {*_PIPELINE_OPTIONS, *own_options}):
        raise UsageError(f"{method}_each has no option {unknown[0]!r}")
    job = _ForgivingJob(method, *prepare(method, options))
    total = len(sources) if isinstance(sources, Sized) else None
    chunks = results_by_chunk(job, map(anchored, sources), jobs, never_waits=total is not None)
    return chain.from_iterable(with_progress(chunks, total) if progress else chunks)


def anchored(source: Any) -> Any:
    """A worker may have been started in another folder."""
    if isinstance(source, str):
        return source
    if isinstance(source, list | tuple | Iterator):
        return list(map(anchored, source))
    return Path(source).absolute() if isinstance(source, os.PathLike) else source


@dataclass(frozen=True)
class SourceJob(Job[Source, Any]):
    """Calls a method of the pipeline on each source."""

    method: str
    pipeline: Pipeline
    options: dict[str, Any]

    def read(self, item: Source) -> Read:
        if isinstance(item, Corpus):
            return Read([])
        return Read([self.pipeline.read(one) for one in source_list(item)])

    def together(self, sources: Sequence[list[Document]]) -> dict[int, Any]:
        return results_together(self.pipeline, self.method, sources, self.options)

    def finish(self, item: Source, read: Read, answer: Any) -> Any:
        if answer is not None:
            return answer
        source = item if isinstance(item, Corpus) else read.documents
        return getattr(self.pipeline, self.method)(source, **self.options)


class _ForgivingJob(SourceJob):
    def failed(self, item: Source, error: NutgrafError) -> Summary | list[Keyword]:
        if self.method == "keywords":
            return FailedKeywords(error)
        return FailedSummary([], "und", error=error)
