"""What the server knows: the editor, its settings and its open documents."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from nutgraf import NutgrafError
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.configuration import Configuration
from nutgraf_lsp.index.keeper import Keeper
from nutgraf_lsp.options import Layer, Options
from nutgraf_lsp.pages import Pages
from nutgraf_lsp.request import Request
from nutgraf_lsp.runtime import jobs, progress
from nutgraf_lsp.runtime.editor import Editor
from nutgraf_lsp.snapshot import Snapshot, identity

_Result = TypeVar("_Result")
Work = Callable[[Analyzer], _Result]

# An analysis takes tens of times the memory of its text, so only the latest used are kept.
_ANALYZED_DOCUMENTS = 32
_ANALYZED_CHARACTERS = 2_000_000
# After a keystroke in a long text, another may well follow: 50 ms for each million characters.
_PAUSE_PER_CHARACTER = 5e-8
_SHORTEST_PAUSE = 0.02


class OutdatedError(NutgrafError):
    def __init__(self) -> None:
        super().__init__("the document changed meanwhile, so nothing was done; try again")


class Session:
    def __init__(self, server: LanguageServer, on_new_settings: Callable[[], None]) -> None:
        self.editor = Editor(server)
        self.configuration = Configuration(self.editor, on_new_settings)
        self.pages = Pages(self.editor)
        self.index = Keeper(self.editor, self.start)
        self._open: dict[Path | str, Snapshot] = {}
        self._marks: dict[Path | str, list[types.Diagnostic]] = {}
        #: The snapshots that may hold an analysis, the latest used last.
        self._analyzed: list[Snapshot] = []
        #: The unfinished jobs that are of no use once their snapshot's text has changed.
        self._perishable: dict[jobs.Job[Any], Snapshot] = {}
        # What the user asks for never queues behind what the editor asks for by itself.
        self._users_lane, self._editors_lane = jobs.Lane(4), jobs.Lane(2)

    # Documents

    def snapshot(
        self, uri: str, text: str, version: int | None = None, language_id: str = ""
    ) -> Snapshot:
        encoding = types.PositionEncodingKind(self.editor.server.workspace.position_encoding)
        return Snapshot(uri, text, version, language_id, encoding.value)

    def put(self, uri: str, text: str, version: int, language_id: str) -> Snapshot:
        self.close(uri)
        snapshot = self._open[identity(uri)] = self.snapshot(uri, text, version, language_id)
        return snapshot

    def close(self, uri: str) -> None:
        old = self._open.pop(identity(uri), None)
        if old in self._analyzed:
            self._analyzed.remove(old)
            old.forget()
        for job, snapshot in self._perishable.items():
            if snapshot is old:
                job.fail(OutdatedError())
        self.set_marks(uri, [])

    def get(self, uri: str) -> Snapshot | None:
        """The latest version of a document, if it is open."""
        return self._open.get(identity(uri))

    def current(self, request: Request) -> Snapshot:
        """The open document that a request is about, which must be as the sender saw it."""
        snapshot = self.get(request.uris[0])
        if snapshot is None:
            raise NutgrafError(f"{request.uris[0]} is not open in the editor")
        if request.version not in (None, snapshot.version):
            raise OutdatedError
        return snapshot

    def check_unchanged(self, snapshot: Snapshot) -> None:
        if self.get(snapshot.uri) is not snapshot:
            raise OutdatedError

    def users_documents(self) -> list[Snapshot]:
        return [each for each in self._open.values() if not self.pages.get(each.uri)]

    def marks(self, uri: str) -> list[types.Diagnostic]:
        return self._marks.get(identity(uri), [])

    def set_marks(self, uri: str, marks: list[types.Diagnostic]) -> None:
        """Marks are diagnostics, which every editor can draw."""
        had_marks = self._marks.pop(identity(uri), None)
        if marks:
            self._marks[identity(uri)] = marks
        if marks or had_marks:
            published = types.PublishDiagnosticsParams(uri, marks)
            self.editor.server.text_document_publish_diagnostics(published)

    # Work in threads

    async def run(
        self,
        snapshot: Snapshot,
        title: str,
        work: Work[_Result],
        arguments: dict[str, Any] | None = None,
        *,
        perishable: bool = False,
    ) -> _Result:
        """Do what the user asked for. Perishable work fails as soon as the text changes."""
        job = await self._job(snapshot, work, arguments)
        self._users_lane.add(job)
        result = await self._wait(title, job, snapshot if perishable else None)
        for notice in job.notices:
            self.editor.say(notice, types.MessageType.Warning)
        return result

    async def run_quietly(self, uri: str, title: str, work: Work[_Result]) -> _Result | None:
        """For requests that an editor sends by itself, whose failures must not nag."""
        snapshot = self.get(uri)
        if snapshot is None or self.pages.get(uri):
            return None
        pause = snapshot.made_at + len(snapshot.text) * _PAUSE_PER_CHARACTER - time.monotonic()
        if pause > _SHORTEST_PAUSE:
            await asyncio.sleep(pause)
        if self.get(uri) is not snapshot:
            return None
        job = await self._job(snapshot, work, None)
        self._editors_lane.add(job)
        try:
            return await self._wait(title, job, snapshot)
        except OutdatedError as error:
            error.__traceback__ = None  # its frames hold the old text, in a cycle
            return None
        except NutgrafError as error:
            self.editor.warn_once(error)
            return None

    async def start(
        self, lane: jobs.Lane, uri: str, work: Work[_Result], warns: bool = True
    ) -> jobs.Job[_Result]:
        """Begin work of the server's own, which needs a file's settings but not its text."""
        job = await self._job(self.snapshot(uri, ""), work, None, warns)
        lane.add(job)
        return job

    async def _wait(
        self, title: str, job: jobs.Job[_Result], perishes_with: Snapshot | None
    ) -> _Result:
        if perishes_with is None:
            return await progress.wait_for(self.editor, title, job)
        self._perishable[job] = perishes_with
        try:
            if self.get(perishes_with.uri) is not perishes_with:
                job.fail(OutdatedError())
            return await progress.wait_for(self.editor, title, job)
        finally:
            del self._perishable[job]

    async def _job(
        self,
        snapshot: Snapshot,
        work: Work[_Result],
        arguments: dict[str, Any] | None,
        warns: bool = True,
    ) -> jobs.Job[_Result]:
        """`arguments` are a command's own. Without a command, no model is called."""
        await self.configuration.settled()
        loop, changes = asyncio.get_running_loop(), self.configuration.changes

        def warn(mistake: str) -> None:
            if warns and changes == self.configuration.changes:  # or it may have been mended
                loop.call_soon_threadsafe(self.editor.warn_once, mistake)

        def begin() -> _Result:
            loop.call_soon_threadsafe(self._note_analysis, snapshot)
            layers = self.configuration.layers(snapshot.path, warn)
            options = Options([*layers, Layer(arguments or {})])
            if arguments is None:
                options = options.without_models()
            jobs.limit_time(options.timeout)
            return work(Analyzer(snapshot, options))

        return jobs.Job(begin, len(snapshot.text))

    def _note_analysis(self, snapshot: Snapshot) -> None:
        if self.get(snapshot.uri) is not snapshot:
            return
        kept = self._analyzed = [each for each in self._analyzed if each is not snapshot]
        # The latest two stay whatever their size, as they may be side by side.
        while len(kept) >= _ANALYZED_DOCUMENTS or (
            len(kept) > 1 and sum(len(each.text) for each in kept) > _ANALYZED_CHARACTERS
        ):
            kept.pop(0).forget()
        kept.append(snapshot)
