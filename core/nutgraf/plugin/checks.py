"""What each hook may return. A wrong result is an error that names the plugin."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NoReturn, TypeVar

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
#: A hook's arguments, by name.
Arguments = dict[str, Any]


class _WrongResultError(Exception):
    """Its message completes the words "returned ..."."""


class Check:
    """Stands just outside one plugin's hook, and answers for what comes out of it."""

    def __init__(self, label: str, hook: str) -> None:
        self._label, self._hook = label, hook
        self._normalize = _NORMALIZERS[hook]

    def call(self, implementation: Callable[[Arguments], Any], arguments: Arguments) -> Any:
        """For a provider."""
        try:
            return self._checked(implementation(arguments), arguments)
        except (Exception, SystemExit) as error:
            self._blame(error)

    def wrap(self, arguments: Arguments) -> Generator[None, Any, Any]:
        """For a wrapper: this is the wrapper around it."""
        try:
            return self._checked((yield), arguments)
        except (Exception, SystemExit) as error:
            self._blame(error)

    def _checked(self, result: Any, arguments: Arguments) -> Any:
        if result is None:
            raise _WrongResultError("None (is a `return` missing?)")
        return self._normalize(result, arguments)

    def _blame(self, error: BaseException) -> NoReturn:
        if isinstance(error, _WrongResultError):
            raise PluginError(f"{self._label}: {self._hook} returned {error}") from None
        if isinstance(error, NutgrafError | MemoryError):
            raise error
        raise PluginError(f"{self._label} failed in {self._hook}: {describe(error)}") from error


#: For each hook: from a result and the arguments that were given, the result in its usual form.
_NORMALIZERS: dict[str, Callable[[Any, Arguments], Any]] = {
    "read": lambda result, _: _document(result),
    "tokenize": lambda result, _: _instance(result, Corpus),
    "detect_languages": lambda result, given: _languages(result, given["texts"]),
    "similarity": lambda result, given: _similarity(result, given["corpus"]),
    "rank": lambda result, given: _scores(result, given["corpus"]),
    "focus": lambda result, given: _scores(result, given["corpus"]),
    "select": lambda result, given: _picks(result, given["budget"]),
    "rewrite": lambda result, given: _statements(result, given["budget"]),
    "extract_keywords": lambda result, given: _keywords(result, given["corpus"], given["count"]),
    "explain": lambda result, _: _instance(result, dict),
    "score": lambda result, _: _instance(result, Scores),
    "measure": lambda result, _: _instance(result, Measures),
    "cluster": lambda result, given: _clusters(result, given["corpus"]),
    "train": lambda result, _: result,
}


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
    # If any is NaN, both of these are.
    lowest, highest = scores.item(scores.argmin()), scores.item(scores.argmax())
    if not -np.inf < lowest <= highest < np.inf:
        raise _WrongResultError("a score that is NaN or infinite")
    if lowest < 0:
        sources = corpus.sentence_groups
        scores += sources.spread(sources.max(np.maximum(-scores, 0)))
    return scores


def _picks(result: Any, budget: BoundBudget) -> list[int]:
    picks, size = _listed(result, "sentence indices"), len(budget.corpus)
    for pick in picks:
        if not (type(pick) is int or isinstance(pick, np.integer)) or not 0 <= pick < size:
            raise _WrongResultError(f"{pick!r}, which is not the index of one of {size} sentences")
    if len(set(picks)) < len(picks):
        raise _WrongResultError("the same index twice")
    budgets, picks = budget.by_source, list(map(int, picks))
    if len(budgets) == 1:
        return _within_budget(picks, budget)
    picks_of: list[list[int]] = [[] for _ in budgets]
    for pick, source in zip(
        picks, budget.corpus.sentence_groups.numbers[picks].tolist(), strict=True
    ):
        picks_of[source].append(pick)
    return list(chain.from_iterable(map(_within_budget, picks_of, budgets)))


def _within_budget(picks: list[int], budget: BoundBudget) -> list[int]:
    """One source's picks, less those that repeat an earlier one."""
    if not budget.fits(picks, stretch=True):
        raise _WrongResultError(f"more than the budget of {budget.limit} {budget.unit}")
    if len(set(map(budget.corpus.lengths.item, picks))) == len(picks):
        return picks  # a repeat has as many words
    first_sayings: dict[bytes | str, int] = {}
    for pick in picks:
        first = first_sayings.setdefault(wording_of(budget.corpus, pick), pick)
        if first != pick:
            budget.reasons.left_out(pick, REPEATS, first)
    return list(first_sayings.values())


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
