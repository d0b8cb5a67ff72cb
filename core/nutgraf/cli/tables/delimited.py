"""CSV and TSV. Each row is given back as it was typed, so quoting, zeros and line ends survive."""

import codecs
import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from nutgraf import files
from nutgraf.cli.output import spreadsheet_text
from nutgraf.cli.tables.columns import place_of, places_of
from nutgraf.errors import NutgrafError
from nutgraf.files.decoding import check_encoding, encoding_of

_DELIMITERS = ",;\t|"
#: A title, notes or Excel's `sep=;` may stand above the header.
_ROWS_TO_SEARCH = 30
_BLOCK_SIZE = 1 << 20


class _Row(NamedTuple):
    cells: list[str]
    typed: str


class _Header(NamedTuple):
    delimiter: str
    number: int
    #: Where it ends. A row may take several lines.
    line: int
    cells: list[str]
    #: The row with the greatest is taken: the widest, then the earliest, then the best fit below.
    merit: tuple[int, ...]


class DelimitedTable:
    """The whole file is checked when it is opened, so that no fault shows only after long work."""

    def __init__(self, path: Path, field: str, encoding: str | None) -> None:
        check_encoding(encoding)
        csv.field_size_limit(files.MAX_INPUT_SIZE)
        self._path = path
        self._encoding = encoding or encoding_of(_sample(path))
        header = self._find_header(field)
        self._delimiter, self._header_row = header.delimiter, header.number
        self.columns = header.cells
        self._place = place_of(field, self.columns)
        self._is_quoted = True
        try:
            self.row_count, self._width = self._measure()
        except NutgrafError:
            if self._delimiter != "\t":
                raise
            # Databases and scripts write TSV in which a quotation mark is only a character.
            self._is_quoted = False
            self.row_count, self._width = self._measure()
        other_dialect = {",": ".tsv", ";": ".tsv", "\t": ".csv"}.get(self._delimiter, "")
        self.foreign_suffixes = tuple({".parquet", other_dialect} - {path.suffix.lower(), ""})

    def rows(self) -> Iterator[tuple[int, Any]]:
        for number, row in enumerate(self._read(), 1):
            if number > self._header_row:
                yield number, self._text_in(row.cells)

    def write(self, stream: BinaryIO, names: list[str], cells: Iterator[list[str]]) -> None:
        encoder = codecs.getincrementalencoder(self._encoding)(errors="surrogateescape")
        for number, row in enumerate(self._read(), 1):
            if number < self._header_row:
                line = row.typed
            else:
                line = self._extended(row, names if number == self._header_row else next(cells))
            stream.write(encoder.encode(line))
        stream.write(encoder.encode("", final=True))

    def ends_with_column(self, path: Path, ending: str) -> bool:
        with path.open("rb") as file:
            head = file.read(_BLOCK_SIZE)
        lines = head.decode(self._encoding, "replace").splitlines()[:_ROWS_TO_SEARCH]
        return any(line.rstrip('"').endswith(ending) for line in lines)

    def _find_header(self, field: str) -> _Header:
        """The widest early row that names the field, for the delimiter that finds it first."""
        by_suffix = "\t" if self._path.suffix.lower() in (".tsv", ".tab") else ""
        readings = []
        for delimiter in dict.fromkeys(by_suffix + _DELIMITERS):
            with self._open() as lines, suppress(csv.Error):
                readings.append(_possible_headers(lines, delimiter))
        if not any(readings):
            raise NutgrafError("it is empty")
        naming = [[row for row in rows if places_of(field, row.cells)] for rows in readings]
        # If no row names it, the first is the header, whose columns the error will list.
        found = [rows for rows in naming if rows] or [rows[:1] for rows in readings if rows]
        # Under a wrong delimiter, a table that was pasted into a cell would pass for the header.
        earliest = min(rows[0].line for rows in found)
        candidates = [row for rows in found if rows[0].line == earliest for row in rows]
        return max(candidates, key=lambda row: row.merit)

    def _measure(self) -> tuple[int, int]:
        """The number of rows under the header, and of cells in the widest."""
        count, width = 0, len(self.columns)
        for row in islice(self._read(), self._header_row, None):
            count, width = count + 1, max(width, len(row.cells))
        return count, width

    def _open(self) -> Any:
        # A damaged byte goes back into the output as it was.
        return self._path.open(encoding=self._encoding, errors="surrogateescape", newline="")

    def _read(self) -> Iterator[_Row]:
        typed: list[str] = []

        def noted(lines: Iterator[str]) -> Iterator[str]:
            for line in lines:
                typed.append(line)
                yield line

        quoting: Any = csv.QUOTE_MINIMAL if self._is_quoted else csv.QUOTE_NONE
        with self._open() as lines:
            reader = csv.reader(
                _unmarked(noted(lines)), delimiter=self._delimiter, quoting=quoting, strict=True
            )
            try:
                for cells in reader:
                    yield _Row(cells, "".join(typed))
                    typed.clear()
            except csv.Error as error:
                first = reader.line_num - len(typed) + 1
                raise NutgrafError(
                    f"line {first}: {error}; a quotation mark inside a quoted cell must be doubled"
                ) from error

    def _text_in(self, cells: list[str]) -> str | NutgrafError:
        if any(cell.strip() for cell in cells[len(self.columns) :]):
            return NutgrafError(
                f"it has {len(cells)} cells, and the header {len(self.columns)}; "
                f"a cell that holds {self._delimiter!r} needs quotation marks"
            )
        text = cells[self._place] if self._place < len(cells) else ""
        try:
            text.encode()
        except UnicodeEncodeError:
            return NutgrafError(f"not valid {self._encoding} text (try --encoding)")
        return text if text.strip() else ""

    def _extended(self, row: _Row, added: list[str]) -> str:
        if not row.cells:
            return row.typed
        typed = row.typed.rstrip("\r\n")
        padding = [""] * (self._width - len(row.cells))
        line = self._delimiter.join([typed, *padding, *map(self._cell, added)])
        return line + row.typed[len(typed) :]

    def _cell(self, text: str) -> str:
        text = text.encode(self._encoding, "xmlcharrefreplace").decode(self._encoding)
        if self._delimiter != ",":
            # A spreadsheet that expects commas would begin a cell after each of them.
            first, *rest = text.split(",")
            text = ",".join([first, *map(spreadsheet_text, rest)])
        if not self._is_quoted:
            text = spreadsheet_text(" ".join(text.split()))
            # A spreadsheet would take it for the start of a quoted cell, and swallow the next.
            return f"'{text}" if text.startswith('"') else text
        text = spreadsheet_text(text)
        if set(text).isdisjoint(f'{_DELIMITERS}"\n'):
            return text
        return '"' + text.replace('"', '""') + '"'


