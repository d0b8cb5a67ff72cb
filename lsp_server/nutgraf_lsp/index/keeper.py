"""Keeps the index fresh enough to answer from, and does nothing before its first use."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from nutgraf import NutgrafError
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.index.notes import Notes
from nutgraf_lsp.index.reading import Reading
from nutgraf_lsp.index.table import Table
from nutgraf_lsp.runtime import jobs, progress
from nutgraf_lsp.runtime.editor import Editor

# Few editors report every change on disk, so the folders are scanned at each use. An answer waits
# for a quick scan. A slow one runs behind the answer, and for a small share of the time.
_QUICK_SCAN_SECONDS = 0.025
_REST_PER_SCAN_SECOND = 10

#: Begins work in a lane, under the settings for a URI.
_Start = Callable[[jobs.Lane, str, Callable[[Analyzer], None]], Awaitable[jobs.Job[None]]]


class Keeper:
    def __init__(self, editor: Editor, start: _Start) -> None:
        self._editor = editor
        self._start = start
        self._notes = Notes()
        self._lane = jobs.Lane(1)
        self._folders: Sequence[Path] = ()
        self._needs_scan = True
        self._scanned_at = 0.0
        self._saved: set[Path] = set()
        self._update: asyncio.Task[None] | None = None
        #: The latest update that brings something which the table is known to lack.
        self._awaited: asyncio.Task[None] | None = None

    def notice(self, path: Path | None) -> None:
        """A file has changed on disk. None stands for any file."""
        if path and path in self._notes:
            self._saved.add(path)
        else:
            self._needs_scan = True

    async def table(self, folders: Sequence[Path]) -> Table:
        scan_seconds = self._notes.scan_seconds
        is_idle = self._update is None or self._update.done()
        is_quick = scan_seconds < _QUICK_SCAN_SECONDS
        if self._needs_scan or folders != self._folders or (is_idle and is_quick):
            self._folders, self._needs_scan, self._saved = folders, False, set()
            self._awaited = self._begin(None)
        elif self._saved:
            self._awaited, self._saved = self._begin(self._saved), set()
        elif is_idle and time.monotonic() - self._scanned_at > scan_seconds * _REST_PER_SCAN_SECOND:
            self._begin(None, shown=False)
        if self._awaited:
            # If the request is cancelled, as at each key typed into a search, the update goes on.
            await asyncio.wait([self._awaited])
        return self._notes.table

    def _begin(self, only: set[Path] | None, shown: bool = True) -> asyncio.Task[None]:
        self._update = self._editor.in_background(self._run(self._update, only, shown))
        return self._update

    async def _run(
        self, previous: asyncio.Task[None] | None, only: set[Path] | None, shown: bool
    ) -> None:
        editor, folders = self._editor, self._folders

        def work(analyzer: Analyzer) -> None:
            jobs.limit_time(math.inf)
            analyzer.pipeline()  # drops a tokenizer or language that is wrong
            jobs.step("looking for notes")
            chosen = analyzer.options.get("tokenizer"), analyzer.options.get("language")
            reading = Reading(*chosen, analyzer.snapshot.encoding)
            if only is None:
                self._notes.scan(reading, folders)
                self._scanned_at = time.monotonic()
            else:
                self._notes.reread(reading, only)

        if previous:
            await asyncio.wait([previous])
        job = await self._start(self._lane, settings_uri(folders), work)
        try:
            await (progress.wait_for(editor, "Indexing notes", job) if shown else job.result)
        except NutgrafError as error:
            editor.warn_once(error)
            self._needs_scan = True
        except asyncio.CancelledError:  # by the user: the next use goes on from here
            self._needs_scan = True


def settings_uri(folders: Sequence[Path]) -> str:
    """All notes are read alike, under the settings that a file in the first folder has."""
    return (folders[0] / "note.txt").as_uri() if folders else ""
