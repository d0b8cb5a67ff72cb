"""Words as numbers that outlive one text, so that what is known of a word is looked up by NumPy.

Looking each word up in several large dictionaries would be the main cost of a short text.
"""

import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nutgraf.arrays import Flags, Ints, frozen, renumbered


class _Numbers(dict[str, int]):
    def __init__(self) -> None:
        self.words: list[str] = []
        self._lock = threading.Lock()

    def __missing__(self, word: str) -> int:
        with self._lock:
            if word not in self:
                self.words.append(word)
                self[word] = len(self.words) - 1
        return self[word]


class WordRegister:
    """Gives every word that it meets a lasting number. Safe between threads."""

    def __init__(self) -> None:
        self._numbers = _Numbers()
        self.words = self._numbers.words

    def number(self, words: Sequence[str]) -> Ints:
        return np.fromiter(map(self._numbers.__getitem__, words), np.intp, len(words))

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
