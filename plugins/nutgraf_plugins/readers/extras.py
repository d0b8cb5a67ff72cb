"""Table rows and code blocks, which are worked out only if someone asks for them."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nutgraf import Document, Extra, Prose

#: Reads a piece of some markup, such as one cell.
Read = Callable[[str], Document]

_LONGEST_COLUMN_NAME = 100
_WIDEST_CELL = 100
_LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r"[^\s>][^\r\n]*(?<![ \t])")
# A row of single dashes is a rule only as the second line; further down they mean "none".
_RULE = re.compile(r"[-|:+= \t]*+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")


class Row(NamedTuple):
    """A row's span in the source, and the text of its cells."""

    start: int
    end: int
    cells: Sequence[str]


class Grid:
    """Puts cells in their columns, where some span several columns or rows."""

    def __init__(self) -> None:
        self.cells: list[str] = []
        #: By column, the text of a cell that reaches down from above, and for how many more rows.
        self._from_above: dict[int, tuple[str, int]] = {}

    def add(self, text: str, columns: int = 1, rows: int = 1) -> None:
        for cell in [text, *[""] * (min(columns, _WIDEST_CELL) - 1)]:
            if rows > 1 and len(self.cells) < _WIDEST_CELL:
                self._from_above[len(self.cells)] = cell, rows - 1
            self.cells.append(cell)
        self._take_from_above()

    def end_row(self) -> list[str]:
        cells, self.cells = self.cells, []
        self._take_from_above()
        return cells

    def _take_from_above(self) -> None:
        while len(self.cells) in self._from_above:
            text, rows = self._from_above.pop(len(self.cells))
            if rows > 1:
                self._from_above[len(self.cells)] = text, rows - 1
            self.cells.append(text)


class Deferred:
    """Extras as calls that are yet to be made. It pickles if the functions are a module's own."""

    def __init__(self) -> None:
        self._calls: list[tuple[Callable[..., Iterable[Extra]], tuple[Any, ...]]] = []

    def add(self, find: Callable[..., Iterable[Extra]], *arguments: Any) -> None:
        self._calls.append((find, arguments))

    def __iter__(self) -> Iterator[Extra]:
        for find, arguments in self._calls:
            yield from find(*arguments)


def code_block(source: str, start: int, end: int, margin: str = "") -> Iterator[Extra]:
    """The code in a span of the source. `margin` is the pattern of marks that start each line."""
    typed = source[start:end]
    before = _LINE_END.split(source[max(start - 200, 0) : start])[-1]
    lines = _LINE_END.split(("" if before.strip(" \t>") else before) + typed)
    if margin:
        lines = [re.sub(f"^{margin}", "", line) for line in lines]
    first = start + len(typed) - len(re.sub(f"^{margin}", "", typed).lstrip())
    last = start + len(typed.rstrip())
    return code(first, last, "\n".join(lines))


def code(start: int, end: int, text: str) -> Iterator[Extra]:
    """Code that is shown as `text`, with its lines moved out to the margin."""
    lines = "\n".join(line.rstrip() for line in _LINE_END.split(text))
    yield Extra("code", start, end, textwrap.dedent(lines).strip("\n"))


def table_rows(header: Sequence[str], rows: Iterable[Row]) -> Iterator[Extra]:
    """Each row as "Plan: Pro | Price: $12", so that it makes sense alone. `header` may be empty."""
    names = [name[:_LONGEST_COLUMN_NAME].rstrip(":：") for name in header]
    for start, end, cells in rows:
        named = zip([*names, *[""] * len(cells)], cells, strict=False)
        if text := " | ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell):
            yield Extra("table_row", start, end, text)


def pipe_table(source: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    """A table of `| a | b |` lines. The first is its header if a rule follows that."""
    header: Sequence[str] = ()
    rows: list[Row] = []
    for line in _LINE.finditer(source, start, end):
        may_be_rule = "--" in line[0] or ("-" in line[0] and len(rows) == 1 and not header)
        if not (may_be_rule and _RULE.fullmatch(line[0])):
            cells = _CELL_BORDER.split(line[0].removeprefix("|"))
            rows.append(Row(*line.span(), [plain_text(read(cell.strip())) for cell in cells]))
        elif len(rows) == 1 and not header:
            header = rows.pop().cells
    return table_rows(header, rows)


def plain_text(document: Document) -> str:
    """All of a document's prose, on one line."""
    return Prose([document]).text.strip().replace("\n", " ")
