"""Fits the default ranker's model: a scorer for each kind of label, and a router between them."""

from collections.abc import Sequence

from nutgraf import Pipeline
from nutgraf_plugins.learning.records import Record
from nutgraf_plugins.rankers.auto.model import RankerModel
from nutgraf_plugins.rankers.auto.training import points, references
from nutgraf_plugins.rankers.auto.training.routing import fit_router


def fit_ranker(records: Sequence[Record], pipeline: Pipeline) -> RankerModel:
    with_points = [record for record in records if record.get("points")]
    others = [record for record in records if record.get("references") and not record.get("points")]
    if not with_points:
        scorer = references.fit_scorer(references.examples_of(others, pipeline))
        return RankerModel({"references": scorer}, None)
    documents = points.examples_of(with_points, pipeline)
    scorers = {"points": points.fit_scorer(documents)}
    if not others:
        return RankerModel(scorers, None)
    summarized = references.examples_of(others, pipeline)
    scorers["references"] = references.fit_scorer(summarized)
    return RankerModel(scorers, fit_router(documents, summarized))
