"""The words of a text as columns, and the two ways in which a tokenizer can find them."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Ints, frozen, lazy_property
from nutgraf.characters import Codes
from nutgraf.text.lexicon import Lexicon
from nutgraf.text.slices import SliceRegister, Slices
from nutgraf.text.words import WordRegister, WordSet

_CHUNK = 1 << 16
#: Fewer words than this are looked up quicker one by one.
_FEWEST_WORTH_PACKING = 100


class Scan(NamedTuple):
    """The words of a text in order, with the span of each.

    `written` lists them, or is the code points that the spans cut them from, which is faster.
    """

    written: list[str] | Codes
    starts: Ints
    ends: Ints

    @property
    def words(self) -> list[str]:
        if isinstance(self.written, list):
            return self.written
        return Slices(self.written, self.starts, self.ends).strings()

    @property
    def _is_worth_packing(self) -> bool:
        return not isinstance(self.written, list) and len(self.starts) >= _FEWEST_WORTH_PACKING

    def numbers_in(self, register: WordRegister) -> Ints:
        if isinstance(register, SliceRegister) and not isinstance(self.written, list):
            return register.number_slices(Slices(self.written, self.starts, self.ends))
        return register.number(self.words)


#: Finds the words of many sentences at once.
Scanner = Callable[[str], Scan]


def locating(words: Callable[[str], Iterable[str]]) -> Scanner:
    """A scanner made from a function that only lists a text's words. Punctuation is left out."""

    def scan(text: str) -> Scan:
        found, starts, ends, position = [], [], [], 0
        lowered = text.replace("İ", "i").lower()  # the one capital whose small form is longer
        for listed in words(text):
            word = " ".join(listed.split())
            if not any(map(str.isalnum, word)):
                continue
            start = lowered.find(word.lower(), position)
            if start < 0:
                # A word that the function rewrote has no place of its own.
                start = end = min(position, len(text) - 1)
            else:
                position = end = start + len(word)
            found.append(word)
            starts.append(start)
            ends.append(end)
        return Scan(found, np.array(starts, np.intp), np.array(ends, np.intp))

    return scan


@dataclass(frozen=True, eq=False)
class Tokens:
    """Every word of a text. A *form* is a word as written; a *term* is a stem or a stop word."""

    starts: Ints
    ends: Ints
    forms: Ints
    form_set: WordSet
    form_terms: Ints
    term_set: WordSet
    stop_terms: Flags
    scan: Scanner
    lexicon: Lexicon

    @classmethod
    def read(cls, text: str, cuts: list[int], scan: Scanner, lexicon: Lexicon) -> "Tokens":
        """Scan `text` piece by piece, so that only one piece's words are ever Python objects."""
        memory = lexicon.memory()
        pieces: list[tuple[Ints, Ints, Ints]] = []
        register = memory.listed_forms
        for start, end in pairwise(cuts):
            found = scan(text[start:end])
            if not pieces and found._is_worth_packing:
                register = memory.packed_forms
            pieces.append((found.starts + start, found.ends + start, found.numbers_in(register)))
        starts, ends, numbers = _joined(pieces)
        del pieces
        forms, form_set = register.distinct(numbers)
        form_terms, term_set, stop_terms = memory.terms_of(form_set)
        return cls(starts, ends, forms, form_set, form_terms, term_set, stop_terms, scan, lexicon)

    def __reduce__(self) -> tuple[Any, ...]:
        """A tokenizer's functions are often lambdas, which only cloudpickle can store."""
        import cloudpickle

        stored = cloudpickle.dumps([getattr(self, field.name) for field in fields(self)])
        return _unpickled, (stored,)

    @lazy_property
    def spellings(self) -> list[str]:
        return self.form_set.strings()

    @lazy_property
    def vocabulary(self) -> list[str]:
        return self.term_set.strings()

    @lazy_property
    def term_ids(self) -> dict[str, int]:
        return dict(zip(self.vocabulary, range(len(self.vocabulary)), strict=True))


def _joined(pieces: list[tuple[Ints, Ints, Ints]]) -> list[Ints]:
    if len(pieces) == 1:
        return [frozen(column.astype(np.intp, copy=False)) for column in pieces[0]]
    nothing = (np.zeros(0, np.intp),) * 3
    return [frozen(np.concatenate(column)) for column in zip(nothing, *pieces, strict=True)]


def _unpickled(stored: bytes) -> Tokens:
    return Tokens(*pickle.loads(stored))


def chunk_cuts(sentence_starts: Ints, length: int) -> list[int]:
    """Cuts between sentences that leave pieces small enough for the processor's cache."""
    if length <= _CHUNK:
        return [0, length]
    chunks = sentence_starts // _CHUNK
    return [0, *sentence_starts[1:][chunks[1:] != chunks[:-1]].tolist(), length]
