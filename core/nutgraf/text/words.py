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

from nutgraf.arrays import Flags, Ints, frozen, numbered_by_appearance
from nutgraf.characters import Codes, to_text

#: Past this many words from texts, a register is replaced, so that a stream takes constant memory.
_MOST_WORDS = 150_000
_SLOT_BITS = 18
#: Fewer words than this are looked up quicker one by one.
_FEWEST_WORTH_PACKING = 100
#: A word of up to 16 characters, each of 16 bits, is packed whole into four 64-bit numbers.
_PACKED_LENGTH = 16
_LARGEST_CODE = 0xFFFF
_PACKED_WORD, _WIDE_WORD = np.dtype(f"V{2 * _PACKED_LENGTH}"), np.dtype(f"U{_PACKED_LENGTH}")
#: Row n keeps the first n characters of a packed word.
_MASKS = (np.tri(_PACKED_LENGTH + 1, _PACKED_LENGTH, -1, np.uint16) * _LARGEST_CODE).view(np.uint64)
_MIXERS = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0xD6E8FEB86659FD93], np.uint64
)


class Slices(NamedTuple):
    """Words as spans of code points, so that those met before need never become strings."""

    codes: Codes
    starts: Ints
    ends: Ints

    def strings(self, rows: Flags | slice = slice(None)) -> list[str]:
        spans = map(slice, self.starts[rows].tolist(), self.ends[rows].tolist())
        return list(map(to_text(self.codes).__getitem__, spans))

    def packed(self) -> tuple[Ints, Flags]:
        """A row of four numbers that spells each word, and the words that do not fit in one."""
        lengths = self.ends - self.starts
        unfit = (lengths > _PACKED_LENGTH) | (lengths == 0)
        narrow = np.zeros(len(self.codes) + _PACKED_LENGTH, np.uint16)
        narrow[: len(self.codes)] = self.codes
        # In a row, 0 means "past the end of the word". Here it wraps round, and so is large too.
        is_large = self.codes - 1 >= _LARGEST_CODE
        if np.count_nonzero(is_large):
            large = is_large.nonzero()[0]
            unfit |= large.searchsorted(self.starts) != large.searchsorted(self.ends)
        windows = np.ndarray(len(self.codes) + 1, _PACKED_WORD, narrow, strides=2)
        rows = windows[self.starts].view(np.uint64).reshape(-1, len(_MIXERS))
        rows &= _MASKS.take(lengths * ~unfit, axis=0)
        return rows, unfit


def _unpacked(rows: Ints) -> list[str]:
    """NumPy makes strings three times as fast as slicing does."""
    words: list[str] = rows.view(np.uint16).astype(np.uint32).view(_WIDE_WORD).ravel().tolist()
    return words


def _with_room(table: NDArray[Any], size: int) -> NDArray[Any]:
    """The table, or a copy at least twice as long if it has fewer rows than `size`."""
    if len(table) >= size:
        return table
    larger = np.zeros((max(size, 2 * len(table)), *table.shape[1:]), table.dtype)
    larger[: len(table)] = table
    return larger


class WordRegister:
    """Gives every word that it meets a lasting number. Safe between threads."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._lock = threading.RLock()
        self._listed = 0
        # The number of the last word that had each hash, and each word's spelling, packed.
        self._slots = np.zeros(0, np.int32)
        self._spellings = np.zeros((1, len(_MIXERS)), np.uint64)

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

    def number_slices(self, words: Slices) -> Ints:
        """As `number`, but a word that was met recently never becomes a string.

        A hash only says where to look: the word found there must have the very same spelling.
        """
        if len(words.starts) < _FEWEST_WORTH_PACKING:
            return self.number(words.strings())
        rows, unfit = words.packed()
        slots = ((rows @ _MIXERS) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        with self._lock:
            self._slots = _with_room(self._slots, 1 << _SLOT_BITS)
            numbers = self._slots.take(slots).astype(np.intp)
            # A row's four comparisons, read as one number, are 0 only if all four agree.
            differences = (self._spellings.take(numbers, axis=0) != rows).view(np.uint32).ravel()
            missed = (differences.astype(bool) > unfit).nonzero()[0]
            if len(missed):
                rows = rows.take(missed, axis=0)
                numbers[missed] = found = self.number(_unpacked(rows))
                self._slots.put(slots.take(missed), found)
                self._spellings = _with_room(self._spellings, len(self.words))
                self._spellings.view(_PACKED_WORD).put(found, rows.view(_PACKED_WORD))
        if np.count_nonzero(unfit):
            numbers[unfit] = self.number(words.strings(unfit))
        return numbers

    def number(self, words: Sequence[str]) -> Ints:
        with self._lock:
            numbers = np.fromiter(map(self._numbers.__getitem__, words), np.intp, len(words))
            newest = list(islice(reversed(self._numbers), len(self._numbers) - len(self.words)))
            self.words += reversed(newest)
        return numbers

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
                filled, values = _with_room(filled, size), _with_room(values, size)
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
