"""Every hook. An implementation takes only the arguments that it needs.

One plugin provides each hook, and must return a result: None is an error. Any number of
wrappers, `@nutgraf.hookimpl(wrapper=True)`, may adjust that result. Every hook of a pipeline can
also take `pipeline`, the `Pipeline` that is calling, through which it can run other plugins.

`request` is the query as a list of words. It is faster to take that in place of `query`, since the
query is made into a corpus only for a hook that takes `query`.

In a batch, a plugin whose `takes_chunks` is true may get a corpus of many sources at once.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterable, Sequence
    from pathlib import Path

    from nutgraf.analysis import Analysis
    from nutgraf.arrays import Floats
    from nutgraf.budget import BoundBudget
    from nutgraf.controls import KeywordControls
    from nutgraf.corpus import Corpus
    from nutgraf.document import Document
    from nutgraf.pipeline import Pipeline
    from nutgraf.plugin.ranking import Ranking
    from nutgraf.results import Cluster, Keyword, Measures, Scores, Statement, Summary
    from nutgraf.similarity import Similarity
    from nutgraf.text.prose import Prose
    from nutgraf.text.requests import Request

hookimpl = pluggy.HookimplMarker("nutgraf")
_hookspec = pluggy.HookspecMarker("nutgraf")(firstresult=True)


@_hookspec
def read(
    source: str, data: bytes, content: str | bytes, path: Path | None, pipeline: Pipeline
) -> Document:
    """Find the prose in a source.

    A reader of a text format takes `source`, and its document keeps that source unchanged. A
    reader of a binary format takes `data` instead, and makes a source of the text it extracts.
    One that decodes for itself, as for e-mail, takes `content`: the str or bytes as they came.
    """
    raise NotImplementedError


@_hookspec
def tokenize(
    documents: Sequence[Document], language: str | None, prose: Prose | None, pipeline: Pipeline
) -> Corpus:
    """Split documents into sentences and terms, usually through `Corpus.build`.

    `language` is None when the user named none. `prose` is that of the documents, if the core
    has already made it.
    """
    raise NotImplementedError


@_hookspec
def detect_languages(texts: Sequence[str], pipeline: Pipeline) -> Sequence[str]:
    """Optional, for a tokenizer that takes chunks: the language it would find in each prose text.

    The core then makes a chunk for each language.
    """
    raise NotImplementedError


@_hookspec
def similarity(corpus: Corpus, pipeline: Pipeline) -> Similarity | Any:
    """How alike each two sentences are: a `Similarity`, or a dense or sparse n×n matrix.

    It is symmetric and not negative, and is asked for only if a later stage uses it.
    """
    raise NotImplementedError


@_hookspec
def rank(
    corpus: Corpus,
    similarity: Similarity,
    query: Corpus | None,
    request: Request | None,
    known: Corpus | None,
    budget: BoundBudget,
    pipeline: Pipeline,
) -> Sequence[float] | Floats:
    """One finite score for each sentence; higher is better. The corpus is never empty.

    If any is negative, all are raised until the lowest is 0. A ranker that takes `query` or
    `known` must apply it to its scores. For any other ranker, `focus` applies them afterwards.
    """
    raise NotImplementedError


@_hookspec
def focus(
    corpus: Corpus,
    scores: Floats,
    ranking: Ranking,
    query: Corpus | None,
    request: Request | None,
    known: Corpus | None,
    pipeline: Pipeline,
) -> Sequence[float] | Floats:
    """Turn a ranker's scores towards `query` and away from `known`, before any wrapper of `rank`.

    Each is None unless the user gave it and the ranker does not take it. With a query, a score of
    0 means irrelevant, and all zeros give an empty summary. A focuser that takes `ranking` and
    not `scores` has the ranker run only if it reads `ranking.scores`.
    """
    raise NotImplementedError


@_hookspec
def select(
    corpus: Corpus,
    similarity: Similarity,
    query: Corpus | None,
    request: Request | None,
    known: Corpus | None,
    budget: BoundBudget,
    scores: Floats,
    pipeline: Pipeline,
) -> Iterable[int]:
    """The indices of the summary's sentences, in any order, within the budget.

    `scores` has nothing negative. A sentence that repeats an earlier pick is dropped.
    `budget.reasons` is where to say why a sentence was taken or left out against its score.
    """
    raise NotImplementedError


@_hookspec
def rewrite(
    summary: Summary, analysis: Analysis, budget: BoundBudget, pipeline: Pipeline
) -> Iterable[Statement]:
    """The statements that are shown in place of the extract, which is never empty.

    Each rests on at least one sentence of the source, and together they keep to the budget.
    `analysis.extract(Budget(...))` gives a longer extract to work from.
    """
    raise NotImplementedError


@_hookspec
def extract_keywords(
    corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls, pipeline: Pipeline
) -> Iterable[Keyword]:
    """At most `count` keywords, best first. For any without spans, the core finds them.

    The core drops what `controls` forbid, and then calls again with a larger `count`.
    """
    raise NotImplementedError


@_hookspec
def explain(corpus: Corpus, pipeline: Pipeline) -> dict[str, Floats]:
    """Optional, for a ranker: what each of its features adds to each sentence's score."""
    raise NotImplementedError


@_hookspec
def score(
    summary: Corpus,
    corpus: Corpus,
    references: Sequence[Corpus],
    known: Corpus | None,
    pipeline: Pipeline,
) -> Scores:
    """Judge a summary of `corpus`. `references` may be empty."""
    raise NotImplementedError


@_hookspec
def measure(corpus: Corpus, pipeline: Pipeline) -> Measures:
    """Say how much information a text holds."""
    raise NotImplementedError


@_hookspec
def cluster(corpus: Corpus, threshold: float | None, pipeline: Pipeline) -> Iterable[Cluster]:
    """Group the documents of `corpus` by topic. Each belongs to exactly one cluster."""
    raise NotImplementedError


@_hookspec
def train(examples: Sequence[dict[str, Any]], output: Path, pipeline: Pipeline) -> Path:
    """Optional, for a ranker or extractor: fit a model on labelled records, and save it.

    Returns the path of the file, which the plugin's `model` option then takes.
    """
    raise NotImplementedError


@_hookspec
def add_arguments(parser: ArgumentParser) -> ArgumentParser:
    """Optional, for a command: declare its options on `parser`, and return that."""
    raise NotImplementedError


@_hookspec
def run_command(arguments: Namespace) -> int:
    """Run `nutgraf NAME`, where NAME is the entry point's name, and return its exit status."""
    raise NotImplementedError
