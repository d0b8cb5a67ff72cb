"""A summary for each of any number of documents."""

import os
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any

from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.parallel import map_in_order, progress_bar
from nutgraf.pipeline import Pipeline, Source
from nutgraf.results import Summary

_PIPELINE_OPTIONS = [field.name for field in fields(Pipeline)]
_SUMMARY_OPTIONS = ["sentences", "words", "chars", "ratio", "budget", "query", "known", "span"]


@dataclass(frozen=True)
class FailedSummary(Summary):
    """Stands in the place of a source that could not be summarized. It has no sentences."""

    error: NutgrafError

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "error": str(self.error)}


def summarize_each(
    sources: Iterable[Source], *, jobs: int = 1, progress: bool = False, **options: Any
) -> Iterator[Summary]:
    """A summary of each source, in order, made as it is asked for.

    The options are those of `summarize` and `Pipeline`, and a wrong one raises. A bad source
    does not: it gives a `FailedSummary`, and the rest go on. `jobs` is the number of processes,
    or -1 for one a core. `progress` shows a bar if standard error is a terminal.
    """
    if isinstance(sources, str | bytes) or not isinstance(sources, Iterable):
        raise UsageError("summarize_each takes many sources; for one, use summarize")
    if unknown := sorted(options.keys() - {*_PIPELINE_OPTIONS, *_SUMMARY_OPTIONS}):
        raise UsageError(f"summarize_each has no option {unknown[0]!r}")
    pipeline, options = prepare(options)
    summaries = map_in_order(partial(_summarize, pipeline, options), map(_anchored, sources), jobs)
    if not progress:
        return summaries
    return iter(progress_bar(summaries, len(sources) if isinstance(sources, Sized) else None))


def prepare(options: dict[str, Any]) -> tuple[Pipeline, dict[str, Any]]:
    """The pipeline that some of the options describe, and the others, checked and read once."""
    pipeline = Pipeline(**{name: options[name] for name in _PIPELINE_OPTIONS if name in options})
    rest = {name: value for name, value in options.items() if name not in _PIPELINE_OPTIONS}
    if rest.get("known") is not None:
        rest["known"] = pipeline.tokenize(rest["known"]).documents
    check_format(pipeline)
    method = pipeline.keywords if "count" in rest else pipeline.summarize
    method(Document("", ()), **rest)  # a wrong option fails here, not at the first source
    return pipeline, rest


def check_format(pipeline: Pipeline) -> None:
    """An unknown format is one mistake in the options, not one in every source."""
    try:
        pipeline.read("")
    except UsageError:
        raise
    except NutgrafError:
        pass


def _anchored(source: Any) -> Any:
    """A worker may have been started in another folder."""
    if isinstance(source, list | tuple):
        return list(map(_anchored, source))
    return Path(source).absolute() if isinstance(source, os.PathLike) else source


def _summarize(pipeline: Pipeline, options: dict[str, Any], source: Source) -> Summary:
    corpus = None
    try:
        corpus = pipeline.tokenize(source)
        return pipeline.summarize(corpus, **options)
    except NutgrafError as error:
        # Once a source has been read, a usage error is the options' fault, and would recur.
        if corpus is not None and isinstance(error, UsageError):
            raise
        return FailedSummary([], "und", type(error)(str(error)))
