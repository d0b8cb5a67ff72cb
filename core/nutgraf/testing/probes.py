"""One probe for each hook. It runs the hook, checks the result, and returns it for comparison.

The pipeline itself already refuses wrong shapes, types and overspent budgets. A probe adds the
checks that would cost too much on every call.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from nutgraf.budget import Budget
from nutgraf.corpus import Corpus
from nutgraf.document import Cue, Document, Replacement
from nutgraf.errors import NutgrafError, PluginError
from nutgraf.pipeline import Pipeline
from nutgraf.results import Keyword
from nutgraf.testing.samples import KNOWN, QUERY

_BUDGETS = (
    *(Budget(1), Budget(3), Budget(1000), Budget(0.5, "ratio")),
    *(Budget(1, "words"), Budget(30, "words"), Budget(120, "chars"), Budget(150, cost=len)),
)
_QUERY, _KNOWN = Document.from_sentences([QUERY]), Document.from_sentences([KNOWN])


class BreachError(Exception):
    """Its message says what the plugin did wrong."""


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BreachError(otherwise)


def read(pipeline: Pipeline, source: Any) -> Any:
    """None if the reader declines the text, as it may one that is not in its format."""
    documents = []
    for one in source if isinstance(source, list) else [source]:
        try:
            documents.append(pipeline.read(one))
        except PluginError:
            raise
        except NutgrafError:
            return None
    for document in documents:
        size = len(document.source)
        for inline in document.inlines:
            inside = 0 <= inline.start <= inline.text_start <= inline.text_end <= inline.end <= size
            _require(inside, f"read returned {inline}, which is out of order or outside the source")
        spans: list[Replacement | Cue] = [*document.replacements, *document.cues]
        for span in spans:
            inside = 0 <= span.start <= span.end <= size
            _require(inside, f"read returned {span}, which is outside the source")
    return [(d.source, list(d.blocks)) for d in documents], pipeline.sentences(documents)


def tokenize(pipeline: Pipeline, source: Any) -> Any:
    corpus = pipeline.tokenize(source)
    given = len(source) if isinstance(source, list) else 1
    _require(len(corpus.documents) == given, "tokenize did not keep every document it was given")
    for before, after in pairwise(corpus.sentences):
        in_order = (before.document, before.end) <= (after.document, after.start)
        _require(in_order, f"tokenize gave sentences that overlap or are out of order: {after}")
    return corpus.sentences, [corpus.vocabulary[term] for term in corpus.terms]


def similarity(pipeline: Pipeline, source: Any) -> Any:
    operator = pipeline.analyze(source).similarity
    if not len(operator):
        return []
    every = np.arange(len(operator))
    matrix = operator.rows(every)
    _require(matrix.shape == (len(every),) * 2, f"similarity gave rows of shape {matrix.shape}")
    _require(np.isfinite(matrix).all(), "similarity has a value that is NaN or infinite")
    _require(matrix.min() > -1e-9, "similarity has a negative value")
    for first, second, complaint in (
        (matrix, matrix.T, "is not symmetric"),
        (matrix[-1:], operator.rows(every[-1:]), "gives one row alone unlike it does among all"),
        (matrix @ (every + 1.0), operator @ (every + 1.0), "gives `@` that its rows contradict"),
        (matrix.diagonal(), operator.diagonal(), "gives a diagonal that its rows contradict"),
    ):
        same = np.shape(first) == np.shape(second) and np.allclose(first, second, atol=1e-6)
        _require(same, f"similarity {complaint}")
    return _rounded(matrix)


def rank(pipeline: Pipeline, source: Any) -> Any:
    corpus = pipeline.tokenize(source)
    asked: list[dict[str, Any]] = [{}, {"query": _QUERY}, {"known": _KNOWN}, {"words": 30}]
    return [_rounded(pipeline.analyze(corpus, **options).scores) for options in asked]


def select(pipeline: Pipeline, source: Any) -> Any:
    corpus = pipeline.tokenize(source)
    summaries = [pipeline.summarize(corpus, budget=budget) for budget in _BUDGETS]
    summaries.append(pipeline.summarize(corpus, sentences=2, query=_QUERY, known=_KNOWN))
    return [[sentence.index for sentence in summary.sentences] for summary in summaries]


def rewrite(pipeline: Pipeline, source: Any) -> Any:
    corpus = pipeline.tokenize(source)
    summaries = [pipeline.summarize(corpus, budget=budget) for budget in _BUDGETS]
    own = set(corpus.sentences)
    for sentence in (each for summary in summaries for each in summary):
        _require(
            replace(sentence, score=0) in own,
            f"rewrite cited {sentence!r}, which is not in the source",
        )
    return [summary.statements for summary in summaries]


def explain(pipeline: Pipeline, source: Any) -> Any:
    analysis = pipeline.analyze(source)
    parts = analysis.contributions()
    for name, values in parts.items():
        fits = np.shape(values) == (len(analysis.corpus),) and np.isfinite(values).all()
        _require(fits, f"explain's {name!r} is not one finite number for each sentence")
    return {name: _rounded(values) for name, values in parts.items()}


def extract_keywords(pipeline: Pipeline, source: Any) -> Any:
    corpus = pipeline.tokenize(source)
    asked: list[dict[str, Any]] = [{"count": 1}, {"count": 50}, {"known": _KNOWN}]
    found = [pipeline.keywords(corpus, **options) for options in asked]
    for keywords in found:
        _check_keywords(keywords, corpus)
    return [[(keyword.text, list(keyword.spans)) for keyword in each] for each in found]


def _check_keywords(keywords: Sequence[Keyword], corpus: Corpus) -> None:
    texts = [keyword.text for keyword in keywords]
    _require(len(set(texts)) == len(texts), "extract_keywords gave the same keyword twice")
    falling = all(a.score >= b.score or np.isclose(a.score, b.score) for a, b in pairwise(keywords))
    _require(falling, "extract_keywords did not put the highest score first")
    sources = dict(enumerate(document.source for document in corpus.documents))
    for keyword in keywords:
        _require(keyword.spans, f"the keyword {keyword.text!r} is nowhere in the text")
        for number, start, end in keyword.spans:
            inside = 0 <= start < end <= len(sources.get(number, ""))
            _require(inside, f"a span of the keyword {keyword.text!r} is outside the source")
        typed = {_letters(sources[number][start:end]) for number, start, end in keyword.spans}
        _require(
            _letters(keyword.text) in typed or set(keyword.spans) & set(corpus.find(keyword.text)),
            f"no span of the keyword {keyword.text!r} points at it in the source",
        )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def score(pipeline: Pipeline, source: Any) -> Any:
    summaries = _KNOWN, source, ""
    scores = [pipeline.score(summary, source, references=[_QUERY]) for summary in summaries]
    return [each.to_dict() for each in (*scores, pipeline.score(_QUERY, source, known=_KNOWN))]


def measure(pipeline: Pipeline, source: Any) -> Any:
    return pipeline.measure(source).to_dict()


def cluster(pipeline: Pipeline, source: Any) -> Any:
    return [[c.documents for c in pipeline.cluster(source, threshold=t)] for t in (None, 0, 1)]


def _rounded(values: Any) -> list[str]:
    """Threads may add up in another order, which is not a different result."""
    return [f"{value:.5g}" for value in np.round(np.ravel(values), 9) + 0.0]


PROBES: dict[str, Callable[[Pipeline, Any], Any]] = {
    "read": read,
    "tokenize": tokenize,
    "similarity": similarity,
    "rank": rank,
    "focus": rank,
    "select": select,
    "rewrite": rewrite,
    "explain": explain,
    "extract_keywords": extract_keywords,
    "score": score,
    "measure": measure,
    "cluster": cluster,
}
