"""A ranker made of other rankers."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from nutgraf.arrays import Floats, divide
from nutgraf.budget import BoundBudget
from nutgraf.corpus import Corpus
from nutgraf.errors import UsageError
from nutgraf.pipeline import Pipeline
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.plugin.wiring import Plugin


class Blend:
    """The weighted mean of several rankers' scores, each first scaled to 0..1.

    `Blend({"lexrank": 2, "lead": 1})`. A ranker is a name, perhaps with options, or an instance;
    pairs will do in place of a dictionary.
    """

    def __init__(self, weights: Mapping[Any, float] | Iterable[tuple[Any, float]]) -> None:
        try:
            pairs = weights.items() if isinstance(weights, Mapping) else weights
            self.weights = [(ranker, weight) for ranker, weight in pairs]
        except (TypeError, ValueError):
            raise UsageError('Blend takes rankers and weights, as in {"lexrank": 2}') from None
        for ranker, weight in self.weights:
            if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
                raise UsageError(f"Blend: a weight is a number, at least 0, not {weight!r}")
            Plugin(ranker, "rank")  # a wrong name fails here, not at the first text
        if not any(weight for _, weight in self.weights):
            raise UsageError("Blend needs a ranker with a weight above 0")
        self._wired: tuple[Pipeline | None, list[Pipeline]] = None, []

    def __reduce__(self) -> tuple[Any, ...]:
        return Blend, (self.weights,)

    def __repr__(self) -> str:
        return f"Blend({self.weights!r})"

    @hookimpl
    def rank(
        self,
        corpus: Corpus,
        query: Corpus | None,
        known: Corpus | None,
        budget: BoundBudget,
        pipeline: Pipeline,
    ) -> Floats:
        total = np.zeros(len(corpus))
        for part, (_, weight) in zip(self._parts(pipeline), self.weights, strict=True):
            if weight:
                scores = part.analyze(corpus, query=query, known=known, budget=budget.given).scores
                # Scores that differ only by rounding are equal, and must not be stretched apart.
                spread = np.ptp(scores) if np.ptp(scores) > 1e-8 * scores.max() else 0
                if query is not None and not spread:  # all zeros would say that nothing matches
                    total += weight * scores.any()
                total += weight * divide(scores - scores.min(), spread)
        return total / sum(weight for _, weight in self.weights)

    def _parts(self, pipeline: Pipeline) -> list[Pipeline]:
        """A pipeline for each ranker. Wrappers of `rank` are left out: they see the blend."""
        owner, parts = self._wired
        if owner is not pipeline:
            plugins = pipeline._wiring.plugins_without("rank")
            parts = [
                pipeline.replace(ranker=ranker, selector=None, plugins=plugins, background=None)
                for ranker, _ in self.weights
            ]
            self._wired = pipeline, parts
        return parts


class BlendByName(Blend):
    """A mix of other rankers. It is their weighted mean: `blend:lexrank=2,lead=1` if bare."""

    def __init__(self, **weights: float) -> None:
        super().__init__(weights or {"lexrank": 2, "lead": 1})
