"""The rows of the tables in a plain text, and its unfenced code, for those who ask for them."""

import re
from collections.abc import Iterator, Sequence

from nutgraf import Block, Document, Extra
from nutgraf_plugins.readers.extras import Row, code_block, pipe_table, table_rows
from nutgraf_plugins.readers.text.figures import is_code
from nutgraf_plugins.readers.text.lines import FILLED_LINE

_BOX = str.maketrans("│║─═┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝╞╪╡", "||--" + "+" * 21)
_DOUBLE_RULE = re.compile(r"(?<=\+)=++(?=\+)")
_CELL = re.compile(r"\S++(?: \S++)*+")
_WORD = re.compile(r"\w")


def extras_of_figure(text: str, start: int, end: int) -> Iterator[Extra]:
    """The rows or the code in some lines that are not prose. A contents list has neither."""
    lines = [line[0] for line in FILLED_LINE.finditer(text, start, end)]
    if is_code(lines):
        yield from code_block(text, start, end)
    elif 2 * sum("|" in line.translate(_BOX) for line in lines) > len(lines) - 2:
        table = _DOUBLE_RULE.sub(lambda rule: "-" * len(rule[0]), text[start:end].translate(_BOX))
        for row in pipe_table(table, 0, end - start, _as_typed):
            yield row._replace(start=start + row.start, end=start + row.end)
    else:
        yield from _spaced_table(text, start, end)


def names_columns(first_row: Sequence[str]) -> bool:
    """Whether a row may be a header. The first row of a form is a label and its value."""
    if any(cell.endswith((":", "：")) for cell in first_row):
        return False
    return len(first_row) > 2 or not any(map(str.isdigit, first_row[-1]))


def _spaced_table(text: str, start: int, end: int) -> Iterator[Extra]:
    """Columns that tabs or several spaces keep apart."""
    rows = [
        Row(*line.span(), line[0].split("\t") if "\t" in line[0] else _CELL.findall(line[0]))
        for line in FILLED_LINE.finditer(text, start, end)
        if _WORD.search(line[0])
    ]
    rows = [row for row in rows if len(row.cells) > 1]
    # With a cell missing from a row, there is no telling which name goes with which value.
    is_even = len({len(row.cells) for row in rows}) == 1
    header = rows.pop(0).cells if is_even and rows[1:] and names_columns(rows[0].cells) else ()
    return table_rows(header, rows)


def _as_typed(cell: str) -> Document:
    return Document(cell, [Block("paragraph", 0, len(cell))])
