"""The three things by which a question and a sentence are matched, each as a whole number.

A *word* is a term. A *piece* is a Chinese character, or the first letters of any other term or of
each part of a compound. So it matches however Chinese was segmented, whatever ending the stemmer
left, and with or without a hyphen. A *pair* is two pieces in a row.
"""

import re
import zlib
from typing import TypeVar

import numpy as np

from nutgraf import Corpus, WordColumn
from nutgraf.arrays import Ints
from nutgraf.characters import HAN_RANGES

_HAN = re.compile(f"[{HAN_RANGES}]")
_PART = re.compile(rf"[{HAN_RANGES}]|\d+(?:[.,:]\d+)*|[^\d\-‐‑_./@]+")
_LETTERS_IN_PIECE = 6
_MOST_PIECES = 4
#: A word's key is its term's index, which is below the first piece; pairs lie above all pieces.
_FIRST_PIECE = 1 << 32
_FIRST_PAIR = 1 << 36
KEY_BITS = 37

_Keys = TypeVar("_Keys", int, Ints)


def pieces_of(term: str) -> list[int]:
    is_plain = term.isascii() and term.isalpha()
    parts = [term] if is_plain else _PART.findall(term)[:_MOST_PIECES] or [term]
    return [
        _FIRST_PIECE + zlib.crc32(part[:_LETTERS_IN_PIECE].encode("utf-8", "replace"))
        for part in parts
    ]


def pair_of(first: _Keys, second: _Keys) -> _Keys:
    return (first * 1_000_003 + second) & (_FIRST_PAIR - 1) | _FIRST_PAIR


def pieces_in(corpus: Corpus) -> tuple[Ints, Ints]:
    """The pieces of a corpus in reading order, and the sentence of each."""
    by_token = corpus.of_terms(_PIECES).take(corpus.terms, axis=0).ravel()
    places = by_token.astype(bool).nonzero()[0]
    return by_token[places], corpus.token_sentences[places // _MOST_PIECES]


def is_chinese(term: str) -> bool:
    return bool(_HAN.match(term))


def _padded_pieces(terms: list[str]) -> Ints:
    flat, padding = [], [0] * _MOST_PIECES
    for pieces in map(pieces_of, terms):
        flat += pieces + padding[len(pieces) :]
    return np.array(flat).reshape(-1, _MOST_PIECES)


_PIECES = WordColumn(_padded_pieces, (np.int64, _MOST_PIECES))
