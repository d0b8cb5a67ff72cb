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


class DelimitedTable:
    """The whole file is checked when it is opened, so that no fault shows only after long work."""

    def __init__(self, path: Path, field: str, encoding: str | None) -> None:
        check_encoding(encoding)
        csv.field_size_limit(files.MAX_INPUT_SIZE)
        self._path = path
        self._encoding = encoding or encoding_of(_sample(path))
        self._delimiter, self._header_row, self.columns = self._find_header(field)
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

    def _find_header(self, field: str) -> tuple[str, int, list[str]]:
        """The delimiter, and the number and cells of the widest early row that names the field."""
        by_suffix = "\t" if self._path.suffix.lower() in (".tsv", ".tab") else ""
        candidates = []
        for delimiter in dict.fromkeys(by_suffix + _DELIMITERS):
            with self._open() as lines, suppress(csv.Error):
                rows = list(
                    islice(csv.reader(_unmarked(lines), delimiter=delimiter), _ROWS_TO_SEARCH)
                )
                for number, cells in enumerate(rows, 1):
                    # With one column, every delimiter fits the header, but some split the texts.
                    too_wide = sum(len(row) > len(cells) for row in rows[number:])
                    merit = bool(places_of(field, cells)), len(cells), -too_wide
                    candidates.append((merit, delimiter, number, cells))
        if not candidates:
            raise NutgrafError("it is empty")
        if not any(merit[0] for merit, *_ in candidates):
            candidates = [each for each in candidates if each[2] == 1]
        _, delimiter, number, cells = max(candidates, key=lambda candidate: candidate[0])
        return delimiter, number, cells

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
        text = text.encode(self._encoding, "replace").decode(self._encoding)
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
