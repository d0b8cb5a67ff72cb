"""What fitting a ranker and fitting an extractor have in common."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from nutgraf import NutgrafError
from nutgraf.arrays import Flags, Floats

_Example = TypeVar("_Example")
_Fitted = TypeVar("_Fitted")

_FOLDS = 4


def require_enough(examples: Sequence[object], what: str) -> None:
    if len(examples) < _FOLDS:
        raise NutgrafError(f"training needs at least {_FOLDS} {what}; there are {len(examples)}")


def balance(sets: Sequence[str]) -> Floats:
    """Weights, 1 on average, under which a large set counts little more than a small one."""
    sizes = Counter(sets)
    weights = np.array([sizes[name] ** -0.75 for name in sets])
    return weights / weights.mean()


def held_out(
    examples: Sequence[_Example],
    fit: Callable[[Sequence[_Example]], _Fitted],
    families: Sequence[str] = (),
) -> list[_Fitted]:
    """For each example, what `fit` makes of other examples only, and of other families.

    A network that saw a word table's verdict on the table's own examples would trust it too much.
    """
    numbers = {family: number for number, family in enumerate(dict.fromkeys(families))}
    keys = [numbers[each] for each in families] if len(numbers) >= _FOLDS else range(len(examples))
    fitted = [
        fit([example for key, example in zip(keys, examples, strict=True) if key % _FOLDS != fold])
        for fold in range(_FOLDS)
    ]
    return [fitted[key % _FOLDS] for key in keys]


def sample_weights(always: Flags, most: int, random: np.random.Generator) -> Floats:
    """Weights that keep `always` and about `most` of the other items, and stand for them all."""
    chances = np.where(always, 1, min(1, most / max(len(always), 1)))
    return (random.random(len(always)) < chances) / chances
