"""The learned part of the default ranker, and its file."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import stored
from nutgraf.arrays import Flags
from nutgraf_plugins.rankers.auto import version_1
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.router import Router
from nutgraf_plugins.rankers.auto.scorer import Scorer

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
_VERSION = 2


class RankerModel(NamedTuple):
    """A scorer for each kind of label in its training: "points", "references", or both.

    With both, the router gives each text to the one that was fitted on its like.
    """

    scorers: Mapping[str, Scorer]
    router: Router | None

    def scorers_for(self, text: Facts) -> Iterator[tuple[Scorer, Flags]]:
        """Each scorer that some source needs, with the rows that are its to score."""
        if self.router is None:
            yield next(iter(self.scorers.values())), np.ones(text.size, bool)
            return
        by_points = text.sources.spread(self.router(text))
        for name, rows in ("points", by_points), ("references", ~by_points):
            if np.count_nonzero(rows):
                yield self.scorers[name], rows

    def save(self, path: Path) -> None:
        fields = {"scorers": {name: each.to_fields() for name, each in self.scorers.items()}}
        if self.router is not None:
            fields["router"] = self.router.to_fields()
        stored.save_file(path, "ranker", _VERSION, fields)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "RankerModel":
        def build(fields: dict[str, Any]) -> RankerModel:
            if fields["version"] == 1:
                fields = version_1.upgraded(fields)
            router = Router.from_fields(fields["router"]) if "router" in fields else None
            names = ["points", "references"] if router else [next(iter(fields["scorers"]), "")]
            return cls(
                {name: Scorer.from_fields(fields["scorers"][name]) for name in names}, router
            )

        return stored.load_file(path, "ranker", _VERSION, build)


@cache
def shipped_model() -> RankerModel:
    return RankerModel.load(SHIPPED_MODEL)
