"""The lines of a message, and how deeply each is quoted."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

# In ">90% of users" the sign means "more than", and some servers put one before "From".
_NO_QUOTATION = re.compile(r"[ \t]*+>=?[$£€¥]?\d|>From ")
_NOT_LETTERS = re.compile(r"[\W_]+")
#: In characters. The message that is answered comes first, and is seldom longer.
_LONGEST_SEARCHED = 100_000
#: In characters: enough to know a passage by.
OPENING_LENGTH = 20


class Line(NamedTuple):
    """`words` have neither indent nor quotation marks, and end at `end`."""

    start: int
    end: int
    words: str
    typed: str
    #: How many times it is quoted.
    depth: int


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    start = 0
    for typed in text.replace("\xa0", " ").replace("\ufeff", " ").split("\n"):
        words = typed.lstrip("> \t").strip()
        depth = typed.count(">", 0, len(typed) - len(typed.lstrip("> \t")))
        if depth and _NO_QUOTATION.match(typed) and not (lines and lines[-1].depth):
            words, depth = typed.strip(), 0
        lines.append(Line(start, start + len(typed.rstrip()), words, typed, depth))
        start += len(typed) + 1
    return lines


def paragraphs_of(lines: list[Line]) -> Iterator[list[Line]]:
    return (list(run) for filled, run in groupby(lines, lambda line: bool(line.words)) if filled)


def letters_of(text: str) -> str:
    """What stays of a text however it is wrapped, quoted or marked up."""
    return _NOT_LETTERS.sub("", text).casefold()


class Wording:
    """Some text, in which to look for a passage that may have been copied from it."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._letters = letters_of("".join(pieces)[:_LONGEST_SEARCHED])

    def has(self, passage: str) -> bool:
        letters = letters_of(passage)
        return bool(letters) and letters in self._letters
