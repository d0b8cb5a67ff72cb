"""LSP positions to and from offsets in code points."""

from functools import cached_property

import numpy as np
from lsprotocol.types import Position, Range

from nutgraf import characters
from nutgraf.arrays import Ints

#: For each encoding, the code points from which a character takes one unit more.
_STEPS = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}


class Lines:
    """Only LF, CRLF and CR end a line: `str.splitlines`, which pygls uses, knows more endings."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        self._steps = _STEPS[encoding]

    def offset(self, position: Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        start, end = int(self._starts[position.line]), len(self._text)
        if position.line + 1 < len(self._starts):
            end = int(self._starts[position.line + 1])
            end -= 2 if self._text.endswith("\r\n", start, end) else 1
        units = self._units[start : end + 1]
        return start + int(units.searchsorted(units[0] + position.character, "right")) - 1

    def span(self, range: Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range.start), self.offset(range.end)))
        return start, end

    def position(self, offset: int) -> Position:
        line = int(self._starts.searchsorted(offset, "right")) - 1
        return Position(line, int(self._units[offset] - self._units[self._starts[line]]))

    def positions(self, offsets: Ints) -> tuple[Ints, Ints]:
        """The lines and the columns of many offsets."""
        lines = self._starts.searchsorted(offsets, "right") - 1
        return lines, self._units[offsets] - self._units[self._starts[lines]]

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    @cached_property
    def _starts(self) -> Ints:
        codes = characters.to_codes(self._text)
        feeds, returns = codes == 10, codes == 13
        returns[:-1] &= ~feeds[1:]
        return np.append(0, (feeds | returns).nonzero()[0] + 1)

    @cached_property
    def _units(self) -> Ints:
        """The number of code units before each offset."""
        units = np.arange(len(self._text) + 1)
        if not self._text.isascii():
            codes = characters.to_codes(self._text)
            extra = np.zeros(len(codes), np.uint8)
            for step in self._steps:
                extra += codes >= step
            units[1:] += extra.cumsum(dtype=np.intp)
        return units
