"""The learned part of the default ranker, and its file."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from nutgraf import Corpus, stored
from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto import version_1
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.router import Router
from nutgraf_plugins.rankers.auto.scorer import Scorer

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
#: The scorer that is fitted on reference summaries. All others are fitted on key points.
REFERENCES = "references"
POINTS = "points"
_VERSION = 2
#: Ranking and selecting both ask how a corpus was routed.
_ROUTES = WeakKeyDictionary[Corpus, tuple[Router, list[str]]]()


class RankerModel(NamedTuple):
    """Named scorers. With several, the router gives each text to the one fitted on its like."""

    scorers: Mapping[str, Scorer]
    router: Router | None

    def __call__(self, text: Facts) -> Floats:
        """A score for each row."""
        names = self.scorers_for(text.corpus)
        commonest = max(self.scorers, key=names.count)
        scores = self.scorers[commonest](text)
        # In a chunk, the few sources that need another scorer are read again, without the rest.
        for name in set(names) - {commonest}:
            rows = text.sources.spread(np.array(names) == name)
            if text.corpus.content_lengths[rows].any():
                scores[rows] = self.scorers[name](Facts(text.corpus.subset(rows)))
        return scores

    def scorers_for(self, corpus: Corpus) -> list[str]:
        """The name of each source's scorer. The corpus must have its headings."""
        if self.router is None:
            return list(self.scorers) * len(corpus.sentence_groups)
        router, names = _ROUTES.get(corpus, (None, []))
        if router is not self.router:
            names = self.router(corpus)
            _ROUTES[corpus] = self.router, names
        return names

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
            names = router.names if router else [next(iter(fields["scorers"]), "")]
            return cls(
                {name: Scorer.from_fields(fields["scorers"][name]) for name in names}, router
            )

        return stored.load_file(path, "ranker", _VERSION, build)


@cache
def shipped_model() -> RankerModel:
    return RankerModel.load(SHIPPED_MODEL)
