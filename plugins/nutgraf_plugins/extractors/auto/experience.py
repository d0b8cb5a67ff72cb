"""What a model has learned of words and phrases from its training texts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nutgraf import WordList, characters
from nutgraf.arrays import Floats, Ints, ranges
from nutgraf_plugins.extractors.auto.marks import MARKS
from nutgraf_plugins.extractors.auto.shortlist import Shortlist
from nutgraf_plugins.language.simplified import simplified

#: The places in and around a phrase at which a word has a weight.
FIRST, LAST, BEFORE, AFTER = PLACES = range(4)
#: The rows that `Experience` gives.
ROWS = 5
WEIGHT, TIMES_SEEN, TIMES_CHOSEN, FIRST_WORD_SEEN, LAST_WORD_SEEN = range(ROWS)
#: What a clue counts for, beside a word of the phrase itself.
_OF_A_NEIGHBOUR, _OF_A_CHARACTER = 0.6, 0.4


class Clue(NamedTuple):
    """Some weights that count towards phrases: to which, where they lie, and by what factor.

    `cells` has one or more rows, each with a value for each of `phrases`.
    """

    phrases: Ints
    cells: Ints
    factors: Floats


class Reading(NamedTuple):
    """A shortlist in the numbers of an index."""

    #: Two rows, for each phrase's first word and its last.
    outer_words: Ints
    #: Each phrase's outer words and length as one number; 0 if either word is unknown.
    keys: Ints
    clues: list[Clue]


class Index:
    """Numbers for the terms and Chinese characters that a model knows.

    Terms count down to 1, and 0 is any other.
    A table of weights has a run of cells for each of the `PLACES`, and then one for characters.
    """

    def __init__(self, terms: Sequence[str], han: str) -> None:
        self.terms, self.han = list(terms), han
        self._list = WordList(self.terms)
        # Kinds of punctuation are numbered after the terms.
        self._first_mark = 1 + len(terms)
        self._run = self._first_mark + MARKS
        self._runs = self._run * np.array(PLACES)[:, None]
        self.size = len(PLACES) * self._run + len(han)
        codes = characters.to_codes(han)
        self._character_cells = np.zeros(codes.max(initial=0) + 2, np.int32)
        self._character_cells[codes] = np.arange(self.size - len(han), self.size)

    def read(self, shortlist: Shortlist) -> Reading:
        """The clues are its outer words, the words or punctuation around it, and its characters."""
        corpus, lengths, size = shortlist.corpus, shortlist.lengths, len(shortlist)
        tokens = np.concatenate([shortlist.outer_tokens, shortlist.neighbours], axis=1)
        terms = corpus.terms.take(tokens, mode="clip")
        numbers = len(self.terms) - corpus.of_terms(self._list, terms)
        own, beside = numbers[:, :size], numbers[:, size:]
        beside = np.where(shortlist.joined, beside, shortlist.marks + self._first_mark)
        # Many neighbours say more than one, but not in proportion.
        factors = (_OF_A_NEIGHBOUR / np.sqrt(shortlist.counts))[shortlist.phrases]
        phrases = np.arange(size)
        clues = [
            Clue(phrases, own + self._runs[:BEFORE], lengths > 1),
            Clue(shortlist.phrases, beside + self._runs[BEFORE:], factors),
        ]
        if corpus.language == "zh":
            places = ranges(corpus.token_starts[shortlist.first], shortlist.widths)
            cells = self._character_cells.take(simplified(corpus.prose.codes[places]), mode="clip")
            owners = phrases.repeat(shortlist.widths)
            clues.append(Clue(owners, cells[None], _OF_A_CHARACTER * (cells > 0)))
        first, last = own[0], own[1]
        keys = ((lengths * self._run + first) * self._run + last) * np.logical_and(first, last)
        return Reading(own, keys, clues)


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

    def __call__(self, shortlist: Shortlist) -> Floats:
        """A column for each phrase, and the rows from `WEIGHT` to `LAST_WORD_SEEN`."""
        outer_words, keys, clues = self._index.read(shortlist)
        of_phrases = self._phrase_rows.take(find_keys(self._keys, keys), axis=1)
        rows = np.concatenate([of_phrases, self._word_logs[outer_words]])
        for phrases, cells, factors in clues:
            rows[WEIGHT] += np.bincount(phrases, np.add.reduce(self._weights[cells]) * factors)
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
