"""Which words stand in the answers to questions with a given word: "when" with "year", say."""

from typing import Any

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.learning.table import WordTable

#: Stands for any question, so its associations are the words that mark an answer.
ANY_QUESTION = ""


class Associations:
    """For a question's term: its own weight, some columns of `answer_terms`, and their weights."""

    def __init__(self, answer_terms: list[str], table: dict[str, tuple[float, Ints, Floats]]):
        self._answer_terms = WordTable(answer_terms)
        self._table = table

    def of_rows(self, corpus: Corpus, query: Corpus) -> Floats:
        """For each sentence, how much its words go with those of the query."""
        table = self._table
        found = [table[term] for term in (ANY_QUESTION, *query.vocabulary) if term in table]
        if not found:
            return np.zeros(len(corpus))
        weights = np.bincount(
            np.concatenate([columns for _, columns, _ in found]),
            np.concatenate([values * weight for weight, _, values in found]),
            len(self._answer_terms.terms) + 1,
        )
        sums = corpus.sum_by_sentence(weights[self._answer_terms.columns(corpus)][corpus.terms])
        return sums / (np.sqrt(corpus.lengths + 4) * sum(weight for weight, _, _ in found))

    def to_fields(self) -> dict[str, Any]:
        table = {
            term: [round(weight, 2), columns.tolist(), np.rint(100 * values).astype(int).tolist()]
            for term, (weight, columns, values) in self._table.items()
        }
        return {"answer_terms": self._answer_terms.terms, "hundredths": table}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Associations":
        table = {
            term: (weight, np.array(columns, np.intp), np.array(values) / 100)
            for term, (weight, columns, values) in fields["hundredths"].items()
        }
        return cls(fields["answer_terms"], table)
