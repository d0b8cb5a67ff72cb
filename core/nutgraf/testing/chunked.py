"""Compares what sources get in a chunk with what each gets alone."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import isclose
from typing import Any

from nutgraf.chunks import results_together
from nutgraf.parameters import Source
from nutgraf.pipeline import Pipeline

_CALLS: list[tuple[str, dict[str, Any]]] = [
    ("summarize", {}),
    ("summarize", {"sentences": 2}),
    ("summarize", {"words": 30}),
    ("keywords", {"count": 5}),
]


def sources_that_differ_in_a_chunk(
    pipeline: Pipeline, sources: Mapping[str, Source]
) -> Iterator[str]:
    names = list(sources)
    documents = [pipeline.tokenize(source).documents for source in sources.values()]
    for method, options in _CALLS:
        for index, together in results_together(pipeline, method, documents, options).items():
            if not _same(together, getattr(pipeline, method)(documents[index], **options)):
                yield names[index]


def _same(first: Any, second: Any) -> bool:
    """Whether two summaries or lists of keywords are equal, but for rounding in their scores."""
    return len(first) == len(second) and all(
        replace(one, score=0) == replace(other, score=0)
        and isclose(one.score, other.score, rel_tol=1e-4, abs_tol=1e-9)
        for one, other in zip(first, second, strict=True)
    )
