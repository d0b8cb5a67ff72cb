"""Words as numbers that outlive one text, so that what is known of a word is looked up by NumPy.

Looking each word up in several large dictionaries would be the main cost of a short text.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count, islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nutgraf.arrays import Flags, Ints, frozen, renumbered, span_hashes
from nutgraf.characters import Codes, to_text

_RECENT_BITS = 16


class Slices(NamedTuple):
    """Words as spans of code points, so that those met before need never become strings."""

    codes: Codes
    starts: Ints
    ends: Ints

    def strings(self, rows: Ints | slice = slice(None)) -> list[str]:
        spans = map(slice, self.starts[rows].tolist(), self.ends[rows].tolist())
        return list(map(to_text(self.codes).__getitem__, spans))


class WordRegister:
    """Gives every word that it meets a lasting number. Safe between threads."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._lock = threading.RLock()
        self._recent: Ints | None = None

    def number_slices(self, words: Slices) -> Ints:
        """`number`, behind a table of hashes whose cache misses the processor can overlap."""
        hashes = span_hashes(*words)
        slots = (hashes >> np.uint64(64 - _RECENT_BITS)).view(np.int64)
        with self._lock:
            if self._recent is None:
                self._recent = np.zeros(
                    1 << _RECENT_BITS, [("hash", np.uint64), ("number", np.intp)]
                )
            found = self._recent.take(slots)
            if len(missed := (found["hash"] != hashes).nonzero()[0]):
                found["hash"] = hashes
                found["number"][missed] = self.number(words.strings(missed))
                self._recent.put(slots[missed], found.take(missed))
        return found["number"]

    def number(self, words: Sequence[str]) -> Ints:
        with self._lock:
            numbers = np.fromiter(map(self._numbers.__getitem__, words), np.intp, len(words))
            newest = list(islice(reversed(self._numbers), len(self._numbers) - len(self.words)))
            self.words += reversed(newest)
        return numbers

    def distinct(self, numbers: Ints) -> tuple[Ints, "WordSet"]:
        """The distinct words among these, by first appearance, and each one's index in them."""
        places = np.empty(len(self.words), np.intp)  # only the cells of `numbers` are ever read
        places[numbers] = len(numbers)
        np.minimum.at(places, numbers, np.arange(len(numbers)))
        indices, is_first = renumbered(places[numbers])
        return frozen(indices), WordSet(self, numbers[is_first])


class WordSet(NamedTuple):
    """The distinct words of one text."""

    register: WordRegister
    numbers: Ints

    def strings(self) -> list[str]:
        return list(map(self.register.words.__getitem__, self.numbers.tolist()))

    def string(self, index: int) -> str:
        return self.register.words[self.numbers.item(index)]


class WordColumn:
    """Remembers what a function of many words said of each, as a value of the NumPy `dtype`.

    Keep one, and give it to `Corpus.of_terms` or `Corpus.of_forms`. Safe between threads.
    """

    def __init__(self, compute: Callable[[list[str]], ArrayLike], dtype: Any = float) -> None:
        self._compute = compute
        self._dtype = dtype
        self._empty = np.zeros(0, bool), np.zeros(0, dtype)
        self._tables: WeakKeyDictionary[WordRegister, tuple[Flags, NDArray[Any]]]
        self._tables = WeakKeyDictionary()
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._compute, self._dtype)

    def __call__(self, words: WordSet) -> NDArray[Any]:
        register, numbers = words
        with self._lock:
            filled, values = self._tables.get(register, self._empty)
            if len(filled) < (size := len(register.words)):
                filled = np.concatenate([filled, np.zeros(size, bool)])
                values = np.concatenate([values, np.zeros(size, self._dtype)])
                self._tables[register] = filled, values
            if len(missing := numbers[~filled[numbers]]):
                values[missing] = self._compute(WordSet(register, missing).strings())
                filled[missing] = True
            return values[numbers]
