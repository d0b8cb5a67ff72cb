"""The punctuation on either side of a phrase."""

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Ints
from nutgraf.characters import Codes


class Mark:
    """Kinds of punctuation. A word or a space is `NONE`."""

    NONE, QUOTE, OPENING, CLOSING, COLON, COMMA, SERIES, PATH, STOP = range(9)


MARKS = Mark.STOP + 1
_CHARACTERS = {
    Mark.QUOTE: '"“”‘’「」『』《》',
    Mark.OPENING: "(（",
    Mark.CLOSING: ")）",
    Mark.COLON: ":：",
    Mark.COMMA: ",，;；",
    Mark.SERIES: "、",
    Mark.PATH: "/@<>=#$-",
    Mark.STOP: "\n.!?。！？",
}


def _table() -> Ints:
    table = np.zeros(0xFF20, np.uint8)
    for mark, its_characters in _CHARACTERS.items():
        table[characters.to_codes(its_characters)] = mark
    return table


_TABLE = _table()


def marks_around(codes: Codes, starts: Ints, ends: Ints) -> Ints:
    """Two rows: the `Mark` before each span, and the one after it, or after a space there."""
    places = np.array([starts - 1, ends + (codes[ends] == ord(" "))])
    return _TABLE.take(codes.take(places, mode="clip"), mode="clip").astype(np.intp)
