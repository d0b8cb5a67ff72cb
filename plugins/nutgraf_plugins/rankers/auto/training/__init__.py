"""Fits the default ranker's model: its scorers, and a router between them."""

from collections import defaultdict
from collections.abc import Sequence

from nutgraf import NutgrafError, Pipeline
from nutgraf_plugins.learning.records import Record
from nutgraf_plugins.rankers.auto.model import POINTS, REFERENCES, RankerModel
from nutgraf_plugins.rankers.auto.training import points, references
from nutgraf_plugins.rankers.auto.training.routing import fit_router


def fit_ranker(records: Sequence[Record], pipeline: Pipeline) -> RankerModel:
    """Each `genre` of records with points gets a scorer, which also learns from those of none."""
    with_points = defaultdict[str, list[Record]](list)
    for record in records:
        if record.get("points"):
            with_points[record.get("genre", POINTS)].append(record)
    if REFERENCES in with_points:
        raise NutgrafError(f'a genre cannot be called "{REFERENCES}"')
    examples = {name: points.examples_of(own, pipeline) for name, own in with_points.items()}
    general = examples.get(POINTS, [])
    scorers = {
        name: points.fit_scorer(own if name == POINTS else general + own)
        for name, own in examples.items()
    }
    others = [record for record in records if record.get("references") and not record.get("points")]
    if others or not scorers:
        examples[REFERENCES] = references.examples_of(others, pipeline)
        scorers[REFERENCES] = references.fit_scorer(examples[REFERENCES])
    return RankerModel(scorers, fit_router(examples) if len(scorers) > 1 else None)
