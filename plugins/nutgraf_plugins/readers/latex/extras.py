"""The code and the table rows within environments that hold no prose."""

import re
from collections.abc import Iterator

from nutgraf import Extra
from nutgraf_plugins.readers.extras import Grid, Read, Row, code_block, plain_text, table_rows
from nutgraf_plugins.readers.latex.groups import Groups

_OPENING = re.compile(
    r"%.*|\\begin\{(?:(?P<code>[vV]erbatim|lstlisting|minted|alltt|Sinput)|tabular[x*]?|longtable)\}|\\."
)
_SEPARATOR = re.compile(r"%.*|(?P<row>\\\\(?:\[[^\[\]]*+\])?|\\tabularnewline)|\\.|(?P<cell>&)")
_RULES = re.compile(
    r"(?:\s++|%.*|\\(?:hline|(?:top|mid|bottom)rule|end\w*(?:head|foot)|addlinespace)"
    r"|\\c(?:midrule|line)(?:\(\w*+\))?\{[^{}]*+\})*+"
)
_SPANNING = re.compile(r"\s*+\\multicolumn\{(\d{1,2})\}")


def extras_in(source: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    text = source[start:end].replace("\r\n", " \n").replace("\r", "\n")
    groups, position = Groups(text), 0
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if not opening[0].startswith("\\begin"):
            continue
        last = text.find(opening[0].replace("begin", "end"), position)
        if last < 0:
            return
        if opening["code"]:
            first = groups.after_arguments(position, opening["code"] == "minted")
            found = code_block(text, groups.after_options(first), last)
        else:
            first = groups.after_arguments(position, 2 if opening[0][-2] in "x*" else 1)
            found = _table(text, first, last, read)
        yield from (e._replace(start=start + e.start, end=start + e.end) for e in found)
        position = last


def _table(text: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    """The first row is the header if a rule follows it."""
    grid, rows, header = Grid(), list[Row](), list[str]()
    row_start = cell_start = _after_rules(text, start, end)
    marks = [mark for mark in _SEPARATOR.finditer(text, start, end) if mark.lastgroup]
    for mark in [*marks, None]:
        typed = text[cell_start : mark.start() if mark else end].rstrip()
        spanning = _SPANNING.match(typed)
        grid.add(plain_text(read(typed)), int(spanning[1]) if spanning else 1)
        if mark and mark["cell"]:
            cell_start = mark.end()
            continue
        row = Row(row_start, cell_start + len(typed), grid.end_row())
        row_start = cell_start = _after_rules(text, mark.end(), end) if mark else end
        if mark and not rows and not header and "\\" in text[mark.end() : row_start]:
            header = list(row.cells)
        else:
            rows.append(row)
    return table_rows(header, rows)


def _after_rules(text: str, position: int, end: int) -> int:
    rules = _RULES.match(text, position, end)
    return rules.end() if rules else position
