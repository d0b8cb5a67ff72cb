"""The stops of the Length slider."""

from typing import Any

import numpy as np

from nutgraf import BoundBudget, Budget

_SENTENCE_COUNTS = np.array([*range(1, 21), 25, 30, 40, 50, 75, 100])
_NOUNS = {"sentences": "sentence", "words": "word", "chars": "character"}


def slider_budgets(budget: BoundBudget) -> list[Budget]:
    """Budgets in the same unit, from about 1 sentence to about 100. The user's own is one."""
    unit: Any = budget.unit
    mean_cost = (budget.costs + budget.gaps).mean()
    costs = np.minimum(_SENTENCE_COUNTS, len(budget.corpus)) * mean_cost
    limits = {max(1, int(np.ceil(cost - 1e-9))) for cost in costs}
    # With no budget the selector decides, which is not the same as asking for that many.
    if budget.given.limit is not None:
        limits.discard(int(budget.limit))
    others = [Budget(limit, unit) for limit in sorted(limits)]
    shorter = sum(limit < budget.limit for limit in limits)
    return [*others[:shorter], budget.given, *others[shorter:]]


def length_data(budget: BoundBudget) -> dict[str, Any]:
    if budget.given.limit is None:
        return {"limit": "auto", "label": "automatic"}
    limit = int(budget.limit)
    return {"limit": limit, "label": f"{limit:,} {_NOUNS[budget.unit]}{'' if limit == 1 else 's'}"}
