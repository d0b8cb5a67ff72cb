"""Reading the notes of some folders, and reading again only those that have changed."""

import threading
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

import numpy as np

import nutgraf
from nutgraf import files
from nutgraf.cli import printable
from nutgraf_lsp.index.reading import Contents, Reading, read_each
from nutgraf_lsp.index.table import Note, Table
from nutgraf_lsp.runtime import jobs
from nutgraf_lsp.snapshot import is_extracted

#: A larger file is a book or a dump, which would hold up the index and resemble everything.
_MOST_BYTES = 2 << 20

_Stamp = tuple[int, int]


class Notes:
    """`table` is replaced whole, so any thread may search it while another updates it."""

    def __init__(self) -> None:
        self.table = Table([], {}, {})
        #: How long it last took to list the folders and see what had changed.
        self.scan_seconds = 0.0
        self._lock = threading.Lock()
        self._reading: Reading | None = None
        #: Each file's time and size when it was read, and its note unless it had no words.
        self._files: dict[Path, tuple[_Stamp, Note | None]] = {}
        self._is_table_old = False
        self._term_numbers: dict[str, int] = defaultdict(count().__next__)
        self._word_numbers: dict[str, int] = defaultdict(count().__next__)

    def __contains__(self, path: Path) -> bool:
        return path in self._files

    def scan(self, reading: Reading, folders: Sequence[Path]) -> None:
        """Find what is new, changed or gone."""
        with self._lock:
            if reading != self._reading:
                self._reading, self._files = reading, {}
            began = time.monotonic()
            found = {
                path: None
                for folder in folders
                if folder.is_dir()
                for path in files.list_folder(folder).files
                if not is_extracted(nutgraf.format_of(path))
            }
            changed = dict.fromkeys(self._files.keys() - found.keys()) | self._changed(found)
            self.scan_seconds = time.monotonic() - began
            self._update(reading, changed)

    def reread(self, reading: Reading, paths: Collection[Path]) -> None:
        """Look only at these files, which are in the index already."""
        with self._lock:
            self._update(reading, self._changed(paths))

    def _changed(self, paths: Collection[Path]) -> dict[Path, _Stamp | None]:
        stamps = {path: _stamp(path) for path in paths}
        known = {path: self._files[path][0] for path in paths if path in self._files}
        return {path: stamp for path, stamp in stamps.items() if stamp != known.get(path)}

    def _update(self, reading: Reading, changed: dict[Path, _Stamp | None]) -> None:
        """If this is stopped midway, what it has read is kept for the next time."""
        self._is_table_old |= bool(changed)
        for path in changed:
            self._files.pop(path, None)
        present = {path: stamp for path, stamp in changed.items() if stamp}
        with closing(read_each(list(present), reading)) as results:
            for done, (path, contents) in enumerate(zip(present, results, strict=True)):
                self._files[path] = present[path], self._note(path, contents) if contents else None
                jobs.step(f"{done + 1:,} of {len(present):,}")
        if self._is_table_old:
            notes = [note for _, note in self._files.values() if note]
            self.table = Table(notes, dict(self._term_numbers), dict(self._word_numbers))
            self._is_table_old = False

    def _note(self, path: Path, contents: Contents) -> Note:
        terms = np.fromiter(map(self._term_numbers.__getitem__, contents.terms), np.int32)
        words = np.fromiter(map(self._word_numbers.__getitem__, contents.words), np.int32)
        return Note(path, printable(contents.title), terms, contents.counts, words, contents.places)


def _stamp(path: Path) -> _Stamp | None:
    """None for a file that is gone, or too large."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status.st_size <= _MOST_BYTES else None
