"""The code blocks and the four kinds of table of reStructuredText."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from nutgraf import Extra
from nutgraf_plugins.readers import directives
from nutgraf_plugins.readers.extras import Read, Row, code_block, plain_text, table_rows
from nutgraf_plugins.readers.text.lines import with_line_feeds

_LINE = re.compile(r"[^\r\n]*[^\s]")
_HEAD = re.compile(r"\s*+\.\. +([\w:-]+?)::.*\n((?:[ \t]++:[\w-]++:.*\n)*+)")
_BORDER = re.compile(r"\s*+(?:\+[-=+]++|[-=][-= ]++)")
_ROW_OF_LIST = re.compile(r"^[ \t]*+([*-] ++-(?=\s))", re.MULTILINE)
#: Follows each wide character while a line is cut into columns.
_PAD = "\0"


def directive(source: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    text = with_line_feeds(source[start:end]) + "\n"
    if not (head := _HEAD.match(text)):
        return
    name, options, body = head[1], head[2], start + head.end()
    if re.fullmatch(directives.CODE, name):
        yield from code_block(source, body, end)
    elif name == "table":
        yield from drawn_table(source, body, end, read)
    elif name in ("list-table", "csv-table"):
        find_rows = _list_rows if name == "list-table" else _csv_rows
        rows = [
            Row(body + first, body + last, [plain_text(read(cell)) for cell in cells])
            for first, last, cells in find_rows(text[head.end() :])
        ]
        names = re.search(r":header:(.*)", options)
        header = _csv_cells(names[1]) if names else []
        if rows and re.search(r":header-rows: *[1-9]", options):
            header = list(rows.pop(0).cells)
        yield from table_rows(header, rows)


def doctest_or_table(source: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    if source[start:end].lstrip().startswith(">>>"):
        return code_block(source, start, end)
    return drawn_table(source, start, end, read)


def drawn_table(source: str, start: int, end: int, read: Read) -> Iterator[Extra]:
    """A grid table or a simple one. In both, the top border says where the columns are."""
    lines = list(_LINE.finditer(source, start, end))
    if not lines:
        return
    top = lines[0][0]
    is_grid = top.lstrip().startswith("+")
    edges = [mark.start() for mark in re.finditer(r"\+" if is_grid else "=+", top)]
    groups: list[list[re.Match[str]]] = []
    header_rows, row_ended = 0, True
    for line in lines[1:]:
        if _BORDER.fullmatch(line[0]):
            row_ended = True
            if "=" in line[0] and line is not lines[-1] and not header_rows:
                header_rows = len(groups)
            continue
        if row_ended or (not is_grid and _columns(line[0], edges)[0]):
            groups.append([])
        groups[-1].append(line)
        row_ended = False
    rows = [_joined(group, edges, read) for group in groups]
    yield from table_rows(rows[header_rows - 1].cells if header_rows else (), rows[header_rows:])


def _joined(lines: list[re.Match[str]], edges: list[int], read: Read) -> Row:
    columns = zip(*(_columns(line[0], edges) for line in lines), strict=True)
    indent = len(lines[0][0]) - len(lines[0][0].lstrip())
    cells = [plain_text(read("\n".join(column))) for column in columns]
    return Row(lines[0].start() + indent, lines[-1].end(), cells)


def _columns(line: str, edges: list[int]) -> list[str]:
    wide = "".join(c + _PAD * (unicodedata.east_asian_width(c) in "WF") for c in line)
    cells = [""] * max(len(edges), 1)
    column = 0
    for number, (left, right) in enumerate(pairwise([*edges, len(wide)])):
        # Text that runs across an edge belongs to a cell that spans several columns.
        if wide[left : left + 1] == "|" or not wide[max(left - 1, 0) : left].strip():
            column = number
        cells[column] += wide[left:right]
    return [cell.replace(_PAD, "").strip().strip("|").strip() for cell in cells]


def _list_rows(text: str) -> Iterator[Row]:
    marks = list(_ROW_OF_LIST.finditer(text))
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=False):
        typed = text[mark.end() : end].rstrip()
        column = mark.end() - 1 - mark.start()
        yield Row(
            mark.start(1), mark.end() + len(typed), re.split(rf"\n\s{{{column}}}-(?!\S)", typed)
        )


def _csv_rows(text: str) -> Iterator[Row]:
    for row in re.finditer(r'(?=\S)(?:"[^"]*+"|[^"\r\n])++', text):
        yield Row(*row.span(), _csv_cells(row[0]))


def _csv_cells(row: str) -> list[str]:
    line = " ".join(row.split())[: csv.field_size_limit()]
    return next(csv.reader([line], skipinitialspace=True), [])
