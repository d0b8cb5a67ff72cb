"""Parquet, through pyarrow. Every column keeps its type."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from nutgraf.cli.tables.columns import place_of
from nutgraf.errors import NutgrafError

_ROWS_AT_ONCE = 4096


class ParquetTable:
    foreign_suffixes: tuple[str, ...] = (".csv", ".tsv")

    def __init__(self, path: Path, field: str) -> None:
        self._path = path
        with _opened(path) as file:
            self.columns: list[str] = file.schema_arrow.names
            self.row_count: int = file.metadata.num_rows
            #: The timestamps in the old form that Spark and Hive write.
            self._old_times = [each.path for each in file.schema if each.physical_type == "INT96"]
        self._place = place_of(field, self.columns)

    def rows(self) -> Iterator[tuple[int, Any]]:
        with _opened(self._path) as file:
            batches = file.iter_batches(_ROWS_AT_ONCE, columns=[self.columns[self._place]])
            values = (value for batch in batches for value in batch.column(0).to_pylist())
            yield from enumerate(values, 1)

    def write(self, stream: BinaryIO, names: list[str], cells: Iterator[list[str]]) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        with _opened(self._path, self._time_unit()) as file:
            schema = file.schema_arrow
            for name in names:
                schema = schema.append(pa.field(name, pa.string()))
            # Spark cannot read nanoseconds in the newer form. A writer has one form for all.
            has_new_times = any(each.logical_type.type == "TIMESTAMP" for each in file.schema)
            is_old = bool(self._old_times) and not has_new_times
            with pq.ParquetWriter(stream, schema, use_deprecated_int96_timestamps=is_old) as writer:
                for batch in file.iter_batches(_ROWS_AT_ONCE):
                    rows = list(islice(cells, len(batch)))
                    added = [
                        pa.array([row[place] or None for row in rows], pa.string())
                        for place in range(len(names))
                    ]
                    writer.write_batch(pa.record_batch([*batch.columns, *added], schema=schema))

    def ends_with_column(self, path: Path, ending: str) -> bool:
        try:
            with _opened(path) as file:
                return any(name.endswith(ending) for name in file.schema_arrow.names[-1:])
        except NutgrafError:
            return False

    def _time_unit(self) -> str:
        """Nanoseconds, unless an old timestamp such as 9999-12-31 would overflow in them."""
        if not self._old_times:
            return "ns"
        with _opened(self._path, "ns") as fine, _opened(self._path, "us") as coarse:
            readings = (
                it.iter_batches(_ROWS_AT_ONCE, columns=self._old_times) for it in (fine, coarse)
            )
            is_same = all(
                one.cast(other.schema, safe=False).equals(other)
                for one, other in zip(*readings, strict=True)
            )
        return "ns" if is_same else "us"


@contextmanager
def _opened(path: Path, time_unit: str = "ns") -> Iterator[Any]:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise NutgrafError(
            'Parquet needs an extra: in the nutgraf clone, run pip install ".[parquet]"'
        ) from None
    try:
        # Given a name, pyarrow would take one such as `s3://...` for an address.
        with path.open("rb") as file:
            yield pq.ParquetFile(file, coerce_int96_timestamp_unit=time_unit)
    except pa.ArrowException as error:
        raise NutgrafError(f"not a sound Parquet file: {error}") from error