def _possible_headers(lines: Iterator[str], delimiter: str) -> list[_Header]:
    reader = csv.reader(_unmarked(lines), delimiter=delimiter)
    rows = [(cells, reader.line_num) for cells in islice(reader, _ROWS_TO_SEARCH)]
    headers = []
    for number, (cells, line) in enumerate(rows, 1):
        # A spreadsheet pads a title with empty cells, and some exports end each row with one.
        width = max((place for place, cell in enumerate(cells, 1) if cell), default=0)
        # With one column, every delimiter fits the header, but some split the texts.
        too_wide = sum(len(below) > len(cells) for below, _ in rows[number:])
        merit = width, -number, len(cells), -too_wide
        headers.append(_Header(delimiter, number, line, cells, merit))
    return headers


def _unmarked(lines: Iterator[str]) -> Iterator[str]:
    """With `--encoding utf-8`, a byte-order mark remains, and would hide an opening quote."""
    for number, line in enumerate(lines):
        yield line if number else line.removeprefix("\ufeff")


def _sample(path: Path) -> bytes:
    """The start of a table of any size, or else its first part that is not plain ASCII."""
    with path.open("rb") as file:
        first = block = file.read(_BLOCK_SIZE)
        skipped_lines = 0  # they are counted in a message about a damaged byte
        while block and block.isascii():
            skipped_lines += block.count(b"\n")
            block = file.read(_BLOCK_SIZE)
        if not block:
            return first
        return b"\n" * skipped_lines + block + file.read(_BLOCK_SIZE) + file.readline(_BLOCK_SIZE)
