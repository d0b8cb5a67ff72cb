"""Summarizes many sources, or finds their keywords, in one pass.

A short text costs mostly the fixed price of some hundreds of NumPy calls. So the sources of one
language are joined in one corpus, a *chunk*, which keeps their terms and statistics apart and
goes through the same hooks as a single source. Each gets the result that it would get alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any

import numpy as np

from nutgraf.arrays import offsets_of
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import NutgrafError
from nutgraf.pipeline import Pipeline
from nutgraf.results import Keyword, Sentence, Span, Summary
from nutgraf.text.prose import Prose

#: The hooks that each method calls. All their plugins must take chunks.
_HOOKS = {
    "summarize": ("tokenize", "rank", "select"),
    "keywords": ("tokenize", "extract_keywords"),
}
#: Any other option is about one source, as `span` is, or needs a vocabulary that all share.
_OPTIONS = {"sentences", "words", "chars", "ratio", "budget", "count"}


def results_together(
    pipeline: Pipeline,
    method: str,
    sources: Sequence[Sequence[Document]],
    options: Mapping[str, Any],
) -> dict[int, Any]:
    """What `pipeline.summarize` or `.keywords` gives, by the index of the source.

    The caller does the sources that are missing one by one. That is all of them if a plugin or an
    option does not suit chunks, or if anything fails, so that each error finds its own source.
    """
    results: dict[int, Any] = {}
    if len(sources) < 2 or not _suits_chunks(pipeline, method, options):
        return results
    split = _split_summary if method == "summarize" else _split_keywords
    with suppress(NutgrafError, MemoryError):
        for indices, chunk in _chunks(pipeline, sources):
            parts = split(chunk, getattr(pipeline, method)(chunk, **options))
            # An empty result is made again alone, where it gets its reason.
            results.update((i, part) for i, part in zip(indices, parts, strict=True) if part)
    return results


def _suits_chunks(pipeline: Pipeline, method: str, options: Mapping[str, Any]) -> bool:
    given = {name for name, value in options.items() if value is not None}
    wiring = pipeline._wiring
    return given <= _OPTIONS and wiring.takes_chunks(_HOOKS[method]) and not wiring.uses("rewrite")


def _chunks(
    pipeline: Pipeline, sources: Sequence[Sequence[Document]]
) -> Iterator[tuple[list[int], Corpus]]:
    """A chunk for each language, with the indices of its sources."""
    prose = Prose(list(chain(*sources)))
    by_language = defaultdict(list)
    for index, language in enumerate(_languages(pipeline, prose, sources)):
        by_language[language].append(index)
    for language, indices in by_language.items():
        chosen = [sources[index] for index in indices]
        own_prose = prose if len(by_language) == 1 else Prose(list(chain(*chosen)))
        corpus = pipeline._tokenized(own_prose.documents, language, own_prose)
        yield indices, corpus.separated([len(documents) for documents in chosen])


def _languages(
    pipeline: Pipeline, prose: Prose, sources: Sequence[Sequence[Document]]
) -> Sequence[str | None]:
    if pipeline.language or not pipeline._wiring.chosen("detect_languages"):
        return [pipeline.language] * len(sources)
    first_documents = offsets_of(np.array([len(documents) for documents in sources]))
    edges = prose.text_starts(first_documents).tolist()
    texts = [prose.text[start - 1 : end] for start, end in pairwise(edges)]
    return pipeline._call("detect_languages", texts=texts)


def _split_summary(chunk: Corpus, summary: Summary) -> list[Summary]:
    """Each source's summary, with documents and sentences counted from its own first."""
    owners, own_numbers = (
        chunk.document_groups.numbers.tolist(),
        chunk.document_groups.places.tolist(),
    )
    first_rows = chunk.sentence_groups.offsets.tolist()
    parts = [Summary([], chunk.language) for _ in range(len(chunk.document_groups))]
    for each in summary:
        source = owners[each.document]
        document, index = own_numbers[each.document], each.index - first_rows[source]
        parts[source].sentences.append(
            Sentence(
                each.text, each.start, each.end, document, index, each.score, each.times, each.kind
            )
        )
    return parts


def _split_keywords(chunk: Corpus, keywords: list[Keyword]) -> list[list[Keyword]]:
    owners, own_numbers = (
        chunk.document_groups.numbers.tolist(),
        chunk.document_groups.places.tolist(),
    )
    parts: list[list[Keyword]] = [[] for _ in range(len(chunk.document_groups))]
    for each in keywords:
        spans = [Span(own_numbers[document], start, end) for document, start, end in each.spans]
        parts[owners[each.spans[0].document]].append(Keyword(each.text, each.score, spans))
    return parts
