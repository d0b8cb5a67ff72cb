"""The learned part of the default ranker, and its file."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import stored
from nutgraf.arrays import Floats
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.signals import (
    SENTENCE_SIGNALS,
    TERM_SIGNALS,
    WORD_WEIGHTS,
    Signals,
)

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
# A change to what any signal means needs a new version, and a way to read the old.
_VERSION = 1


class RankerModel(NamedTuple):
    """One network says which terms a summary would use; the other, which sentences it would."""

    words: WordTable
    terms: Network
    sentences: Network

    def save(self, path: Path) -> None:
        fields = {name: part.to_fields() for name, part in self._asdict().items()}
        stored.save_file(path, "ranker", _VERSION, fields)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "RankerModel":
        def build(fields: dict[str, Any]) -> RankerModel:
            return cls(
                WordTable.from_fields(fields["words"], WORD_WEIGHTS),
                Network.from_fields(fields["terms"], TERM_SIGNALS),
                Network.from_fields(fields["sentences"], SENTENCE_SIGNALS),
            )

        return stored.load_file(path, "ranker", _VERSION, build)


def sentence_inputs(signals: Signals, terms: Network) -> Floats:
    return signals.of_sentences(np.exp(np.minimum(terms(signals.of_terms()), 0)))


@cache
def shipped_model() -> RankerModel:
    return RankerModel.load(SHIPPED_MODEL)
