"""A summary, or keywords, for each of any number of documents."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any

from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.parallel import map_in_order, progress_bar
from nutgraf.pipeline import Pipeline, Source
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
    return _each("summarize", _failed_summary, sources, jobs, progress, options)


def keywords_each(
    sources: Iterable[Source], *, jobs: int = 1, progress: bool = False, **options: Any
) -> Iterator[list[Keyword]]:
    """Like `summarize_each`, with `keywords`' options. A bad source gives `FailedKeywords`."""
    return _each("keywords", _failed_keywords, sources, jobs, progress, options)


def prepare(method: str, options: dict[str, Any]) -> tuple[Pipeline, dict[str, Any]]:
    """The pipeline that some options describe, and the rest, for its `method`, checked once."""
    pipeline = Pipeline(**{name: options[name] for name in _PIPELINE_OPTIONS if name in options})
    rest = {name: value for name, value in options.items() if name not in _PIPELINE_OPTIONS}
    # An iterator would be used up by the first source.
    rest = {name: list(it) if isinstance(it, Iterator) else it for name, it in rest.items()}
    if rest.get("known") is not None:
        rest["known"] = pipeline.tokenize(rest["known"]).documents
    check_format(pipeline)
    # A wrong option fails here, not at the first source.
    getattr(pipeline, method)(Document("", ()), **rest)
    return pipeline, rest


def check_format(pipeline: Pipeline) -> None:
    """An unknown format is one mistake in the options, not one in every source."""
    try:
        pipeline.read("")
    except UsageError:
        raise
    except NutgrafError:
        pass


def _each(
    method: str,
    failed: Callable[[Source, NutgrafError], Any],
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
    work = partial(_do_source, method, failed, *prepare(method, options))
    results = map_in_order(work, map(_anchored, sources), jobs, failed)
    if not progress:
        return results
    return iter(progress_bar(results, len(sources) if isinstance(sources, Sized) else None))


def _anchored(source: Any) -> Any:
    """A worker may have been started in another folder."""
    if isinstance(source, list | tuple | Iterator):
        return list(map(_anchored, source))
    return Path(source).absolute() if isinstance(source, os.PathLike) else source


def _do_source(
    method: str,
    failed: Callable[[Source, NutgrafError], Any],
    pipeline: Pipeline,
    options: dict[str, Any],
    source: Source,
) -> Any:
    try:
        return getattr(pipeline, method)(source, **options)
    except NutgrafError as error:
        # If the source is sound, a usage error is the options' fault, and would recur.
        if isinstance(error, UsageError) and _can_tokenize(pipeline, source):
            raise
        # A copy has no traceback, which would keep the source's corpus alive.
        return failed(source, type(error)(str(error)))


def _can_tokenize(pipeline: Pipeline, source: Source) -> bool:
    try:
        pipeline.tokenize(source)
    except NutgrafError:
        return False
    return True


def _failed_summary(source: Source, error: NutgrafError) -> Summary:
    return FailedSummary([], "und", error=error)


def _failed_keywords(source: Source, error: NutgrafError) -> list[Keyword]:
    return FailedKeywords(error)
