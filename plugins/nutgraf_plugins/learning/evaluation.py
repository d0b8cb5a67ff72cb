"""How well summaries and keywords agree with people's, with bootstrap intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nutgraf_plugins.common.rouge import rouge_n, rouge_tokens

_RESAMPLES = 1000


class Estimate(NamedTuple):
    """A mean, and its 95% interval."""

    mean: float
    low: float
    high: float


def estimate(values: Sequence[float]) -> Estimate:
    """By the percentile bootstrap, with a fixed seed."""
    random, array = np.random.default_rng(0), np.array(values)
    means = [random.choice(array, len(array)).mean() for _ in range(_RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    return Estimate(float(array.mean()), low, high)


def summary_agreement(summary: str, references: Sequence[str]) -> dict[str, float]:
    """ROUGE-1 and ROUGE-2 F1, each against its best reference; `score` is their mean."""
    ours, theirs = rouge_tokens(summary), [rouge_tokens(text) for text in references]
    first, second = (max(rouge_n(ours, each, n) for each in theirs) for n in (1, 2))
    return {"score": (first + second) / 2, "rouge1": first, "rouge2": second}


def keyword_key(phrase: str) -> tuple[str, ...]:
    """Equal for phrases that match exactly once stemmed."""
    return tuple(rouge_tokens(phrase))


def keyword_agreement(keywords: Sequence[str], wanted: Sequence[str]) -> dict[str, float]:
    """`score` is F1. Every wanted phrase counts, whether or not the text holds it."""
    theirs = set(map(keyword_key, wanted))
    hits = len(theirs.intersection(map(keyword_key, keywords)))
    return {
        "score": 2 * hits / (len(keywords) + len(theirs)),
        "precision": hits / max(len(keywords), 1),
        "recall": hits / len(theirs),
    }
