"""Characters that take no room, and so must not change how a text seems to be laid out."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

_COLOUR_CODE = re.compile(r"\x1b(?:\[[0-9;]*[A-Za-z])?")
#: Those that real texts have. To look for each is several times as quick as to look for all.
_INVISIBLE = "\0\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


class Visible:
    """A text without its invisible characters, and the way back to its offsets."""

    def __init__(self, typed: str) -> None:
        self.text = typed
        #: Where in `text` each character was left out.
        self.gaps: list[int] = []
        if places := _invisible_places(typed):
            self.gaps = [place - number for number, place in enumerate(places)]
            edges = pairwise([-1, *places, len(typed)])
            self.text = "".join([typed[before + 1 : after] for before, after in edges])

    def typed_span(self, start: int, end: int) -> tuple[int, int]:
        start += bisect_right(self.gaps, start)
        return start, max(start, end + bisect_left(self.gaps, end))


def _invisible_places(text: str) -> list[int]:
    places = [
        found.start()
        for character in _INVISIBLE
        if character in text
        for found in re.finditer(character, text)
    ]
    if "\x1b" in text:
        places += [place for code in _COLOUR_CODE.finditer(text) for place in range(*code.span())]
    return sorted(places)
