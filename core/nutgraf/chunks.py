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
from nutgraf.results import Keyword, Summary
from nutgraf.text.prose import Prose

#: The hooks that each method calls. All their plugins must take chunks.
_HOOKS = {
    "summarize": ("tokenize", "rank", "select"),
    "keywords": ("tokenize", "extract_keywords"),
}
#: Any other option is about one source, as `span` is, or needs a vocabulary that all share.
_OPTIONS = {
    *("sentences", "words", "chars", "ratio", "budget"),
    *("count", "ignore", "vocabulary", "max_words", "parts_of_speech"),
}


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
    each_of = _summaries if method == "summarize" else _keywords
    with suppress(NutgrafError, MemoryError):
        for indices, chunk in _chunks(pipeline, sources):
            parts = each_of(pipeline, chunk, options)
            for index, part in zip(indices, parts, strict=True):
                # An empty summary is made again alone, where it gets its reason.
                if part or method == "keywords":
                    results[index] = part
    return results


def _suits_chunks(pipeline: Pipeline, method: str, options: Mapping[str, Any]) -> bool:
    given = {name for name, value in options.items() if value is not None}
    wiring = pipeline._wiring
    return given <= _OPTIONS and wiring.takes_chunks(_HOOKS[method]) and not pipeline._rewrites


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


def _summaries(pipeline: Pipeline, chunk: Corpus, options: Mapping[str, Any]) -> list[Summary]:
    analysis = pipeline.analyze(chunk, **options)
    picks = analysis._picks(analysis.budget) if len(chunk) else []
    sentences = analysis.sentences_at(picks)
    edges = np.searchsorted(picks, chunk.sentence_groups.offsets).tolist()
    return [Summary(sentences[start:end], chunk.language) for start, end in pairwise(edges)]


def _keywords(pipeline: Pipeline, chunk: Corpus, options: Mapping[str, Any]) -> list[list[Keyword]]:
    """Each source's keywords, with documents counted from its own first."""
    keywords, sources = pipeline.keywords(chunk, **options), chunk.document_groups
    parts: list[list[Keyword]] = [[] for _ in range(len(sources))]
    if not keywords:
        return parts
    spans = [each._span_rows for each in keywords]
    if not all(map(len, spans)):
        raise NutgrafError("a keyword that is nowhere in the chunk belongs to no source")
    rows, edges = np.concatenate(spans), offsets_of(np.fromiter(map(len, spans), np.intp))
    owners = sources.numbers[rows[edges[:-1], 0]].tolist()
    rows[:, 0] = sources.places[rows[:, 0]]
    for each, owner, (start, end) in zip(keywords, owners, pairwise(edges.tolist()), strict=True):
        parts[owner].append(Keyword(each.text, each.score, rows[start:end]))
    return parts
