"""Joins what a cross-encoder says of a sentence to what the default focuser says.

A cross-encoder is trained to find passages on a question's subject, which all the sentences of one
text may be. Its last layer also knows whether a sentence gives the answer, and a fitted *head*
reads that from it.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import stored
from nutgraf.arrays import Floats
from nutgraf_plugins.embeddings.cross_encoder import CrossEncoder, Readings

SHIPPED_HEAD = Path(__file__).with_name("head.json.gz")
_KIND, _VERSION = "rerank-head", 1

#: Stands in for the default focuser's 0.
_UNLIKELY = 0.003


def inputs_of(by_words: Floats, readings: Readings) -> Floats:
    """A line for each sentence: its relevance by words as a logarithm, its logits and vectors."""
    return np.column_stack([np.log(np.maximum(by_words, _UNLIKELY)), *readings])


class Head(NamedTuple):
    #: That of the cross-encoder that it was fitted on.
    checksum: str
    #: For the first so many inputs.
    weights: Floats

    def scores(self, by_words: Floats, readings: Readings) -> Floats:
        """The logarithm of each sentence's chance of being the answer, but for a constant."""
        return inputs_of(by_words, readings)[:, : len(self.weights)] @ self.weights

    def save(self, path: Path) -> None:
        fields = {"checksum": self.checksum, "weights": self.weights.round(4).tolist()}
        stored.save_file(path, _KIND, _VERSION, fields)

    @classmethod
    def load(cls, path: Path) -> "Head":
        def build(fields: dict[str, Any]) -> Head:
            return cls(fields["checksum"], np.array(fields["weights"], float))

        return stored.load_file(path, _KIND, _VERSION, build)


#: Another model's vectors mean other things, so only its logits count.
_FOR_ANY_MODEL = Head("", np.array([0.64, 0.05, 0.2]))


def head_for(encoder: CrossEncoder) -> Head:
    return _shipped_head() if encoder.checksum == _shipped_head().checksum else _FOR_ANY_MODEL


@cache
def _shipped_head() -> Head:
    return Head.load(SHIPPED_HEAD)
