"""The default scorer."""

import math
from collections.abc import Sequence

import numpy as np

import nutgraf
from nutgraf import Corpus, Scores
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.analysis.readability import readability
from nutgraf_plugins.common.importance import Terms, knowledge, log_target
from nutgraf_plugins.common.rouge import rouge_l, rouge_lines, rouge_n, rouge_tokens
from nutgraf_plugins.common.weights import distribution, entropy


class SummaryScorer:
    """Coverage, repetition, readability and the importance model; with references, ROUGE too."""

    @nutgraf.hookimpl
    def score(
        self, summary: Corpus, corpus: Corpus, references: Sequence[Corpus], known: Corpus | None
    ) -> Scores:
        terms = Terms(corpus, known, summary)
        source, said = terms.counts(corpus), terms.counts(summary)
        familiar = knowledge(terms, np.arange(len(source)), known, corpus.given_background, 1.0)
        repetition = _repetition(summary.with_headings)
        return Scores(
            coverage=float(divide(source[said > 0].sum(), source.sum())),
            repetition=repetition,
            readability=readability(summary.with_headings, corpus) * (1 - repetition),
            **_importance(said, source, familiar),
            **(_rouge(summary, references) if references else {}),
        )


def _repetition(summary: Corpus) -> float:
    """The share of pairs of successive content words that were said before."""
    content = ~summary.stop
    terms, sentences = summary.terms[content], summary.token_sentences[content]
    # A sentence's first word pairs with nothing, so that a sentence of one word counts too.
    before = np.where(np.diff(sentences, prepend=-1), -1, np.roll(terms, 1))
    pairs = before * len(summary.vocabulary) + terms
    return float(divide(len(pairs) - len(np.unique(pairs)), len(pairs)))


def _importance(said: Floats, source: Floats, known: Floats) -> dict[str, float]:
    summary, spread = distribution(said), entropy(distribution(said))
    used = summary > 0
    relevance = importance = -math.inf
    if used.any() and source.any():
        # An extract needs no smoothing; a summary in other words does.
        source = distribution(source if source[used].all() else source + 1)
        relevance = float(summary[used] @ np.log(source[used]))
        importance = min(spread + float(summary[used] @ log_target(source, known, 1, 1)[used]), 0.0)
    return {
        "entropy": spread,
        "redundancy": max(0.0, math.log(len(said) or 1) - spread),
        "relevance": relevance,
        "informativeness": float(summary @ np.log(1 / known)),
        "kl": max(0.0, -relevance - spread),
        "importance": importance,
    }


def _rouge(summary: Corpus, references: Sequence[Corpus]) -> dict[str, float]:
    """Each measure against the reference that suits it best."""
    ours, theirs = _as_given(summary), [_as_given(reference) for reference in references]
    tokens, lines = rouge_tokens(ours), rouge_lines(ours)
    return {
        "rouge1": max(rouge_n(tokens, rouge_tokens(text), 1) for text in theirs),
        "rouge2": max(rouge_n(tokens, rouge_tokens(text), 2) for text in theirs),
        "rougeL": max(rouge_l(lines, rouge_lines(text)) for text in theirs),
    }


def _as_given(text: Corpus) -> str:
    """Plain text whole and with its own lines, as rouge-score would see it; else only the prose."""
    if any(each.path and nutgraf.format_of(each.path) != "text" for each in text.documents):
        return text.prose.text
    return "\n".join(document.source for document in text.documents)
