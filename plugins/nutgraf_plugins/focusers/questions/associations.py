"""Which words stand in the answers to questions with a given word: "when" with "year", say."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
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
_MOST_LINES_KEPT = 128


def cues_of(question: Question) -> list[str]:
    """Its terms, its kind, and the word that asks together with the next: "how many"."""
    terms = question.request.terms
    cues = [ANY_QUESTION, f"#{question.kind:d}", *(terms[place] for place in question.places)]
    if question.asking is not None:
        cues.append(" ".join(terms[question.asking : question.asking + 2]))
    return list(dict.fromkeys(cues))


class Associations:
    """For each cue: its own weight, some *columns*, and their weights, multiplied by its own.

    There is a column for each of `answer_terms`, then one for nothing, and then one for each
    combination of kinds of answer, which stands for the other words that are clues to those kinds.
    """

    def __init__(self, answer_terms: list[str], table: dict[str, tuple[float, Ints, Floats]]):
        self._answer_terms = WordTable(answer_terms)
        self._table = table
        self._lines: dict[str, Floats] = {}
        self.nothing = len(answer_terms)
        self.width = self.nothing + 1 + (1 << KINDS_WITH_CLUES)

    def column_grid(self, corpus: Corpus, index: TextIndex) -> Ints:
        if (grid := index.kept.get(self)) is None:
            # A term that has no column of its own goes by its kinds too.
            by_term = self._answer_terms.columns(corpus)
            by_term = np.append(np.where(by_term == self.nothing, -1, by_term), self.nothing)
            own, by_kind = by_term[index.term_grid], index.clue_grid + np.intp(self.nothing + 1)
            goes_by_kind = np.logical_or(own < 0, index.clue_grid & _BY_KIND_ALONE)
            grid = index.kept[self] = np.where(goes_by_kind, by_kind, own)
        return grid

    def weights_for(self, cues: Iterable[str]) -> Floats:
        """How much each column goes with these cues."""
        known = [cue for cue in cues if cue in self._table]
        weights = np.zeros(self.width, np.float32)
        for cue in known:
            weights += self._line_of(cue)
        weights /= sum([self._table[cue][0] for cue in known]) or 1
        return weights

    def _line_of(self, cue: str) -> Floats:
        """Its weight for every column. Those of the latest cues are kept, as they add up faster."""
        if (line := self._lines.get(cue)) is None:
            if len(self._lines) >= _MOST_LINES_KEPT:
                self._lines.clear()
            _, columns, values = self._table[cue]
            line = np.zeros(self.width, np.float32)
            line[columns] = values
            self._lines[cue] = line
        return line

    def to_fields(self) -> dict[str, Any]:
        """The cues' columns and weights lie end to end, in hexadecimal, which loads at once."""
        weights, columns, values = zip(*self._table.values(), strict=True)
        return {
            "answer_terms": self._answer_terms.terms,
            "cues": list(self._table),
            "weights": np.round(weights, 2).tolist(),
            "sizes": list(map(len, columns)),
            "columns": np.concatenate(columns).astype("<u2").tobytes().hex(),
            "tenths": np.rint(10 * np.concatenate(values)).astype("<i2").tobytes().hex(),
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Associations":
        columns = np.frombuffer(bytes.fromhex(fields["columns"]), "<u2").astype(np.intp)
        values = np.frombuffer(bytes.fromhex(fields["tenths"]), "<i2") / 10
        spans = pairwise(accumulate(fields["sizes"], initial=0))
        table = {
            cue: (weight, columns[start:end], values[start:end])
            for cue, weight, (start, end) in zip(
                fields["cues"], fields["weights"], spans, strict=True
            )
        }
        return cls(fields["answer_terms"], table)
