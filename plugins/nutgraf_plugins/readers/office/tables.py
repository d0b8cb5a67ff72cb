"""Tables hold data, but minutes and forms also keep their prose in them."""

import re
from collections import defaultdict
from typing import Any

from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.readers.extracted import Paragraph
from nutgraf_plugins.readers.extras import Row, table_rows
from nutgraf_plugins.readers.text.tables import names_columns

_WORD = re.compile(rf"[{HAN_RANGES}]{{2}}|[^\W\d_{HAN_RANGES}]++")
_SENTENCE_END = re.compile(r"[.!?][\"”’)]?(?:\s|$)|[。！？；]")
_WIDEST_SPAN = 64


def is_prose(text: str) -> bool:
    """Whether the text of a cell or a box says something, unlike a name, a label or a value."""
    words = [word for word in _WORD.findall(text[:500]) if not word.istitle()]
    return len(words) >= (2 if _SENTENCE_END.search(text) else 5)


class Tables:
    """Holds back the paragraphs of a table until their row ends. Takes elements as they end."""

    def __init__(self, table: str, row: str, cell: str) -> None:
        self._table, self._row, self._cell = (f"{{*}}{name}" for name in (table, row, cell))
        self._in_cell: defaultdict[Any, list[Paragraph]] = defaultdict(list)
        self._in_row: defaultdict[Any, list[list[Paragraph]]] = defaultdict(list)
        self._headers: dict[Any, list[str]] = {}

    def add(self, element: Any, paragraphs: list[Paragraph]) -> list[Paragraph]:
        """Those of an element's paragraphs that are not held back."""
        cell = next(element.iterancestors(self._cell), None)
        if cell is None:
            return paragraphs
        self._in_cell[cell] += paragraphs
        return []

    def end_cell(self, cell: Any, columns: str = "") -> None:
        """`columns` is how many it spans."""
        span = min(int(columns), _WIDEST_SPAN) if columns.isdecimal() else 1
        row = next(cell.iterancestors(self._row), None)
        self._in_row[row] += [self._in_cell.pop(cell, []), *[[]] * (span - 1)]

    def end_row(self, row: Any) -> list[Paragraph]:
        """The row's data as one `table_row`, and then its prose."""
        data, kept = [], []
        for cell in self._in_row.pop(row, []):
            if any(each.kind in ("table_row", "code") or is_prose(each.text) for each in cell):
                kept += cell
                data.append("")
            else:
                data.append(" ".join(word for each in cell for word in each.text.split()))
        table = next(row.iterancestors(self._table), None)
        if table not in self._headers and sum(map(bool, data)) + len(kept) > 1:
            self._headers[table] = data if not kept and names_columns(data) else []
            if self._headers[table]:
                return []
        rows = table_rows(self._headers.get(table, []), [Row(0, 0, data)])
        typed = " | ".join(filter(None, data))
        return self.add(row, [*(Paragraph(typed, "table_row", 0, r.text) for r in rows), *kept])
