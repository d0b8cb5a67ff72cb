"""What a model of version 1 has learned of words."""

from typing import Any, NamedTuple

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.language.tagging import MOST_CLASSES
from nutgraf_plugins.learning.table import WordTable

#: The places in and around a phrase: first, last, alone, before and after.
_PLACES = np.arange(5)[:, None]


class Wording(NamedTuple):
    """A weight for each term, and for each word class, at each place of a first occurrence."""

    words: WordTable
    classes: Floats

    def __call__(self, candidates: Candidates) -> Floats:
        """The sum of the weights. An empty place has no term, and class 0."""
        corpus, first, last = candidates.corpus, candidates.first, candidates.last
        single, goes_on = first == last, candidates.words.joined_to_next[last]
        filled = np.array([~single, ~single, single, corpus.joined[first], goes_on])
        tokens = np.array([first, last, first, first - 1, last + 1]) * filled
        columns = self.words.columns(corpus)[corpus.terms[tokens]]
        weights = self.words.weights[_PLACES, np.where(filled, columns, len(self.words.terms))]
        weights += self.classes[_PLACES, candidates.words.classes[tokens] * filled]
        return weights.sum(axis=0)

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Wording":
        classes = np.array(fields["classes"], np.float32).reshape(len(_PLACES), MOST_CLASSES)
        return cls(WordTable.from_fields(fields["words"], len(_PLACES)), classes)
