"""Characters that take no room, and so must not change how a text seems to be laid out."""

from bisect import bisect_left, bisect_right

from nutgraf.patterns import compile_on_first_use

_INVISIBLE = compile_on_first_use(
    r"\x1b\[[0-9;]*[A-Za-z]"  # a terminal's colour code
    "|[\0-\b\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
#: Those that real texts have. To look for each is several times as quick as the pattern.
_USUAL = "\0\x1b\xad\u200b\u200e\u200f\u2060\ufeff"


class Visible:
    """A text without its invisible characters, and the way back to its offsets."""

    def __init__(self, typed: str) -> None:
        self.text = typed
        #: Where in `text` each character was left out.
        self.gaps: list[int] = []
        if any(map(typed.__contains__, _USUAL)):
            self.text = _INVISIBLE.sub("", typed)
            for found in _INVISIBLE.finditer(typed):
                self.gaps += [found.start() - len(self.gaps)] * len(found[0])

    def typed_span(self, start: int, end: int) -> tuple[int, int]:
        start += bisect_right(self.gaps, start)
        return start, max(start, end + bisect_left(self.gaps, end))
