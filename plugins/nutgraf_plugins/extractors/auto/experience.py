"""What a model has learned of words and phrases from its training texts."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from nutgraf import WordColumn
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.language.tagging import MOST_CLASSES

#: The places in and around a phrase at which a word has a weight.
FIRST, LAST, ALONE, BEFORE, AFTER = PLACES = range(5)
#: The rows that `Experience` gives.
WEIGHT, TIMES_SEEN, TIMES_CHOSEN, FIRST_WORD_SEEN, LAST_WORD_SEEN = range(5)
_LONGEST_REMEMBERED = 3
#: The neighbours of a phrase count as their sum, over its count to this power.
_NEIGHBOUR_DAMPING = 0.7


class Index:
    """Numbers for the terms that a model knows, and for the edges of words. 0 is any other."""

    def __init__(self, terms: Sequence[str], edges: Sequence[str]) -> None:
        self.terms, self.edges = list(terms), list(edges)
        self._terms = {term: number for number, term in enumerate(terms, 1)}
        self._edges = {edge: number for number, edge in enumerate(edges, 1 + len(terms))}
        #: Word classes are numbered after the terms and the edges.
        self.first_class = 1 + len(terms) + len(edges)
        self.size = self.first_class + MOST_CLASSES
        self.column = WordColumn(self._numbers, (np.intp, 2))

    def _numbers(self, terms: list[str]) -> Ints:
        edges = map(self._edges.get, map(edge_of, terms), repeat(0))
        return np.array([list(map(self._terms.get, terms, repeat(0))), list(edges)]).T


def edge_of(term: str) -> str:
    """What says most about an unknown word: its last letters, or its last Chinese character."""
    return term[-1:] if term[-1:] > "\u3000" else term[-3:]


class Clues:
    """Where each candidate's weights lie in a table that has `index.size` cells a place."""

    def __init__(self, index: Index, candidates: Candidates) -> None:
        corpus, words, size = candidates.corpus, candidates.words, index.size
        first, last, lengths = candidates.first, candidates.last, candidates.lengths
        numbers = corpus.of_terms(index.column)
        terms, edges = numbers[:, 0][corpus.terms], numbers[:, 1][corpus.terms]
        #: The number of each phrase's first word, and of its last.
        self.first_words, self.last_words = terms[first], terms[last]
        is_longer = lengths > 1
        #: The cells of each phrase's first word, and of its last word, edge and class.
        self.of_phrases = np.array(
            [
                self.first_words * is_longer,
                (words.classes[first] + index.first_class) * is_longer,
                self.last_words,
                edges[last],
                words.classes[last] + index.first_class,
            ]
        )
        self.of_phrases[2:] += np.where(is_longer, LAST * size, ALONE * size)
        # Punctuation counts as a word of class 0.
        before, after = np.full((2, len(terms)), index.first_class)
        np.copyto(before[1:], terms[:-1], where=corpus.joined[1:])
        np.copyto(after[:-1], terms[1:], where=corpus.joined[1:])
        #: The cells of the word before each occurrence, and of the word after it.
        self.before = before[candidates.firsts] + BEFORE * size
        self.after = after[candidates.lasts] + AFTER * size
        #: What each of a phrase's occurrences counts for.
        self.damping = candidates.counts**-_NEIGHBOUR_DAMPING
        middle = np.where(lengths == _LONGEST_REMEMBERED, terms[last - 1], self.last_words)
        is_known = np.minimum(np.minimum(self.first_words, middle), self.last_words) > 0
        digits = ((self.first_words * size + middle) * size + self.last_words) * 4 + lengths
        #: Each phrase's words and length as one number; 0 if it is long, or a word is unknown.
        self.keys: Ints = digits * (is_known & (lengths <= _LONGEST_REMEMBERED))


class Experience:
    """Weights for words, and for phrases, and in how many families of texts each was met.

    `phrases` has a column for each of the rising `keys`, whose first is 0, and three rows: a
    weight, the families in which it was a candidate, and those in which it was chosen.
    """

    def __init__(
        self, index: Index, weights: Floats, words_seen: Ints, keys: Ints, phrases: Floats
    ) -> None:
        self._index, self._keys = index, keys
        self._weights, self._words_seen, self._phrases = weights, words_seen, phrases
        self._word_logs = np.log1p(words_seen)
        self._phrase_rows = np.concatenate([phrases[:1], np.log1p(phrases[1:])])

    def __call__(self, candidates: Candidates) -> Floats:
        """A column for each candidate, and the rows from `WEIGHT` to `LAST_WORD_SEEN`."""
        clues, weights = Clues(self._index, candidates), self._weights.ravel()
        rows = np.empty((5, len(candidates)))
        rows[:FIRST_WORD_SEEN] = self._phrase_rows.take(find_keys(self._keys, clues.keys), axis=1)
        neighbours = weights[clues.before] + weights[clues.after]
        rows[WEIGHT] += candidates.count_where(neighbours) * clues.damping
        rows[WEIGHT] += weights[clues.of_phrases].sum(axis=0)
        rows[FIRST_WORD_SEEN] = self._word_logs[clues.first_words]
        rows[LAST_WORD_SEEN] = self._word_logs[clues.last_words]
        return rows

    def to_fields(self) -> dict[str, Any]:
        """Weights are stored as whole hundredths, which are shorter and quicker to read."""
        return {
            "terms": self._index.terms,
            "edges": self._index.edges,
            "weights": np.rint(100 * self._weights).astype(int).tolist(),
            "words_seen": self._words_seen.tolist(),
            "keys": self._keys.tolist(),
            "phrases": np.rint(self._phrases * [[100], [1], [1]]).astype(int).tolist(),
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Experience":
        index, keys = Index(fields["terms"], fields["edges"]), np.array(fields["keys"], np.int64)
        weights = np.array(fields["weights"], np.int32).reshape(len(PLACES), index.size) / 100
        words_seen = np.array(fields["words_seen"], np.int32).reshape(len(index.terms) + 1)
        phrases = np.array(fields["phrases"], np.int32).reshape(3, len(keys)) / [[100], [1], [1]]
        if min(words_seen.min(), phrases[1:].min()) < 0:
            raise ValueError("a count is negative")
        return cls(index, weights, words_seen, keys, phrases)


def find_keys(known: Ints, keys: Ints) -> Ints:
    """The place of each key among the rising `known` ones, or 0."""
    places = known.searchsorted(keys, "right") - 1
    return places * (known[places] == keys)
