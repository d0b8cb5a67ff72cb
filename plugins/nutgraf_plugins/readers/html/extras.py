"""The rows of a <table>, and the code in a <pre>."""

from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Token, TokenType

from nutgraf import Extra
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.css import look_of
from nutgraf_plugins.readers.extras import Grid, Row, code, plain_text, table_rows
from nutgraf_plugins.readers.html.elements import VOID, role_of
from nutgraf_plugins.readers.html.tokens import tokens_of
from nutgraf_plugins.readers.html.walk import Region, Walk

_TABLE_PARTS = frozenset("caption table tbody td tfoot th thead tr".split())


class _Cell(NamedTuple):
    tag: Token
    start: int
    end: int


def extras_in(source: str, region: Region) -> Iterator[Extra]:
    return (_code if region.role == "code" else _table)(source, region.start, region.stop)


def _code(source: str, start: int, end: int) -> Iterator[Extra]:
    pieces: list[tuple[str, int, int]] = []
    hiding = ""
    for token, first, last in tokens_of(source, start, end):
        tag = token.tag or ""
        if hiding:
            hiding = "" if token.type is TokenType.END_TAG and tag == hiding else hiding
        elif token.type is TokenType.TEXT:
            pieces.append((source[first:last], first, last))
        elif token.type is TokenType.CHARACTER_REFERENCE:
            pieces.append((token.data or "", first, last))
        elif tag == "br":
            pieces.append(("\n", first, last))
        elif token.type is TokenType.START_TAG and tag not in VOID and _is_hidden(token):
            hiding = tag
    if visible := [piece for piece in pieces if piece[0].strip()]:
        yield from code(visible[0][1], visible[-1][2], "".join(piece[0] for piece in pieces))


def _table(source: str, start: int, end: int) -> Iterator[Extra]:
    grid = Grid()
    header: list[str] = []
    rows: list[Row] = []
    for first, last, cells, in_head in _rows(source, start, end):
        # The corner above a column of headings is often an empty <td>.
        named = (
            cells[1:]
            if len(cells) > 1 and not source[cells[0].start : cells[0].end].strip()
            else cells
        )
        is_header = not rows and (in_head or all(cell.tag.tag == "th" for cell in named))
        for cell in cells:
            text = "" if _is_hidden(cell.tag) else _text_of(source[cell.start : cell.end])
            columns, height = _count(cell.tag, "colspan"), _count(cell.tag, "rowspan")
            # A heading names every column that it spans.
            for _ in range(columns if is_header else 1):
                grid.add(text, 1 if is_header else columns, height)
        if is_header:
            above = [*header, *[""] * len(grid.cells)]
            names = zip(above, grid.end_row(), strict=False)
            header = [" ".join(dict.fromkeys(pair)).strip() for pair in names]
        else:
            rows.append(Row(first, last, grid.end_row()))
    return table_rows(header, rows)


def _rows(source: str, start: int, end: int) -> Iterator[tuple[int, int, list[_Cell], bool]]:
    """Each row's span and cells, and whether it is in the head. End tags may be left out."""
    cells: list[_Cell] = []
    row_start, depth = start, 0
    in_head = in_cell = is_hidden = False
    for token, first, last in tokens_of(source, start, end):
        opens = token.type is TokenType.START_TAG
        depth += (1 if opens else -1) * (token.tag == "table")
        if token.tag not in _TABLE_PARTS or depth > 1 or (token.tag == "table" and depth):
            continue
        if in_cell:
            cells[-1], in_cell = cells[-1]._replace(end=first), False
        if token.tag in ("td", "th"):
            cells += [_Cell(token, last, end)] * opens
            in_cell = opens
            continue
        if cells and not is_hidden:
            yield row_start, last if token.tag == "tr" and not opens else first, cells, in_head
        cells, row_start = [], first if token.tag == "tr" and opens else last
        is_hidden = token.tag == "tr" and opens and _is_hidden(token)
        in_head = in_head if token.tag == "tr" else token.tag == "thead" and opens
    if cells and not is_hidden:
        yield row_start, end, cells, in_head


def _text_of(html: str) -> str:
    builder = Builder(html)
    Walk(builder).read(html, 0, len(html))
    return plain_text(builder.document())


def _is_hidden(tag: Token) -> bool:
    attributes = dict(tag.attrs or ())
    return role_of(tag.tag or "", attributes, look_of(attributes.get("style", ""))) == "never"


def _count(tag: Token, attribute: str) -> int:
    value = (tag.attr(attribute) or "").strip()[:3]
    return max(int(value), 1) if value.isdecimal() else 1
