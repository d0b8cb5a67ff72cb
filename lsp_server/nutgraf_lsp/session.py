"""What the server knows: the editor, its settings and its open documents."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from nutgraf import NutgrafError, UsageError
from nutgraf.settings import merge_settings
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.configuration import Configuration
from nutgraf_lsp.runtime import progress, warmup
from nutgraf_lsp.runtime.editor import Editor
from nutgraf_lsp.runtime.jobs import Job
from nutgraf_lsp.snapshot import Snapshot

_Result = TypeVar("_Result")


class Session:
    def __init__(self, server: LanguageServer) -> None:
        self.editor = Editor(server)
        self.configuration = Configuration(self.editor)
        self._open: dict[str, Snapshot] = {}
        self._marked: set[str] = set()

    def snapshot(
        self, uri: str, text: str, version: int | None = None, language_id: str = ""
    ) -> Snapshot:
        encoding = types.PositionEncodingKind(self.editor.server.workspace.position_encoding)
        return Snapshot(uri, text, version, language_id, encoding.value)

    def put(self, uri: str, text: str, version: int, language_id: str) -> Snapshot:
        snapshot = self._open[unquote(uri)] = self.snapshot(uri, text, version, language_id)
        self.mark(uri, [])
        return snapshot

    def close(self, uri: str) -> None:
        self._open.pop(unquote(uri), None)
        self.mark(uri, [])

    def get(self, uri: str) -> Snapshot | None:
        """The latest version of a document, if it is open."""
        return self._open.get(unquote(uri))

    def users_documents(self) -> list[Snapshot]:
        return [each for each in self._open.values() if not self.editor.is_result(each.path)]

    def is_marked(self, uri: str) -> bool:
        return unquote(uri) in self._marked

    def mark(self, uri: str, marks: list[types.Diagnostic]) -> None:
        """Replace a document's marks. They are diagnostics, which every editor can draw."""
        if marks or self.is_marked(uri):
            (self._marked.add if marks else self._marked.discard)(unquote(uri))
            published = types.PublishDiagnosticsParams(uri, marks)
            self.editor.server.text_document_publish_diagnostics(published)

    async def run(
        self,
        snapshot: Snapshot,
        title: str,
        work: Callable[[Analyzer], _Result],
        options: dict[str, Any] | None = None,
    ) -> _Result:
        """Work on a snapshot in a thread. `options` are given when the user asked for the work."""
        return await progress.wait_for(self.editor, title, await self._job(snapshot, work, options))

    def warm_up(self, snapshot: Snapshot) -> None:
        async def quietly() -> None:
            with contextlib.suppress(NutgrafError):  # the request that meets it will report it
                await (await self._job(snapshot, warmup.warm_up, None)).result

        self.editor.in_background(quietly())

    async def run_quietly(
        self, uri: str, title: str, work: Callable[[Analyzer], _Result]
    ) -> _Result | None:
        """For requests that an editor sends by itself, whose failures must not nag."""
        try:
            snapshot = self.get(uri)
            return await self.run(snapshot, title, work) if snapshot else None
        except NutgrafError as error:
            self.editor.warn_once(error)
            return None

    async def _job(
        self,
        snapshot: Snapshot,
        work: Callable[[Analyzer], _Result],
        options: dict[str, Any] | None,
    ) -> Job[_Result]:
        await self.configuration.settled()
        editor, loop = self.editor, asyncio.get_running_loop()

        def warn(error: UsageError) -> None:
            message = f"{error} (the file is ignored)"
            if options is None:
                loop.call_soon_threadsafe(editor.warn_once, message)
            else:
                loop.call_soon_threadsafe(editor.say, message, types.MessageType.Warning)

        def begin() -> _Result:
            settings = self.configuration.for_file(snapshot.path, warn)
            return work(Analyzer(snapshot, merge_settings(settings, options or {})))

        return Job(begin)
