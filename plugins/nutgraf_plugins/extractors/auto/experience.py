"""What a model has learned of words and phrases from its training texts."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from nutgraf import WordColumn, characters
from nutgraf.arrays import Floats, Ints, ranges
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.marks import Mark
from nutgraf_plugins.language.simplified import simplified

#: The places in and around a phrase at which a word has a weight.
FIRST, LAST, BEFORE, AFTER = PLACES = range(4)
#: The rows that `Experience` gives.
WEIGHT, TIMES_SEEN, TIMES_CHOSEN, FIRST_WORD_SEEN, LAST_WORD_SEEN = range(5)
_LONGEST_REMEMBERED = 3
#: What a clue counts for, beside a word of the phrase itself.
_OF_A_NEIGHBOUR, _OF_A_CHARACTER = 0.6, 0.4


class Clue(NamedTuple):
    """Some weights that count towards phrases: to which, where each lies, and by what factor."""

    phrases: Ints
    cells: Ints
    factors: Floats | float


class Index:
    """Numbers for the terms and Chinese characters that a model knows. 0 is any other term.

    A table of weights has a run of cells for each of the `PLACES`, and then one for characters.
    """

    def __init__(self, terms: Sequence[str], han: str) -> None:
        self.terms, self.han = list(terms), han
        self._numbers = dict(zip(terms, range(1, len(terms) + 1), strict=True))
        self._column = WordColumn(self._look_up, np.intp)
        # Kinds of punctuation are numbered after the terms.
        self._first_mark = 1 + len(terms)
        self._run = self._first_mark + 1 + len(Mark.ALL)
        self.size = len(PLACES) * self._run + len(han)
        codes = characters.to_codes(han)
        self._character_cells = np.zeros(codes.max(initial=0) + 2, np.int32)
        self._character_cells[codes] = np.arange(self.size - len(han), self.size)

    def numbers(self, candidates: Candidates) -> Ints:
        """The number of each token that is in or next to a phrase. No other is looked up."""
        occurrences = candidates.occurrences
        corpus = candidates.corpus
        tokens = [candidates.phrases.words, occurrences.firsts - 1, occurrences.lasts + 1]
        terms = corpus.terms.take(np.concatenate(tokens), mode="clip")
        numbers = np.zeros(corpus.vocabulary_size, np.intp)
        numbers[terms] = corpus.of_terms(self._column, terms)
        return numbers[corpus.terms]

    def clues(self, candidates: Candidates, numbers: Ints) -> list[Clue]:
        """Its first and last word, the words or punctuation around it, and its characters."""
        occurrences = candidates.occurrences
        run, longer = self._run, (candidates.lengths > 1).nonzero()[0]
        before, after = (self._first_mark + marks for marks in occurrences.marks_around)
        np.copyto(before, numbers[occurrences.firsts - 1], where=occurrences.joined_before)
        following = numbers.take(occurrences.lasts + 1, mode="clip")
        np.copyto(after, following, where=occurrences.joined_after)
        # Many neighbours say more than one, but not in proportion.
        factors = (_OF_A_NEIGHBOUR / np.sqrt(candidates.counts))[occurrences.groups]
        clues = [
            Clue(longer, numbers[candidates.first[longer]] + FIRST * run, 1),
            Clue(longer, numbers[candidates.last[longer]] + LAST * run, 1),
            Clue(occurrences.groups, before + BEFORE * run, factors),
            Clue(occurrences.groups, after + AFTER * run, factors),
        ]
        if candidates.corpus.language == "zh":
            places = ranges(candidates.corpus.token_starts[candidates.first], candidates.widths)
            codes = simplified(candidates.words.codes[places])
            cells = self._character_cells.take(codes, mode="clip")
            owners, known = np.arange(len(candidates)).repeat(candidates.widths), cells > 0
            clues.append(Clue(owners[known], cells[known], _OF_A_CHARACTER))
        return clues

    def keys(self, candidates: Candidates, numbers: Ints) -> Ints:
        """Each phrase's words and length as one number; 0 if it is long, or a word is unknown."""
        lengths = candidates.lengths
        first, last = numbers[candidates.first], numbers[candidates.last]
        middle = numbers[candidates.first + lengths // 2]
        digits = ((first * self._run + middle) * self._run + last) * 4 + lengths
        return digits * ((first * middle * last > 0) & (lengths <= _LONGEST_REMEMBERED))

    def _look_up(self, terms: list[str]) -> list[int]:
        return list(map(self._numbers.get, terms, repeat(0)))


class Experience:
    """Weights for words, and for phrases, and in how many families of texts each was met.

    `phrases` has a column for each of the rising `keys`, whose first is 0, and three rows: a
    weight, the families in which it was shortlisted, and those in which it was chosen.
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
        index, size = self._index, len(candidates)
        numbers = index.numbers(candidates)
        rows = np.empty((5, size))
        known = find_keys(self._keys, index.keys(candidates, numbers))
        rows[:FIRST_WORD_SEEN] = self._phrase_rows.take(known, axis=1)
        for phrases, cells, factors in index.clues(candidates, numbers):
            rows[WEIGHT] += np.bincount(phrases, self._weights[cells] * factors, size)
        rows[FIRST_WORD_SEEN] = self._word_logs[numbers[candidates.first]]
        rows[LAST_WORD_SEEN] = self._word_logs[numbers[candidates.last]]
        return rows

    def to_fields(self) -> dict[str, Any]:
        """Weights are stored as whole hundredths, which are shorter and quicker to read."""
        return {
            "terms": self._index.terms,
            "characters": self._index.han,
            "weights": np.rint(100 * self._weights).astype(int).tolist(),
            "words_seen": self._words_seen.tolist(),
            "keys": self._keys.tolist(),
            "phrases": np.rint(self._phrases * [[100], [1], [1]]).astype(int).tolist(),
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Experience":
        index = Index(fields["terms"], "".join(fields["characters"]))
        keys = np.array(fields["keys"], np.int64)
        weights = np.array(fields["weights"], np.int32).reshape(index.size) / 100
        words_seen = np.array(fields["words_seen"], np.int32).reshape(len(index.terms) + 1)
        phrases = np.array(fields["phrases"], np.int32).reshape(3, len(keys)) / [[100], [1], [1]]
        if min(words_seen.min(), phrases[1:].min()) < 0:
            raise ValueError("a count is negative")
        return cls(index, weights, words_seen, keys, phrases)


def find_keys(known: Ints, keys: Ints) -> Ints:
    """The place of each key among the rising `known` ones, or 0."""
    places = known.searchsorted(keys, "right") - 1
    return places * (known[places] == keys)
