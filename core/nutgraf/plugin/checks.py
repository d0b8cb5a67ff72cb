"""What each hook may return. A wrong result is an error that names the plugin."""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from nutgraf.arrays import Floats
from nutgraf.budget import BoundBudget, wording_of
from nutgraf.controls import with_spans
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, PluginError
from nutgraf.plugin.registry import describe
from nutgraf.reasons import REPEATS
from nutgraf.results import Cluster, Keyword, Measures, Scores, Sentence, Statement
from nutgraf.similarity import MatrixSimilarity, Similarity

_Result = TypeVar("_Result")
_Wrapper = Generator[None, Any, Any]


class _WrongResultError(Exception):
    """Its message completes the words "returned ..."."""


class Checks:
    """Hook wrappers that stand just outside one plugin, and answer for what comes out of it."""

    def __init__(self, label: str) -> None:
        self._label = label

    def read(self) -> _Wrapper:
        return self._guard("read", _document)

    def tokenize(self) -> _Wrapper:
        return self._guard("tokenize", _instance, Corpus)

    def detect_languages(self, texts: Sequence[str]) -> _Wrapper:
        return self._guard("detect_languages", _languages, texts)

    def similarity(self, corpus: Corpus) -> _Wrapper:
        return self._guard("similarity", _similarity, corpus)

    def rank(self, corpus: Corpus) -> _Wrapper:
        return self._guard("rank", _scores, corpus)

    def focus(self, corpus: Corpus) -> _Wrapper:
        return self._guard("focus", _scores, corpus)

    def select(self, budget: BoundBudget) -> _Wrapper:
        return self._guard("select", _picks, budget)

    def rewrite(self, budget: BoundBudget) -> _Wrapper:
        return self._guard("rewrite", _statements, budget)

    def extract_keywords(self, corpus: Corpus, count: int) -> _Wrapper:
        return self._guard("extract_keywords", _keywords, corpus, count)

    def explain(self) -> _Wrapper:
        return self._guard("explain", _instance, dict)

    def score(self) -> _Wrapper:
        return self._guard("score", _instance, Scores)

    def measure(self) -> _Wrapper:
        return self._guard("measure", _instance, Measures)

    def cluster(self, corpus: Corpus) -> _Wrapper:
        return self._guard("cluster", _clusters, corpus)

    def train(self) -> _Wrapper:
        return self._guard("train", _instance, object)

    def _guard(self, hook: str, check: Callable[..., Any], *context: Any) -> _Wrapper:
        try:
            result = yield
            if result is None:
                raise _WrongResultError("None (is a `return` missing?)")
            return check(result, *context)
        except _WrongResultError as error:
            raise PluginError(f"{self._label}: {hook} returned {error}") from None
        except (NutgrafError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(f"{self._label} failed in {hook}: {describe(error)}") from error


def _instance(result: Any, kind: type[_Result]) -> _Result:
    if not isinstance(result, kind):
        raise _WrongResultError(f"a {type(result).__name__}, not a {kind.__name__}")
    return result


def _listed(result: Any, what: str) -> list[Any]:
    if isinstance(result, str | dict) or not hasattr(result, "__iter__"):
        raise _WrongResultError(f"a {type(result).__name__}, not a list of {what}")
    return list(result)


def _document(result: Any) -> Document:
    document = _instance(result, Document)
    position, length = 0, len(document.source)
    for block in document.blocks:
        if not position <= block.start <= block.end <= length:
            raise _WrongResultError(f"{block}, which is out of order or outside the source")
        position = block.end
    return document


def _languages(result: Any, texts: Sequence[str]) -> list[str]:
    languages = [_instance(language, str) for language in _listed(result, "languages")]
    if len(languages) != len(texts):
        raise _WrongResultError(f"{len(languages)} languages for {len(texts)} texts")
    return languages


def _similarity(result: Any, corpus: Corpus) -> Similarity:
    try:
        operator = result if isinstance(result, Similarity) else MatrixSimilarity(result)
    except (ValueError, TypeError) as error:
        raise _WrongResultError(str(error)) from None
    if len(operator) != len(corpus):
        raise _WrongResultError(f"{len(operator)} rows for {len(corpus)} sentences")
    return operator


def _scores(result: Any, corpus: Corpus) -> Floats:
    values = result if isinstance(result, np.ndarray) else _listed(result, "scores")
    try:
        scores = np.array(values, float)
    except (ValueError, TypeError):
        raise _WrongResultError("scores that are not numbers") from None
    if scores.shape != (len(corpus),):
        size = "×".join(map(str, scores.shape))
        raise _WrongResultError(f"{size} scores for {len(corpus)} sentences")
    if not np.isfinite(scores).all():
        raise _WrongResultError("a score that is NaN or infinite")
    if scores.min(initial=0) < 0:
        sources = corpus.sentence_groups
        scores += sources.spread(sources.max(np.maximum(-scores, 0)))
    return scores


def _picks(result: Any, budget: BoundBudget) -> list[int]:
    picks, size = _listed(result, "sentence indices"), len(budget.corpus)
    for pick in picks:
        if not isinstance(pick, int | np.integer) or isinstance(pick, bool) or not 0 <= pick < size:
            raise _WrongResultError(f"{pick!r}, which is not the index of one of {size} sentences")
    if len(set(picks)) < len(picks):
        raise _WrongResultError("the same index twice")
    picks_of: defaultdict[int, list[int]] = defaultdict(list)
    for pick in picks:
        picks_of[budget.corpus.sentence_groups.numbers.item(pick)].append(int(pick))
    kept: list[int] = []
    for source, own_picks in picks_of.items():
        own_budget = budget.by_source[source]
        if not own_budget.fits(own_picks, stretch=True):
            raise _WrongResultError(f"more than the budget of {own_budget.limit} {budget.unit}")
        first_sayings: dict[bytes | str, int] = {}
        for pick in own_picks:
            first = first_sayings.setdefault(wording_of(budget.corpus, pick), pick)
            if first != pick:
                budget.reasons.left_out(pick, REPEATS, first)
        kept += first_sayings.values()
    return kept


def _statements(result: Any, budget: BoundBudget) -> list[Statement]:
    statements = [_instance(each, Statement) for each in _listed(result, "statements")]
    if not statements:
        raise _WrongResultError("no statement")
    for statement in statements:
        if not _instance(statement.text, str).strip():
            raise _WrongResultError("a statement with no text")
        if not [_instance(each, Sentence) for each in _listed(statement.sentences, "sentences")]:
            raise _WrongResultError(f"{statement.text!r}, which rests on no sentence")
    if not budget.fits_statements(statements):
        raise _WrongResultError(f"more than the budget of {budget.limit} {budget.unit}")
    return statements


def _keywords(result: Any, corpus: Corpus, count: int) -> list[Keyword]:
    most = count * len(corpus.document_groups)
    keywords = [_instance(keyword, Keyword) for keyword in _listed(result, "keywords")[:most]]
    for keyword in keywords:
        if not isinstance(keyword.text, str) or not -np.inf < keyword.score < np.inf:
            raise _WrongResultError(f"{keyword!r}, which needs a text and a finite score")
    floats = [k if type(k.score) is float else replace(k, score=float(k.score)) for k in keywords]
    return with_spans(floats, corpus)


def _clusters(result: Any, corpus: Corpus) -> Sequence[Cluster]:
    clusters = [_instance(cluster, Cluster) for cluster in _listed(result, "clusters")]
    members = sorted(number for cluster in clusters for number in cluster.documents)
    if members != list(range(len(corpus.documents))):
        raise _WrongResultError("clusters that do not hold each document exactly once")
    return clusters
