"""What a model has learned of single words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nutgraf import Corpus, WordList
from nutgraf.arrays import Floats, Ints


class WordTable:
    """A few rows of weights, with a column for each term, and a last of zeros for any other."""

    def __init__(self, terms: Sequence[str], weights: Any = ()) -> None:
        self.terms = list(terms)
        self._column_of = WordList(self.terms)
        self.weights = np.zeros((len(weights), len(self.terms) + 1), np.float32)
        if len(weights):
            self.weights[:, :-1] = weights

    @classmethod
    def of_common_terms(cls, corpora: Iterable[Corpus], min_texts: int) -> "WordTable":
        """A table with no weights yet."""
        texts = Counter(term for corpus in corpora for term in corpus.vocabulary)
        return cls(sorted(term for term, count in texts.items() if count >= min_texts))

    def columns(self, corpus: Corpus) -> Ints:
        """The column of each term of a corpus."""
        return corpus.of_terms(self._column_of)

    def __call__(self, corpus: Corpus) -> Floats:
        """The rows of weights, with a column for each term of the corpus."""
        return self.weights.take(self.columns(corpus), axis=1)

    def to_fields(self) -> dict[str, Any]:
        return {
            "terms": self.terms,
            "weights": self.weights[:, :-1].astype(float).round(3).tolist(),
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any], rows: int) -> "WordTable":
        table = cls(fields["terms"], fields["weights"])
        if len(table.weights) != rows or not np.isfinite(table.weights).all():
            raise ValueError("the word table is damaged")
        return table
