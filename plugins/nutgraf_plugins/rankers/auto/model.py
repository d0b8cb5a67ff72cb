"""The learned part of the default ranker, and its file."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import stored
from nutgraf.arrays import Floats
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto import version_1
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals import SENTENCE_SIGNALS, TERM_SIGNALS

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
_VERSION = 2
_WORD_WEIGHTS = 3


class RankerModel(NamedTuple):
    """One network says which terms a summary would use; the other, which sentences it would."""

    words: WordTable
    term_signals: SignalList[Facts]
    terms: Network
    sentence_signals: SignalList[Facts]
    sentences: Network

    def save(self, path: Path) -> None:
        fields = {
            "words": self.words.to_fields(),
            "term_signals": self.term_signals.names,
            "terms": self.terms.to_fields(),
            "sentence_signals": self.sentence_signals.names,
            "sentences": self.sentences.to_fields(),
        }
        stored.save_file(path, "ranker", _VERSION, fields)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "RankerModel":
        def build(fields: dict[str, Any]) -> RankerModel:
            if fields["version"] == 1:
                fields = version_1.upgraded(fields)
            term_signals = TERM_SIGNALS.named(fields["term_signals"])
            sentence_signals = SENTENCE_SIGNALS.named(fields["sentence_signals"])
            return cls(
                WordTable.from_fields(fields["words"], _WORD_WEIGHTS),
                term_signals,
                Network.from_fields(fields["terms"], term_signals.rows),
                sentence_signals,
                Network.from_fields(fields["sentences"], sentence_signals.rows),
            )

        return stored.load_file(path, "ranker", _VERSION, build)


def term_chances(text: Facts, signals: SignalList[Facts], network: Network) -> Floats:
    return np.exp(np.minimum(network(signals(text, text.corpus.vocabulary_size)), 0))


@cache
def shipped_model() -> RankerModel:
    return RankerModel.load(SHIPPED_MODEL)
