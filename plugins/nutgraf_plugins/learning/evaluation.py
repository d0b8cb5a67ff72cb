"""How well summaries and keywords agree with people's, with bootstrap intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Ints
from nutgraf_plugins.common.rouge import rouge_n, rouge_tokens

Spans = Sequence[Sequence[int]]

_RESAMPLES = 1000
#: Recall is of so many of a text's points, the most important ones.
MAIN_POINTS = 3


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


def holds(starts: Ints, ends: Ints, spans: Spans) -> Flags:
    """For each sentence, whether it covers at least half of one of the spans."""
    span_starts, span_ends = np.array(spans, int).reshape(-1, 2).T
    shared = np.minimum(ends[:, None], span_ends) - np.maximum(starts[:, None], span_starts)
    return np.asarray((2 * shared >= span_ends - span_starts).any(axis=1))


def point_agreement(picks: Spans, points: Sequence[Spans], fine: Spans) -> dict[str, float]:
    """`score` is the share of the main points that are stated, and `first` is for the first.

    `waste` is the share of the picks that neither state a point nor are fine.
    """
    starts, ends = np.array(picks, int).reshape(-1, 2).T
    states = np.array([holds(starts, ends, spans) for spans in points])
    stated = np.count_nonzero(states, axis=1) > 0
    useful = states.any(axis=0) | holds(starts, ends, fine)
    return {
        "score": float(stated[:MAIN_POINTS].mean()),
        "first": float(stated[0]),
        "waste": np.count_nonzero(~useful) / max(len(useful), 1),
    }


def tag_agreement(
    keywords: Sequence[str], accepted: Sequence[Sequence[str]], places: int
) -> dict[str, float]:
    """`score` is the share of the places that distinct accepted tags fill."""

    def plain(text: str) -> str:
        return "".join(text.casefold().split())

    tags = {plain(spelling): number for number, each in enumerate(accepted) for spelling in each}
    return {"score": len({tags[key] for key in map(plain, keywords) if key in tags}) / places}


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
