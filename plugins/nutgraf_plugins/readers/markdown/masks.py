"""A copy of the source that can be written over, for the parser to see in its place."""

import io
import re
from collections.abc import Callable
from typing import NamedTuple

from nutgraf.patterns import compile_on_first_use

# Texts do not hold these noncharacters, and to the parser they are like any letter.
#: Stands for source that is not to be read.
HIDDEN = "\ufdd0"
#: Stands for source that is read as typed, as a placeholder.
PLACEHOLDER = "\ufdd1"
#: Stands for the mark that opens a superscript.
CARET = "\ufdd2"
#: Makes the rest of a line a paragraph of its own: the parser takes it for a heading.
OWN_PARAGRAPH = "# " + HIDDEN

_LINE_CONTENT = re.compile(r"[^\n]+")


class Masks:
    """`text` stays as it was given. Nothing that is written over it changes an offset."""

    def __init__(self, text: str) -> None:
        self.text = text
        #: The spans of the tables, and of code that the parser would not know for code.
        self.tables: list[tuple[int, int]] = []
        self.code: list[tuple[int, int]] = []
        #: The line feeds before the lines that open a container, and before closing fences.
        self.containers: set[int] = set()
        self.closing_fences: set[int] = set()
        self._copy: io.StringIO | None = None
        self._closers: dict[str, re.Match[str] | None] = {}
        self._left_to_search = 100 * len(text)

    def put(self, start: int, replacement: str) -> int:
        """Returns where the replacement ends, as do `hide` and `blank`."""
        self._copy = self._copy or io.StringIO(self.text, newline="\n")
        self._copy.seek(start)
        return start + self._copy.write(replacement)

    def hide(self, start: int, end: int) -> int:
        """Take something out of a paragraph, which goes on after it."""
        return self.put(start, HIDDEN * (end - start))

    def blank(self, start: int, end: int) -> int:
        """Turn lines into blank ones, which end a paragraph."""
        lines = self.text[start:end]
        return self.put(start, _LINE_CONTENT.sub(lambda line: " " * len(line[0]), lines))

    def remove(self, start: int, end: int) -> int:
        """`blank` for what has its lines to itself, and `hide` for anything else."""
        return (self.blank if self.fills_its_line(start, end) else self.hide)(start, end)

    def closer(self, pattern: str, position: int) -> re.Match[str] | None:
        """The next match. Searches are remembered and rationed, or they could be quadratic."""
        known = self._closers.get(pattern)
        if known and known.start() >= position:
            return known
        if (pattern in self._closers and not known) or self._left_to_search < 0:
            return None
        found = self._closers[pattern] = re.compile(pattern).search(self.text, position)
        self._left_to_search -= (found.end() if found else len(self.text)) - position
        return found

    def line_feed_before(self, position: int) -> int:
        return position - len(self.before(position)) - 1

    def before(self, position: int) -> str:
        """The last of what precedes a position in its line."""
        return self.text[max(position - 200, 0) : max(position, 0)].rpartition("\n")[2]

    def after(self, position: int) -> str:
        """The first of what follows a position in its line."""
        return self.text[position : position + 200].partition("\n")[0]

    def fills_its_line(self, start: int, end: int) -> bool:
        return not self.before(start).strip(" \t>") and not self.after(end).strip()

    def masked(self) -> str:
        return self._copy.getvalue() if self._copy else self.text


#: Masks one use of some syntax, and returns where to go on; or None if it proves to be none.
Mask = Callable[[Masks, re.Match[str]], int | None]


class Syntax(NamedTuple):
    first: str
    pattern: re.Pattern[str]
    mask: Mask


def syntax(first: str, rest: str, mask: Mask) -> Syntax:
    """What starts with the character `first` and goes on as the pattern `rest`."""
    return Syntax(first, compile_on_first_use(re.escape(first) + rest), mask)


def hide(masks: Masks, found: re.Match[str]) -> int:
    return masks.hide(*found.span())


def blank(masks: Masks, found: re.Match[str]) -> int:
    return masks.blank(*found.span())


def leave_alone(masks: Masks, found: re.Match[str]) -> int:
    return found.end()
