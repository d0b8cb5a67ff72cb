"""Tells which scorer was fitted on texts like this one: a design, a brief note, or news."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.layout import list_items

_TRAITS = 3
#: A text is wholly short up to the first number of rows, and not at all from the second.
_SHORT = 14, 26


class Router(NamedTuple):
    """A logistic regression on which terms a text has, and on its `traits`.

    Its weights have a row for each of the scorers' `names`.
    """

    names: Sequence[str]
    words: WordTable
    trait_weights: Floats
    offsets: Floats

    def __call__(self, corpus: Corpus) -> list[str]:
        """The name of each source's scorer."""
        sources = corpus.term_groups
        by_words = sources.sum(self.words(corpus)) / np.sqrt(np.maximum(sources.sizes, 1))
        odds = by_words + self.trait_weights @ traits(corpus) + self.offsets[:, None]
        return [self.names[best] for best in odds.argmax(axis=0).tolist()]

    def to_fields(self) -> dict[str, Any]:
        return {
            "names": list(self.names),
            "words": self.words.to_fields(),
            "trait_weights": self.trait_weights.round(3).tolist(),
            "offsets": self.offsets.round(3).tolist(),
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Router":
        rows = len(fields["names"])
        # A model gives no weight to traits that were added after it was fitted.
        weights = np.array(fields["trait_weights"], float).reshape(rows, -1)
        return cls(
            fields["names"],
            WordTable.from_fields(fields["words"], rows),
            np.pad(weights, [(0, 0), (0, _TRAITS - weights.shape[1])]),
            np.array(fields["offsets"], float).reshape(rows),
        )


def traits(corpus: Corpus) -> Floats:
    """For each source, the roots of its shares of headings and of list items, and its shortness."""
    prose, sources = corpus.prose, corpus.sentence_groups
    found = np.zeros((_TRAITS, len(sources)))
    if prose.has_headings or "list_item" in prose.kinds:
        found[:2] = np.sqrt(sources.mean(np.array([corpus.is_heading, list_items(corpus)])))
    found[2] = np.interp(sources.sizes, _SHORT, (1, 0))
    return found
