"""scikit-learn transformers. Importing this module imports scikit-learn."""

# ruff: noqa: N803 - scikit-learn passes the data as `X`

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import chain
from statistics import fmean
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from nutgraf.background import Background
from nutgraf.batch import SourceJob, anchored, prepare
from nutgraf.budget import Budget
from nutgraf.controls import Entries
from nutgraf.document import Document
from nutgraf.errors import UsageError
from nutgraf.parallel import results_by_chunk
from nutgraf.parallel.job import Job, Read
from nutgraf.parameters import Source
from nutgraf.pipeline import Pipeline
from nutgraf.results import Keyword, Summary
from nutgraf.text.lexicon import fold

__all__ = ["KeywordExtractor", "Summarizer"]

#: Takes the pipeline, the options of its method, and a cell with the answer that it should get.
_Judge = Callable[[Pipeline, dict[str, Any], Any], float]


@dataclass(eq=False, repr=False, kw_only=True)
class _TextTransformer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """Turns each text of a column, or of each column of a table, into a shorter one."""

    #: The method of `Pipeline` that does the work.
    _method: ClassVar[str]

    known: Source | None = None
    tokenizer: Any = None
    plugins: Sequence[Any] = ()
    include: Sequence[str] = ()
    language: str | None = None
    format: str | None = None
    background: Background | str | os.PathLike[str] | None = None
    n_jobs: int | None = None

    def fit(self, X: Any, y: Any = None) -> Self:
        """Count the collection's words into `background_`, unless `background` was given."""
        cells = self._cells(X, reset=True)
        pipeline, _ = prepare(self._method, self._options())
        corpora = (pipeline.tokenize(cell) for cell in cells.flat if cell)
        self.background_ = pipeline.background or Background.count(corpora)
        return self

    def transform(self, X: Any) -> NDArray[Any]:
        """An array of the same shape. A missing value counts as an empty text."""
        cells = self._fitted_cells(X)
        results = self._map(SourceJob(self._method, *self._prepared()), map(anchored, cells.flat))
        return np.fromiter(map(self._cell_of, results), object).reshape(cells.shape)

    def fit_transform(self, X: Any, y: Any = None) -> NDArray[Any]:
        """Both steps read the texts, which an iterator would give only once."""
        texts = list(X) if isinstance(X, Iterator) else X
        return self.fit(texts).transform(texts)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "background_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = []
        return tags

    @abstractmethod
    def _cell_of(self, result: Any) -> Any: ...

    def _options(self) -> dict[str, Any]:
        own = ("n_jobs", "separator")
        options = {name: it for name, it in self.get_params(deep=False).items() if name not in own}
        for name, value in options.items():
            if isinstance(value, Iterator):
                raise UsageError(f"{name} is read more than once, so give a list, not an iterator")
        return options

    def _prepared(self) -> tuple[Pipeline, dict[str, Any]]:
        return prepare(self._method, {**self._options(), "background": self.background_})

    def _map(self, job: Job[Any, Any], items: Iterable[Any]) -> Iterable[Any]:
        return chain.from_iterable(results_by_chunk(job, items, self.n_jobs, never_waits=True))

    def _mean(self, judge: _Judge, texts: Any, y: Any) -> float:
        cells = self._fitted_cells(texts).ravel()
        answers = [None] * len(cells) if y is None else list(y)
        if len(answers) != len(cells) or not answers:
            raise UsageError(f"score got {len(cells)} texts and {len(answers)} answers")
        return fmean(
            self._map(_JudgingJob(judge, *self._prepared()), zip(cells, answers, strict=True))
        )

    def _fitted_cells(self, texts: Any) -> NDArray[Any]:
        check_is_fitted(self)
        return self._cells(texts, reset=False)

    def _cells(self, texts: Any, reset: bool) -> NDArray[Any]:
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise UsageError("give a list or a column of texts, not one text")
        is_table = len(getattr(texts, "shape", ())) == 2
        cells = np.array(texts, object) if is_table else np.fromiter(texts, object)
        # A single column's name is noted for the output, but the next may have any name.
        if reset or is_table:
            table = texts if is_table else getattr(texts, "to_frame", lambda: cells[:, None])()
            validate_data(self, table, reset=reset, skip_check_array=True)
        for place, cell in np.ndenumerate(cells):
            if _is_missing(cell):
                cells[place] = ""
            elif not isinstance(cell, str | bytes | os.PathLike | Document | list | tuple):
                raise UsageError(f"row {place[0]} holds a {type(cell).__name__}, not a text")
        return cells


def _is_missing(cell: Any) -> bool:
    """None, NaN, or pandas's NA, which is known by name so that pandas need not be installed."""
    return (
        cell is None
        or type(cell).__name__ == "NAType"
        or (isinstance(cell, float) and cell != cell)
    )


@dataclass(eq=False, repr=False)
class Summarizer(_TextTransformer):
    """Replaces each text by its summary's text. The options are those of `nutgraf.summarize`."""

    _method = "summarize"

    sentences: int | None = None
    _: KW_ONLY
    words: int | None = None
    chars: int | None = None
    ratio: float | None = None
    budget: Budget | None = None
    query: str | None = None
    similarity: Any = None
    ranker: Any = None
    focuser: Any = None
    selector: Any = None

    def score(self, X: Any, y: Any = None) -> float:
        """The mean of ROUGE-1, -2 and -L against the references in `y`; without them, coverage."""
        return self._mean(_judge_summary, X, y)

    def _cell_of(self, result: Summary) -> str:
        return result.text


@dataclass(eq=False, repr=False)
class KeywordExtractor(_TextTransformer):
    """Replaces each text by its keywords: joined by `separator`, or as a list if that is None."""

    _method = "keywords"

    count: int = 10
    _: KW_ONLY
    ignore: Entries | None = None
    vocabulary: Entries | None = None
    max_words: int | None = None
    parts_of_speech: Sequence[str] | None = None
    separator: str | None = "; "
    extractor: Any = None

    def score(self, X: Any, y: Iterable[Sequence[str]]) -> float:
        """The mean F1 against the lists of keywords in `y`, whatever their case."""
        return self._mean(_judge_keywords, X, y)

    def _cell_of(self, result: list[Keyword]) -> list[str] | str:
        texts = [keyword.text for keyword in result]
        return texts if self.separator is None else self.separator.join(texts)


@dataclass(frozen=True)
class _JudgingJob(Job[Any, float]):
    judge: _Judge
    pipeline: Pipeline
    options: dict[str, Any]

    def read(self, item: Any) -> Read:
        return Read([])  # the judge reads it

    def finish(self, item: Any, read: Read, answer: None) -> float:
        return self.judge(self.pipeline, self.options, item)


def _judge_summary(pipeline: Pipeline, options: dict[str, Any], example: Any) -> float:
    corpus, references = pipeline.tokenize(example[0]), example[1]
    scores = pipeline.score(pipeline.summarize(corpus, **options), corpus, references=references)
    if references is None:
        return scores.coverage
    return fmean(each or 0.0 for each in (scores.rouge1, scores.rouge2, scores.rougeL))


def _judge_keywords(pipeline: Pipeline, options: dict[str, Any], example: Any) -> float:
    source, answers = example
    if isinstance(answers, str) or not isinstance(answers, Iterable):
        raise UsageError("score needs a list of keywords for each text")
    found = set(fold([each.text for each in pipeline.keywords(source, **options)]))
    wanted = set(fold(list(answers)))
    return 2 * len(found & wanted) / max(len(found) + len(wanted), 1)
