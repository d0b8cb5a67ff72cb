"""The default extractor's model as a file."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from nutgraf import stored
from nutgraf_plugins.extractors.auto.cascade import Cascade, scorer_from
from nutgraf_plugins.extractors.auto.experience import Experience
from nutgraf_plugins.extractors.auto.signals.judge import JUDGE_SIGNALS
from nutgraf_plugins.extractors.auto.signals.sieve import SIEVE_SIGNALS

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
    sieve = scorer_from(fields["sieve"], SIEVE_SIGNALS)
    judge = scorer_from(fields["judge"], JUDGE_SIGNALS, inherited_rows=sieve.signals.rows)
    return Cascade(sieve, Experience.from_fields(fields["experience"]), judge)


@cache
def shipped_model() -> Model:
    return load_model(SHIPPED_MODEL)
