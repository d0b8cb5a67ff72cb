"""The three things by which a question and a sentence are matched, each as a whole number.

A *word* is a term. A *piece* is a Chinese character, or the first letters of any other term, so
that it matches however Chinese was segmented, and whatever ending the stemmer left. A *pair* is
two pieces in a row.
"""

import re
import zlib
from typing import NamedTuple

import numpy as np

from nutgraf import Corpus, WordColumn
from nutgraf.arrays import Ints
from nutgraf.characters import HAN_RANGES

_HAN = re.compile(f"[{HAN_RANGES}]")
_LETTERS_IN_PIECE = 5
_MOST_PIECES = 4
#: A word's key is its term's index, which is below the first piece; pairs lie above all pieces.
_FIRST_PIECE = 1 << 32
_FIRST_PAIR = 1 << 36
KEY_BITS = 37


class Pieces(NamedTuple):
    """The pieces of a corpus in reading order, and the token that each is from."""

    keys: Ints
    tokens: Ints

    @classmethod
    def of(cls, corpus: Corpus) -> "Pieces":
        by_token = corpus.of_terms(_PIECES).take(corpus.terms, axis=0).ravel()
        places = by_token.astype(bool).nonzero()[0]
        return cls(by_token[places], places // _MOST_PIECES)

    def pairs(self) -> Ints:
        """The key of each piece but the last, together with the next."""
        return (self.keys[:-1] * 1_000_003 + self.keys[1:]) % _FIRST_PAIR + _FIRST_PAIR


def is_chinese(term: str) -> bool:
    return bool(_HAN.match(term))


def _pieces_of(term: str) -> list[int]:
    if is_chinese(term):
        codes = [ord(character) for character in term[:_MOST_PIECES]]
    else:
        codes = [zlib.crc32(term[:_LETTERS_IN_PIECE].encode(errors="replace"))]
    return [_FIRST_PIECE + code for code in codes] + [0] * (_MOST_PIECES - len(codes))


_PIECES = WordColumn(lambda terms: list(map(_pieces_of, terms)), (np.int64, _MOST_PIECES))
