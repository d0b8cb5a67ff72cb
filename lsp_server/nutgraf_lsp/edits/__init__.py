"""Changes to a source text, in its own syntax."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nutgraf import Document

Reader = Callable[[str], Document]

NEWLINE = re.compile(r"\r\n|\r|\n")


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def applied(source: str, edits: Iterable[Edit]) -> str:
    """The edits are in order, and do not overlap."""
    pieces, position = [], 0
    for start, end, text in edits:
        pieces += [source[position:start], text]
        position = end
    return "".join([*pieces, source[position:]])


def newline_of(source: str) -> str:
    found = NEWLINE.search(source)
    return found[0] if found else "\n"


def line_start(source: str, offset: int) -> int:
    """A byte-order mark is no part of the first line."""
    start = source.rfind("\n", 0, offset) + 1
    start = source.rfind("\r", start, offset) + 1 or start
    return start or min(offset, int(source.startswith("\ufeff")))


def line_above(source: str, start: int) -> tuple[int, str]:
    """The start and the text of the line above the one that begins at `start`."""
    if start <= source.startswith("\ufeff"):
        return start, ""
    end = start - (2 if source.endswith("\r\n", 0, start) else 1)
    above = line_start(source, end)
    return above, source[above:end]


def written_line_above(source: str, start: int) -> tuple[int, str]:
    """Like `line_above`, but passing over blank lines."""
    above, text = line_above(source, start)
    while above < start and not text.strip(" \t>"):
        start, (above, text) = above, line_above(source, above)
    return above, text


def squeezed(text: str) -> str:
    return "".join(text.split())
