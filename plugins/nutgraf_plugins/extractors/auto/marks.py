"""The punctuation on either side of a phrase."""

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Ints
from nutgraf.characters import Codes


class Mark:
    """Kinds of punctuation. A word or a space is of kind 0."""

    ALL = QUOTE, BRACKET, GLOSS, COLON, COMMA, SERIES, PATH, STOP = range(1, 9)


def _table(marks: dict[int, str]) -> Ints:
    table = np.zeros(0xFF20, np.uint8)
    for mark, its_characters in marks.items():
        table[characters.to_codes(its_characters)] = mark
    return table


_EITHER_SIDE = {
    Mark.COLON: ":：",
    Mark.COMMA: ",，;；",
    Mark.SERIES: "、",
    Mark.PATH: "/@<>=#$",
    Mark.STOP: "\n!?。！？",
}
_BEFORE = _table(
    {**_EITHER_SIDE, Mark.QUOTE: '"“‘「『《', Mark.BRACKET: "(（", Mark.PATH: "/@-.#$<"}
)
#: An opening bracket after a term often explains or abbreviates it.
_AFTER = _table({**_EITHER_SIDE, Mark.QUOTE: '"”’」』》', Mark.BRACKET: ")）", Mark.GLOSS: "(（"})
_AFTER[ord(".")] = Mark.STOP


def marks_before(codes: Codes, starts: Ints) -> Ints:
    return _BEFORE.take(codes[starts - 1], mode="clip").astype(np.intp)


def marks_after(codes: Codes, ends: Ints) -> Ints:
    """One space is passed over."""
    following = codes.take(ends + (codes[ends] == ord(" ")), mode="clip")
    return _AFTER.take(following, mode="clip").astype(np.intp)
