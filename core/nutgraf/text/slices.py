"""Numbers the words of a text straight from its code points, with a hash table made of arrays.

A dictionary waits for the memory at each new word. An array fetches many cells at a time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Ints, offsets_of, with_room
from nutgraf.characters import Codes, to_codes, to_text
from nutgraf.text.words import WordRegister

_SLOT_BITS = 18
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

    @classmethod
    def of(cls, words: Sequence[str]) -> "Slices":
        offsets = offsets_of(np.fromiter(map(len, words), np.intp, len(words)))
        return cls(to_codes("".join(words)), offsets[:-1], offsets[1:])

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


class SliceRegister(WordRegister):
    """A slot of the table belongs for good to one of the first words that hash to it.

    The few words that find their slot taken, or cannot be packed, go to the dictionary.
    """

    def __init__(self) -> None:
        super().__init__()
        super().number([""])  # so that 0 can mark a free slot
        self._owners = np.zeros(1 << _SLOT_BITS, np.int32)
        #: By number, the packed spelling of each word that owns a slot.
        self._spellings = np.zeros((1, len(_MIXERS)), np.uint64)

    def number(self, words: Sequence[str]) -> Ints:
        return self.number_slices(Slices.of(words))

    def number_slices(self, words: Slices) -> Ints:
        rows, unfit = words.packed()
        slots = ((rows @ _MIXERS) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        with self._lock:
            numbers = self._owners.take(slots)
            homeless = ((numbers == 0) > unfit).nonzero()[0]
            if len(homeless):
                numbers[homeless] = self._settle(rows.take(homeless, axis=0), slots.take(homeless))
            # A row's four comparisons, read as one number, are 0 only if all four agree.
            spellings = self._spellings.take(numbers, axis=0, mode="clip")
            differences = (spellings != rows).view(np.uint32).ravel()
            displaced = (differences.astype(bool) > unfit).nonzero()[0]
            if len(displaced):
                numbers[displaced] = super().number(_unpacked(rows.take(displaced, axis=0)))
        if np.count_nonzero(unfit):
            numbers[unfit] = super().number(words.strings(unfit))
        return numbers

    def _settle(self, rows: Ints, slots: Ints) -> Ints:
        """Gives each of these free slots to one of the words that want it. Returns the owners."""
        # If an interrupt leaves a claim behind, its slot only sends every word to the dictionary.
        claims = np.arange(-len(slots), 0, dtype=np.int32)
        self._owners.put(slots, claims)
        winners = (self._owners.take(slots) == claims).nonzero()[0]
        first, end, rows = len(self.words), len(self.words) + len(winners), rows.take(winners, 0)
        self._spellings = with_room(self._spellings, end)
        self._spellings[first:end] = rows
        self.words += _unpacked(rows)
        self._owners.put(slots.take(winners), np.arange(first, end))
        return self._owners.take(slots)


def _unpacked(rows: Ints) -> list[str]:
    """NumPy makes strings three times as fast as slicing does."""
    words: list[str] = rows.view(np.uint16).astype(np.uint32).view(_WIDE_WORD).ravel().tolist()
    return words
