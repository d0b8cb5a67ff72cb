"""The default extractor's model as a file."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from nutgraf import stored
from nutgraf_plugins.extractors.auto.cascade import Cascade, Scorer
from nutgraf_plugins.extractors.auto.experience import Experience

if TYPE_CHECKING:
    from nutgraf_plugins.extractors.auto.version_1 import FirstModel

Model: TypeAlias = "Cascade | FirstModel"

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
# The word tables are keyed by stems and by the tagger's classes, so neither of those may change.
_VERSION = 2


def save_model(path: Path, model: Cascade) -> None:
    fields = {name: part.to_fields() for name, part in model._asdict().items()}
    stored.save_file(path, "extractor", _VERSION, fields)


def load_model(path: str | os.PathLike[str]) -> Model:
    return stored.load_file(path, "extractor", _VERSION, _from_fields)


def _from_fields(fields: dict[str, Any]) -> Model:
    if fields["version"] == 1:
        from nutgraf_plugins.extractors.auto.version_1 import FirstModel

        return FirstModel.from_fields(fields)
    sieve, judge = Scorer.from_fields(fields["sieve"]), Scorer.from_fields(fields["judge"])
    return Cascade(sieve, Experience.from_fields(fields["experience"]), judge)


@cache
def shipped_model() -> Model:
    return load_model(SHIPPED_MODEL)
