"""Finds every stop of a text, and settles those that no rule could question, as most are.

This only saves time: `judge_stop` would say the same of each, one at a time.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Flags, Ints, code_table
from nutgraf.characters import BRACKET, HAN, KANA, LETTER, LINE_BREAK, STOP, UPPER, Codes, Kinds
from nutgraf.text.stops import BRACKET_REACH, DOUBTFUL_WORDS

#: In place of an ending's length, for a stop that has to be judged.
DOUBTFUL = -1
#: Likewise, for a stop that ends no sentence.
GOES_ON = -2

#: A character's *shape* is the one of these that stands for its kind. `#` stands for any other.
_SHAPES = _ANY = '#aA0字 \n".?。'
#: The shapes allowed for the four characters before a mark, for the mark, and for the three after
#: it. Last comes the length of the sentence's ending, counted from the mark.
_PLAIN_ENDINGS = [
    ((_ANY, _ANY, _ANY, _ANY, "\n", _ANY, _ANY, _ANY), 0),
    ((_ANY, _ANY, _ANY, _ANY, ".?。", "\n", _ANY, _ANY), 1),
    ((_ANY, "aA ", "aA", "aA ", ".", " ", "A", _ANY), 1),  # word. Next
    ((_ANY, "aA ", "aA", "aA ", ".", " ", '"', "A"), 1),  # word. "Next
    ((_ANY, "aA ", "aA", "aA", ".", '"', " ", "A"), 2),  # word." Next
    (("0", "0", "0", "0", ".", " ", "A", _ANY), 1),  # 1999. Next
    ((_ANY, _ANY, _ANY, _ANY, "?", " ", "A", _ANY), 1),  # word? Next
    ((_ANY, _ANY, _ANY, _ANY, "。", "aA0字", _ANY, _ANY), 1),  # 句。下
    ((_ANY, _ANY, _ANY, "aA0", ".", "a", _ANY, _ANY), GOES_ON),  # example.com
    ((_ANY, _ANY, _ANY, "A", ".", "A", _ANY, _ANY), GOES_ON),  # U.S
    ((_ANY, _ANY, _ANY, "0", ".", "0", _ANY, _ANY), GOES_ON),  # 2.5
    ((" ", "A", ".", "A", ".", " ", "a", "a "), GOES_ON),  # U.S. law
]
_AROUND = np.arange(-4, 4)[:, None]
#: With fewer marks than this, it is quicker to judge them all.
_FEWEST_WORTH_SETTLING = 10
_IS_CLOSING_BRACKET = code_table(")）》")
_HASH_WEIGHTS = np.array([32**3, 32**2, 32, 1])
_HASH_SIZE = 65521


def find_marks(text: str) -> tuple[Sequence[int], Sequence[int]]:
    """The places of the stops and line feeds, and the length of the ending that each one starts."""
    codes = characters.to_codes(text)
    kinds = characters.kinds_of(codes)
    marks = (kinds & (STOP | LINE_BREAK)).astype(bool).nonzero()[0]
    places = marks.data  # like a list, but a long text's takes a fifth of the memory
    if len(places) < _FEWEST_WORTH_SETTLING:
        return places, [0 if text[place] == "\n" else DOUBTFUL for place in places]
    around = codes.take(marks + _AROUND, mode="clip")
    shapes = _SHAPE_OF_CODE.take(around, mode="clip")
    lengths = _ENDING_LENGTHS.take(np.bitwise_and.reduce(_ENDINGS_ALLOWED.take(shapes + _ROWS)))
    is_doubtful = _IS_DOUBTFUL_HASH.take(_hashes_of_last_words(around[:4]))
    if ")" in text or "）" in text or "》" in text:
        is_doubtful |= _is_before_closing_bracket(marks, codes, kinds)
    lengths[is_doubtful & (lengths > 0)] = DOUBTFUL
    return places, lengths.data


def _is_before_closing_bracket(marks: Ints, codes: Codes, kinds: Kinds) -> Flags:
    is_bracket = (kinds & BRACKET).astype(bool)
    is_bracket[-1] = True  # so that one follows every mark
    brackets = is_bracket.nonzero()[0]
    following = brackets.take(brackets.searchsorted(marks))
    closes = _IS_CLOSING_BRACKET.take(codes.take(following), mode="clip")
    return closes & (following <= marks + (BRACKET_REACH + 2))


def _hashes_of_last_words(codes: Codes) -> Ints:
    """From columns of four characters: a hash of the last word's letters, whatever their case."""
    letters = _LETTER_NUMBERS.take(codes, mode="clip")
    letters[0] *= letters[1].astype(bool)  # it may belong to the word before
    return _HASH_WEIGHTS @ letters % _HASH_SIZE


def _character_tables() -> tuple[Ints, Ints]:
    """By code point: the shape, and a number that a letter shares with its capital."""
    codes = np.arange(0xFF21, dtype=np.uint32)
    kinds = characters.kinds_of(codes)
    # Only Latin, Greek and Cyrillic letters, without the ligatures and accents that the rules fold.
    is_letter = (kinds & LETTER > 0) & ((codes < 0x250) | ((codes >= 0x386) & (codes < 0x482)))
    shapes = np.zeros(len(codes), np.uint8)
    shapes[is_letter] = _SHAPES.index("a")
    shapes[is_letter & (kinds & UPPER > 0)] = _SHAPES.index("A")
    shapes[kinds & (HAN | KANA) > 0] = _SHAPES.index("字")
    for members in "0123456789", " ", "\n", "\"'“”’", ".", "?!", "。！？":
        shapes[characters.to_codes(members)] = _SHAPES.index(members[0])
    return shapes, (codes % 32 * is_letter).astype(np.uint8)


def _ending_tables() -> tuple[Ints, Ints]:
    """A set of `_PLAIN_ENDINGS` is a number with a bit for each.

    The first table has the set that allows each shape at each place around a mark. The second has
    the length of the ending for each set; no two of them ever fit the same mark.
    """
    allowed = np.zeros((len(_AROUND), len(_SHAPES)), np.intp)
    lengths = np.full(1 << len(_PLAIN_ENDINGS), DOUBTFUL)
    for number, (places, length) in enumerate(_PLAIN_ENDINGS):
        allowed += np.array([[shape in place for shape in _SHAPES] for place in places]) << number
        lengths[1 << number] = length
    return allowed, lengths


def _doubtful_hashes() -> Flags:
    numerals = ["".join(each) for size in (2, 3, 4) for each in product("ivx", repeat=size)]
    tails = "".join(word[-4:].rjust(4) for word in [*DOUBTFUL_WORDS, *numerals, "ps"])
    is_doubtful = np.zeros(_HASH_SIZE, bool)
    is_doubtful[_hashes_of_last_words(characters.to_codes(tails).reshape(-1, 4).T)] = True
    return is_doubtful


_SHAPE_OF_CODE, _LETTER_NUMBERS = _character_tables()
_ENDINGS_ALLOWED, _ENDING_LENGTHS = _ending_tables()
#: Where each place's row starts in `_ENDINGS_ALLOWED`.
_ROWS = np.arange(len(_AROUND))[:, None] * len(_SHAPES)
_IS_DOUBTFUL_HASH = _doubtful_hashes()
