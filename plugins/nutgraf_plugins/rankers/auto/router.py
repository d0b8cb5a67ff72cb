"""Tells a working document, such as a README or a design, from news, stories and speech."""

from typing import Any, NamedTuple

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.layout import list_items


class Router(NamedTuple):
    """A logistic regression on which terms a text has, and on its `traits`."""

    words: WordTable
    trait_weights: Floats
    offset: float

    def __call__(self, corpus: Corpus) -> Flags:
        """For each source, whether it is like those that were labelled with their key points."""
        sources = corpus.term_groups
        by_words = sources.sum(self.words(corpus)[0]) / np.sqrt(np.maximum(sources.sizes, 1))
        return np.greater(by_words + self.trait_weights @ traits(corpus), -self.offset)

    def to_fields(self) -> dict[str, Any]:
        return {
            "words": self.words.to_fields(),
            "trait_weights": self.trait_weights.round(3).tolist(),
            "offset": round(self.offset, 3),
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Router":
        weights = np.array(fields["trait_weights"], float).reshape(2)
        return cls(WordTable.from_fields(fields["words"], 1), weights, float(fields["offset"]))


def traits(corpus: Corpus) -> Floats:
    """For each source, the roots of its shares of headings and of list items."""
    prose, sources = corpus.prose, corpus.sentence_groups
    if not prose.has_headings and "list_item" not in prose.kinds:
        return np.zeros((2, len(sources)))
    return np.sqrt(sources.mean(np.array([corpus.is_heading, list_items(corpus)])))
