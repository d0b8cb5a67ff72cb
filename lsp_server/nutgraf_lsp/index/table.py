"""The terms of all the notes as one sparse table, and the two searches on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nutgraf import Corpus, fold
from nutgraf.arrays import Flags, Floats, Ints, best_first, offsets_of

# A note with less than this share of the best note's score only mentions the keyword.
_LEAST_SHARE = 0.1
# Below this cosine, two notes share only what any two texts do.
_LEAST_LIKENESS = 0.05


@dataclass(frozen=True, eq=False)
class Note:
    """The arrays have a value for each of the note's terms, stop words apart."""

    path: Path
    title: str
    terms: NDArray[np.int32]
    counts: NDArray[np.float32]
    #: The word as which the term first occurs, and the line and column where it does.
    words: NDArray[np.int32]
    places: NDArray[np.int32]


class Hit(NamedTuple):
    note: Note
    #: The query, with its last word completed if it was only the start of one.
    keyword: str
    line: int
    column: int


class Table:
    """A *cell* is one term of one note. Terms and words are numbered across all the notes."""

    def __init__(
        self, notes: Sequence[Note], term_numbers: dict[str, int], word_numbers: dict[str, int]
    ) -> None:
        self.notes = notes
        self._term_numbers, self._word_numbers = term_numbers, word_numbers
        self._offsets = offsets_of(np.array([len(note.terms) for note in notes], np.intp))
        self._terms = _joined([note.terms for note in notes])

    def search(self, query: str, corpus: Corpus, most: int) -> list[Hit]:
        """The notes that have all of a query's words, those most about them first."""
        [typed] = fold([query])
        wanted = self._wanted(typed, corpus)
        scores, places = np.ones(len(self.notes)), []
        for terms in wanted:
            [cells] = terms[self._terms].nonzero()
            rows = self._offsets.searchsorted(cells, "right") - 1
            scores *= np.bincount(rows, self._counts[cells], len(scores)) / self._root_lengths
            places.append(dict(zip(rows.tolist(), cells.tolist(), strict=True)))
        scores **= 1 / len(wanted)
        hits = []
        for row in _best(scores, most, _LEAST_SHARE * scores.max(initial=0)):
            note = self.notes[row]
            first, last = (places[end][row] - self._offsets[row] for end in (0, -1))
            keyword = _completed(query, self._word_list[note.words[last]])
            hits.append(Hit(note, keyword, *note.places[first].tolist()))
        return hits

    def nearest(self, corpus: Corpus, most: int) -> list[tuple[Note, float]]:
        """The notes most like a text, by the cosine of their tf-idf weights."""
        if not self.notes:
            return []
        [present] = corpus.frequencies.nonzero()
        terms = [self._term_numbers.get(corpus.vocabulary[term], -1) for term in present.tolist()]
        # The last IDF is that of a term which no note has.
        weights = (1 + np.log(corpus.frequencies[present])) * self._idf[terms]
        vector = np.zeros(len(self._idf), np.float32)
        vector[terms] = weights / (np.linalg.norm(weights) or 1)
        cosines = self._sum_by_note(vector[self._terms] * self._weights) / self._norms
        best = _best(cosines, most, _LEAST_LIKENESS)
        return [(self.notes[row], float(cosines[row])) for row in best]

    def _wanted(self, typed: str, corpus: Corpus) -> list[Flags]:
        """For each word of a query, the terms that match it."""
        forms, terms = corpus.forms[~corpus.stop], corpus.terms[~corpus.stop]
        words = fold([corpus.spellings[form] for form in forms])
        pairs = list(zip(words, (corpus.vocabulary[term] for term in terms), strict=True))
        # Alone, a Chinese word may be cut up though in the notes it is whole.
        if not pairs or typed in self._word_numbers:
            pairs = [(typed, pairs[0][1] if len(pairs) == 1 else typed)]
        # A query is too short to show its language, so its words are sought as well as its stems.
        wanted = [self._terms_of([word], term) for word, term in pairs]
        if not wanted[-1].any():
            begun = re.findall(rf"\n({re.escape(pairs[-1][0])}.*)", self._word_lines)
            wanted[-1] = self._terms_of(begun, "")
        return wanted

    def _terms_of(self, words: list[str], term: str) -> Flags:
        numbers = [self._word_numbers[word] for word in words if word in self._word_numbers]
        flags = np.zeros(len(self._term_numbers) + 1, bool)
        flags[self._term_of_word[numbers]] = flags[self._term_numbers.get(term, -1)] = True
        return flags & (self._note_counts > 0)

    def _sum_by_note(self, cells: NDArray[Any]) -> Floats:
        return np.add.reduceat(cells, self._offsets[:-1])

    @cached_property
    def _counts(self) -> NDArray[np.float32]:
        return _joined([note.counts for note in self.notes])

    @cached_property
    def _root_lengths(self) -> Floats:
        """Dividing by the whole length would put a tiny note above a long one on the subject."""
        return np.sqrt(self._sum_by_note(self._counts))

    @cached_property
    def _note_counts(self) -> Ints:
        return np.bincount(self._terms, minlength=len(self._term_numbers) + 1)

    @cached_property
    def _idf(self) -> NDArray[np.float32]:
        return np.log((len(self.notes) + 1) / (self._note_counts + 0.5)).astype(np.float32)

    @cached_property
    def _weights(self) -> NDArray[np.float32]:
        return (1 + np.log(self._counts)) * self._idf[self._terms]

    @cached_property
    def _norms(self) -> Floats:
        return np.sqrt(self._sum_by_note(np.square(self._weights)))

    @cached_property
    def _term_of_word(self) -> Ints:
        terms = np.full(len(self._word_numbers), -1)
        terms[_joined([note.words for note in self.notes])] = self._terms
        return terms

    @cached_property
    def _word_list(self) -> list[str]:
        return list(self._word_numbers)

    @cached_property
    def _word_lines(self) -> str:
        return "\n".join(["", *self._word_list])


def _joined(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate(arrays) if arrays else np.zeros(0, int)


def _best(scores: Floats, most: int, least: float) -> list[int]:
    return [row for row in best_first(scores, most).tolist() if scores[row] > least]


def _completed(query: str, word: str) -> str:
    """`night ferry` for `night fer` and `ferry`. Editors hide a name that lacks what was typed."""
    begun = query.split()[-1].lower()
    return query + word[len(begun) :] if word.startswith(begun) else query
