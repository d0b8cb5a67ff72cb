"""What the page's script knows of each ranker: scores, features, and a summary of every length."""

from typing import Any

import numpy as np

from nutgraf import Analysis, BoundBudget, Budget
from nutgraf.arrays import Floats

_LENGTHS = np.array([*range(1, 21), 25, 30, 40, 50, 75, 100])


def slider_limits(budget: BoundBudget) -> list[int]:
    """The slider's stops, in the budget's unit. The budget's own limit is one of them."""
    size = len(budget.corpus)
    costs = np.minimum(_LENGTHS, size) * (budget.costs + budget.gaps).mean()
    return sorted({int(budget.limit), *(max(1, int(np.ceil(cost - 1e-9))) for cost in costs)})


def ranking(name: str, analysis: Analysis, limits: list[int]) -> dict[str, Any]:
    """Selection is not always by score, so each length is selected by the real selector."""
    unit: Any = analysis.budget.unit
    summaries = (analysis.summary(Budget(limit, unit)) for limit in limits)
    return {
        "name": name,
        "scores": _short(analysis.scores, 6),
        "features": [
            [feature, _short(values, 3)] for feature, values in analysis.contributions().items()
        ],
        "summaries": [[sentence.index for sentence in each.sentences] for each in summaries],
    }


def _short(values: Floats, digits: int) -> list[float]:
    return [float(f"{value:.{digits}g}") for value in np.nan_to_num(values).tolist()]
