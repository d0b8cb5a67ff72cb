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

from nutgraf.arrays import Flags, Ints, frozen, numbered_by_appearance, with_room

#: Past this many words from texts, a register is replaced, so that a stream takes constant memory.
_MOST_WORDS = 150_000


class WordRegister:
    """Gives every word that it meets a lasting number. Safe between threads."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._numbers: defaultdict[str, int] = defaultdict()
        self._lock = threading.RLock()
        self._listed = 0

    @property
    def is_full(self) -> bool:
        return len(self.words) - self._listed > _MOST_WORDS

    def number_listed(self, words: Sequence[str]) -> Ints:
        """As `number`, for the words of a model, which do not count towards `is_full`."""
        with self._lock:
            size = len(self.words)
            numbers = self.number(words)
            self._listed += len(self.words) - size
        return numbers

    def number(self, words: Sequence[str]) -> Ints:
        with self._lock:
            known, size = self._numbers, len(self._numbers)
            known.default_factory = count(len(self.words)).__next__
            try:
                return np.fromiter(map(known.__getitem__, words), np.intp, len(words))
            finally:
                self.words += reversed(list(islice(reversed(known), len(known) - size)))

    def strings(self, numbers: Ints) -> list[str]:
        words = self.words
        return [words[number] for number in numbers.tolist()]

    def distinct(self, numbers: Ints) -> tuple[Ints, "WordSet"]:
        """The distinct words among these, by first appearance, and each one's index in them."""
        indices, is_first = numbered_by_appearance(numbers, len(self.words))
        return frozen(indices), WordSet(self, numbers.compress(is_first), are_distinct=True)


_shared = WordRegister()


def shared_register() -> WordRegister:
    """The one register of every lexicon's terms, so that a `WordList` is numbered only once."""
    global _shared
    if _shared.is_full:
        _shared = WordRegister()
    return _shared


class WordSet(NamedTuple):
    """The words of a vocabulary. In a chunk, each source has its own, so words may repeat."""

    register: WordRegister
    numbers: Ints
    are_distinct: bool = False

    @classmethod
    def of(cls, words: Sequence[str]) -> "WordSet":
        register = shared_register()
        return cls(register, register.number(words))

    def __reduce__(self) -> tuple[Any, ...]:
        """The numbers mean nothing in another process, and the register holds others' words."""
        return WordSet.of, (self.strings(),)

    def strings(self) -> list[str]:
        return self.register.strings(self.numbers)

    def at(self, indices: Ints) -> "WordSet":
        return WordSet(self.register, self.numbers.take(indices))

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
        register, numbers, are_distinct = words
        with self._lock:
            filled, values = self._tables.get(register, self._empty)
            if len(filled) < (size := len(register.words)):
                filled, values = with_room(filled, size), with_room(values, size)
                self._tables[register] = filled, values
            missing = numbers[~filled.take(numbers)]
            if len(missing):
                if not are_distinct:
                    missing = missing[numbered_by_appearance(missing, size)[1]]
                values[missing] = self._compute(register.strings(missing))
                filled[missing] = True
            return values.take(numbers, axis=0)


class WordList:
    """A fixed list of terms. It gives each term's index in the list, or the list's length.

    Keep one, and give it to `Corpus.of_terms`. It numbers its own terms in advance, so unlike a
    `WordColumn` it spends nothing on a word that is met for the first time. Safe between threads.
    """

    def __init__(self, terms: Sequence[str]) -> None:
        self._terms = terms
        self._indices: WeakKeyDictionary[WordRegister, Ints] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._terms,)

    def __call__(self, words: WordSet) -> Ints:
        indices = self._indices.get(words.register)
        if indices is None:
            numbers = words.register.number_listed(self._terms)
            # Every later number is clipped to the last cell, which is no term's.
            indices = np.full(numbers.max(initial=0) + 2, len(self._terms))
            indices[numbers] = np.arange(len(numbers))
            self._indices[words.register] = indices
        return indices.take(words.numbers, mode="clip")
