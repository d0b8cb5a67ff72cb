"""The lines of a message, and how deeply each is quoted."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple


class Line(NamedTuple):
    """`words` have neither indent nor quotation marks, and end at `end`."""

    start: int
    end: int
    words: str
    typed: str
    #: How many times it is quoted.
    depth: int


def lines_of(text: str) -> list[Line]:
    lines, start = [], 0
    for typed in text.split("\n"):
        words = typed.lstrip("> \t").rstrip()
        depth = typed.count(">", 0, len(typed) - len(typed.lstrip("> \t")))
        lines.append(Line(start, start + len(typed.rstrip()), words, typed, depth))
        start += len(typed) + 1
    return lines


def paragraphs_of(lines: list[Line]) -> Iterator[list[Line]]:
    return (list(run) for filled, run in groupby(lines, lambda line: bool(line.words)) if filled)
