"""Joins what a cross-encoder says of a sentence to what the default focuser sees in it.

A cross-encoder is trained to find passages on a question's subject, which all the sentences of one
text may be. Its last layer also knows whether a sentence gives the answer, and a fitted *head*
reads that from it. The default's signals add what a cross-encoder cannot see, such as a
sentence's place in the text.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import stored
from nutgraf.arrays import Floats
from nutgraf_plugins.embeddings.cross_encoder import CrossEncoder
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals import SIGNALS
from nutgraf_plugins.focusers.rerank.finalists import Finalists
from nutgraf_plugins.learning.signals import SignalList

SHIPPED_HEAD = Path(__file__).with_name("head.json.gz")
_KIND, _VERSION = "rerank-head", 1


def inputs_of(finalists: Finalists, signals: SignalList[Match]) -> Floats:
    """A line for each finalist: the default's log chance, the logits, the signals, the vectors."""
    match = finalists.match
    seen = signals(match, match.size)[:, finalists.places]
    return np.vstack([finalists.log_chances, finalists.logits, seen, finalists.vectors]).T


class Head(NamedTuple):
    """It is linear: a network did no better, and far worse on kinds of text that it had not met."""

    #: That of the cross-encoder that it was fitted on.
    checksum: str
    signals: SignalList[Match]
    #: For the first so many inputs.
    weights: Floats

    def scores(self, finalists: Finalists) -> Floats:
        """The logarithm of each one's chance of being the answer, but for a constant."""
        return inputs_of(finalists, self.signals)[:, : len(self.weights)] @ self.weights

    def save(self, path: Path) -> None:
        fields = {
            "checksum": self.checksum,
            "signals": self.signals.names,
            "weights": self.weights.round(4).tolist(),
        }
        stored.save_file(path, _KIND, _VERSION, fields)

    @classmethod
    def load(cls, path: Path) -> "Head":
        def build(fields: dict[str, Any]) -> Head:
            signals = SIGNALS.named(fields["signals"])
            return cls(fields["checksum"], signals, np.array(fields["weights"], float))

        return stored.load_file(path, _KIND, _VERSION, build)


#: Another model's vectors mean other things, so only its logits count.
_FOR_ANY_MODEL = Head("", SIGNALS.named([]), np.array([0.64, 0.05, 0.2]))


def head_for(encoder: CrossEncoder) -> Head:
    return _shipped_head() if encoder.checksum == _shipped_head().checksum else _FOR_ANY_MODEL


@cache
def _shipped_head() -> Head:
    return Head.load(SHIPPED_HEAD)
