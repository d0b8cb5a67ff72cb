"""Which words stand in the answers to questions with a given word: "when" with "year", say."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.focusers.questions.index import TextIndex
from nutgraf_plugins.focusers.questions.kinds import KINDS_WITH_CLUES, Kind
from nutgraf_plugins.focusers.questions.question import Question
from nutgraf_plugins.learning.table import WordTable

#: Every question has this cue, so its associations are the words that mark an answer.
ANY_QUESTION = ""
#: A date, a number or a name counts as one of its kind, however well known it is.
_BY_KIND_ALONE = 1 << Kind.TIME | 1 << Kind.AMOUNT | 1 << Kind.PERSON


def cues_of(question: Question) -> list[str]:
    """Its terms, its kind, and the word that asks together with the next: "how many"."""
    terms = question.request.terms
    cues = [ANY_QUESTION, f"#{question.kind:d}", *(terms[place] for place in question.places)]
    if question.asking is not None:
        cues.append(" ".join(terms[question.asking : question.asking + 2]))
    return list(dict.fromkeys(cues))


class Associations:
    """For each cue: its own weight, some *columns*, and their weights.

    There is a column for each of `answer_terms`, then one for nothing, and then one for each
    combination of kinds of answer, which stands for the other words that are clues to those kinds.
    """

    def __init__(self, answer_terms: list[str], table: dict[str, tuple[float, Ints, Floats]]):
        self._answer_terms = WordTable(answer_terms)
        self._table = table
        self.nothing = len(answer_terms)
        self.width = self.nothing + 1 + (1 << KINDS_WITH_CLUES)

    def column_grid(self, corpus: Corpus, index: TextIndex) -> Ints:
        if (grid := index.kept.get(self)) is None:
            grid = np.append(self._answer_terms.columns(corpus), -1)[index.term_grid]
            goes_by_kind = (grid == self.nothing) | (index.clue_grid & _BY_KIND_ALONE > 0)
            grid[goes_by_kind] = index.clue_grid[goes_by_kind].astype(np.intp) + self.nothing + 1
            grid[grid < 0] = self.nothing
            index.kept[self] = grid
        return grid

    def weights_for(self, cues: Iterable[str]) -> Floats:
        """How much each column goes with these cues."""
        found = [self._table[cue] for cue in cues if cue in self._table]
        if not found:
            return np.zeros(self.width)
        weights, columns, values = zip(*found, strict=True)
        total = sum(weights)
        shares = [each * (weight / total) for weight, each in zip(weights, values, strict=True)]
        return np.bincount(np.concatenate(columns), np.concatenate(shares), self.width)

    def to_fields(self) -> dict[str, Any]:
        table = {
            cue: [round(weight, 2), columns.tolist(), np.rint(100 * values).astype(int).tolist()]
            for cue, (weight, columns, values) in self._table.items()
        }
        return {"answer_terms": self._answer_terms.terms, "hundredths": table}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Associations":
        table = {
            cue: (weight, np.array(columns, np.intp), np.array(values) / 100)
            for cue, (weight, columns, values) in fields["hundredths"].items()
        }
        return cls(fields["answer_terms"], table)
