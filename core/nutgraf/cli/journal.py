"""The results of a run so far, kept beside its output so that an interrupted run can go on."""

import hashlib
import json
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from typing import IO, Any

from nutgraf import files
from nutgraf.cli.jobs import Output
from nutgraf.errors import NutgrafError
from nutgraf.files.writing import create_like, is_stream

_FORMAT = b"nutgraf-unfinished "


class Journal:
    """A line that names the run's options, and then one for each item: its hash and its output.

    An output is reused only for the same item in the same place under the same options, so a
    changed input, a changed option or a torn last line costs time, but never a wrong row.
    """

    def __init__(self, file: IO[bytes], options: object) -> None:
        self._file = file
        self._heading = _FORMAT + _hash(options).encode() + b"\n"
        self._awaited: deque[str] = deque()
        #: The number of outputs that it holds, and how many of them are failures.
        self.count = self.failures = 0

    def unfinished(self, items: Iterable[Any]) -> Iterator[Any]:
        """Skip the items that are done. `add` then takes the outputs of the rest, in order."""
        items, end = iter(items), len(self._heading)
        self._file.seek(0)
        if self._file.readline() != self._heading:
            self._file.seek(0)
            self._file.write(self._heading)
        else:
            for item in items:
                line = self._file.readline()
                if not (output := _output_in(line, _hash(item))):
                    items = chain([item], items)
                    break
                self._count(output)
                end += len(line)
        self._file.seek(end)
        self._file.truncate()
        return map(self._await, items)

    def add(self, outputs: list[Output]) -> None:
        for output in outputs:
            entry = [self._awaited.popleft(), output.lines, output.error]
            self._file.write(json.dumps(entry).encode() + b"\n")
            self._count(output)
        self._file.flush()

    def outputs(self, items: Iterable[Any] | None = None) -> Iterator[Output]:
        """All that it holds. If the items are read again, it is checked that they are the same."""
        self._file.seek(len(self._heading))
        for expected in repeat(None, self.count) if items is None else map(_hash, items):
            if not (output := _output_in(self._file.readline(), expected)):
                raise NutgrafError("the input changed during the run; run the command again")
            yield output

    def _await(self, item: Any) -> Any:
        self._awaited.append(_hash(item))
        return item

    def _count(self, output: Output) -> None:
        self.count += 1
        self.failures += bool(output.error)


@contextmanager
def journal_for(output: Path | None, options: object) -> Iterator[Journal]:
    """`OUTPUT.unfinished`, which goes once the block ends well. A stream cannot be resumed."""
    if output is None or is_stream(output):
        with tempfile.TemporaryFile() as file:
            yield Journal(file, options)
        return
    path = output.with_name(f"{output.name}.unfinished")
    files.check_output(path, "record of progress", _is_journal)
    if not path.exists():
        create_like(path, output).close()
    with path.open("r+b") as file:
        _lock(file, output)
        try:
            yield Journal(file, options)
        except NutgrafError:
            file.seek(0)
            if not (file.readline() and file.readline()):  # there is nothing to go on from
                file.close()
                path.unlink()
            raise
    path.unlink()


def _lock(file: IO[bytes], output: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise NutgrafError(f"{output}: another run is writing it") from None
        except OSError:
            pass  # some network drives have no locks


def _is_journal(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_FORMAT)) == _FORMAT


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:24]


def _output_in(line: bytes, expected_hash: str | None) -> Output | None:
    try:
        item_hash, lines, error = json.loads(line)
    except (ValueError, TypeError):
        return None
    is_right = line.endswith(b"\n") and expected_hash in (None, item_hash)
    return Output(lines, error=error) if is_right else None
