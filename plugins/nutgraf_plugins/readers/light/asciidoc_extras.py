"""The listings and tables of AsciiDoc."""

import re
from collections.abc import Iterator

from nutgraf import Extra
from nutgraf_plugins.readers.extras import Grid, Read, Row, code_block, plain_text, table_rows

_LINE = re.compile(r"[^\r\n]*[^\s]")
# A cell may open with how many columns and rows it spans, its alignment and its style.
_CELL = re.compile(
    r"(?:(?<!\S)(?:(\d{1,2})?(?:\.(\d{1,3}))?\+)?[<^>]?(?:\.[<^>])?[adehlms]?)?(?<!\\)\|"
)
_COLUMNS = re.compile(r"cols=(?:\"([^\"]*+)\"|([^,\]]++))")


def delimited(source: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    """A block between two delimiters, with any line of attributes above it."""
    lines = list(_LINE.finditer(source, start, end))
    attributes = lines.pop(0)[0] if lines[0][0].startswith("[") else ""
    if re.match(r"\.\w", lines[0][0]):
        lines.pop(0)  # its title
    if len(lines) < 3 or attributes.startswith(("[comment", "[stem", "[latexmath", "[asciimath")):
        return
    body = lines[1].start(), lines[-2].end()
    if lines[0][0].startswith("|"):
        has_header = "header" in attributes.replace("noheader", "") or (
            "noheader" not in attributes
            and lines[1].start() - lines[0].end() <= 2
            and len(source[lines[1].end() : lines[2].start()].splitlines()) > 1
        )
        rows = list(_rows(source, *body, _width(attributes, lines[1][0]), read))
        yield from table_rows(rows.pop(0).cells if has_header and rows else (), rows)
    elif lines[0][0].startswith(("-", ".", "`")):
        yield from code_block(source, *body)


def styled_paragraph(source: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    """Lines that are code for being indented, or for the style above them."""
    lines = list(_LINE.finditer(source, start, end))
    code = [line for line in lines if not line[0].startswith("[")]
    if code and not lines[0][0].startswith(("[comment", "[stem", "[latexmath", "[asciimath")):
        yield from code_block(source, code[0].start(), end)


def _width(attributes: str, first_line: str) -> int:
    if columns := _COLUMNS.search(attributes):
        specifications = re.split("[,;]", columns[1] or columns[2] or "")
        if len(specifications) == 1 and specifications[0].isdecimal():
            return min(int(specifications[0][:3]), 100)
        repeats = (re.match(r"\s*(\d{1,2})\*", each) for each in specifications)
        return sum(int(repeat[1]) if repeat else 1 for repeat in repeats)
    return sum(int(cell[1] or 1) for cell in _CELL.finditer(first_line))


def _rows(source: str, start: int, end: int, width: int, read: Read) -> Iterator[Row]:
    marks = list(_CELL.finditer(source, start, end))
    grid, row_start = Grid(), -1
    for mark, following in zip(marks, [*(mark.start() for mark in marks[1:]), end], strict=False):
        typed = source[mark.end() : following].rstrip()
        row_start = mark.start() if row_start < 0 else row_start
        text = plain_text(read(typed.replace("\\|", "|")))
        grid.add(text, int(mark[1] or 1), int(mark[2] or 1))
        if len(grid.cells) >= width or following == end:
            yield Row(row_start, mark.end() + len(typed), grid.end_row())
            row_start = -1
