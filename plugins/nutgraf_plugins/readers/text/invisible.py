"""Characters that take no room, and so must not change how a text seems to be laid out."""

import re
from bisect import bisect_left, bisect_right

import numpy as np

from nutgraf import characters

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
#: Those that real texts have. To look for each is several times as quick as to look for all.
_USUAL = "\0\x1b\xad\u200b\u200e\u200f\u2060\ufeff"


class Visible:
    """A text without its invisible characters, and the way back to its offsets."""

    def __init__(self, typed: str) -> None:
        self.text = typed
        #: Where in `text` each character was left out.
        self.gaps: list[int] = []
        if any(map(typed.__contains__, _USUAL)):
            codes = characters.to_codes(typed)
            is_invisible = (characters.kinds_of(codes) & characters.INVISIBLE).astype(bool)
            if "\x1b" in typed:
                for found in _COLOUR_CODE.finditer(typed):
                    is_invisible[found.start() : found.end()] = True
            places = is_invisible.nonzero()[0]
            self.text = characters.to_text(codes[~is_invisible])
            self.gaps = (places - np.arange(len(places))).tolist()

    def typed_span(self, start: int, end: int) -> tuple[int, int]:
        start += bisect_right(self.gaps, start)
        return start, max(start, end + bisect_left(self.gaps, end))
