"""The words of a text as columns, and the two ways in which a tokenizer can find them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Ints, frozen, numbered
from nutgraf.text.lexicon import Lexicon

_CHUNK = 1 << 17


class Scan(NamedTuple):
    """The words of a text in order, with the span of each."""

    words: list[str]
    starts: Ints
    ends: Ints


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
    spellings: list[str]
    form_terms: Ints
    vocabulary: list[str]
    stop_terms: Flags
    scan: Scanner
    lexicon: Lexicon

    @classmethod
    def read(cls, text: str, cuts: list[int], scan: Scanner, lexicon: Lexicon) -> "Tokens":
        """Scan `text` piece by piece, so that only one piece's words are ever Python objects."""
        starts, ends = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]

        def batches() -> Iterator[list[str]]:
            yield []
            for start, end in pairwise(cuts):
                found = scan(text[start:end])
                starts.append(found.starts + start)
                ends.append(found.ends + start)
                yield found.words

        forms, spellings = numbered(batches())
        terms, vocabulary = numbered([lexicon.terms(spellings)])
        return cls(
            frozen(np.concatenate(starts)),
            frozen(np.concatenate(ends)),
            frozen(forms),
            spellings,
            frozen(terms),
            vocabulary,
            frozen(lexicon.stop_flags(vocabulary)),
            scan,
            lexicon,
        )

    @cached_property
    def term_ids(self) -> dict[str, int]:
        return dict(zip(self.vocabulary, range(len(self.vocabulary)), strict=True))


def chunk_cuts(sentence_starts: Ints, length: int) -> list[int]:
    """Cuts between sentences that leave pieces small enough for the processor's cache."""
    if length <= _CHUNK:
        return [0, length]
    chunks = sentence_starts // _CHUNK
    return [0, *sentence_starts[1:][chunks[1:] != chunks[:-1]].tolist(), length]
