"""What the page knows of each ranker: scores, features, and a summary of every length."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from nutgraf import Analysis, Budget, Reason, Summary, count_words
from nutgraf.arrays import Floats, Ints

#: So many sentences below the lowest pick keep their reasons. For the rest, their place says all.
_RUNNERS_UP = 3


def ranker_data(name: str, analysis: Analysis, budgets: Sequence[Budget]) -> dict[str, Any]:
    """Selection is not always by score, so each length is selected by the real selector."""
    scores = analysis.scores
    places = _places(scores)
    order = places.argsort(kind="stable")
    return {
        "name": name,
        "scores": _rounded(scores),
        "places": places.tolist(),
        "features": _features(analysis),
        "summaries": [_summary_data(*analysis.explain(budget), order) for budget in budgets],
    }


def _places(scores: Floats) -> Ints:
    """From 1. Scores that differ by a rounding error share a place, as they do for a selector."""
    falling = np.sort(-scores)
    return falling.searchsorted(-scores - 1e-12 * scores.max()) + 1


def _summary_data(summary: Summary, reasons: Mapping[int, Reason], order: Ints) -> dict[str, Any]:
    picks, text = [sentence.index for sentence in summary], summary.text
    lowest = np.isin(order, picks, kind="table").nonzero()[0].max() if picks else -1
    return {
        "picks": picks,
        "separators": list(_separators(summary, text)),
        "words": count_words(text),
        "whyEmpty": summary.reason,
        "reasons": _runs(reasons, order[: lowest + 1 + _RUNNERS_UP].tolist()),
    }


def _separators(summary: Summary, text: str) -> Iterator[str]:
    """What stands between each two sentences in the text, so that the page can put it together."""
    end = 0
    for sentence, following in pairwise(summary):
        end += len(sentence.text)
        start, end = end, text.index(following.text, end)
        yield text[start:end]


def _runs(reasons: Mapping[int, Reason], order: list[int]) -> list[dict[str, Any]]:
    """Neighbours in the order of scores often share a reason, which keeps a book's page small."""
    runs, start = [], 0
    for reason, rows in groupby(order, reasons.get):
        end = start + len(list(rows))
        if reason:
            runs.append({"from": start, "to": end, **reason._asdict()})
        start = end
    return runs


def _features(analysis: Analysis) -> list[dict[str, Any]]:
    """No features if a query, known text or wrapper has made the scores other than their sum."""
    features = {name: np.nan_to_num(values) for name, values in analysis.contributions().items()}
    # A ranker's scores are all raised if one is negative.
    unexplained = analysis.scores - sum(features.values())
    if np.ptp(unexplained) > 1e-4 * analysis.scores.max():
        return []
    return [
        {"name": name.replace("_", " "), "values": _rounded(values), "mean": float(values.mean())}
        for name, values in features.items()
        if values.any()
    ]


def _rounded(values: Floats) -> list[float]:
    return [float(f"{value:.3g}") for value in values.tolist()]
