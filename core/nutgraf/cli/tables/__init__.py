"""Tables that come back whole, with our columns added."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from nutgraf.cli.tables.delimited import DelimitedTable
from nutgraf.cli.tables.parquet import ParquetTable
from nutgraf.errors import NutgrafError

_PARQUET, _ZIP, _OLD_OFFICE = b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Table(Protocol):
    columns: list[str]
    row_count: int
    #: The extensions that an output must not have, since it is saved as the input was.
    foreign_suffixes: tuple[str, ...]

    def rows(self) -> Iterator[tuple[int, Any]]:
        """Each row's number and the value of its text cell, or a `NutgrafError` in its place."""

    def write(self, stream: BinaryIO, names: list[str], cells: Iterator[list[str]]) -> None:
        """Write the table with more columns. `cells` has an item for each of `rows`."""

    def ends_with_column(self, path: Path, ending: str) -> bool:
        """Whether another file is a table like this one, whose last column's name ends so."""


def open_table(path: Path, field: str, encoding: str | None) -> Table:
    with path.open("rb") as file:
        magic = file.read(4)
    if magic in (_ZIP, _OLD_OFFICE):
        raise NutgrafError("this is a workbook or an archive; save the sheet as CSV")
    if magic.startswith((b'{"', b"[{", b"[\n", b"[\r")):
        raise NutgrafError("this is JSON, not a table; for a record on each line, give --jsonl")
    if magic == _PARQUET:
        return ParquetTable(path, field)
    return DelimitedTable(path, field, encoding)
