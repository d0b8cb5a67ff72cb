"""The editor at the other end: what it can do, and how to show it things."""

import asyncio
import contextlib
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Awaitable, Coroutine
from itertools import count
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from nutgraf_lsp.runtime.quirks import Quirks

_KEPT_FILES = 100
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.quirks = Quirks()
        self._folder: Path | None = None
        self._files: deque[Path] = deque()
        self._numbers = count(1)
        self._warned: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def can(self, path: str) -> Any:
        """A client capability, such as `window.show_document.support`; None if it is absent."""
        found: Any = self.server.client_capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def say(self, message: object, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code makes a live link, even to a command, of `[text](target)` in a message.
        text = printable(f"nutgraf: {message}").replace("](", "] (")
        self.server.window_show_message(types.ShowMessageParams(kind, text))

    def warn_once(self, message: object, topic: str | None = None) -> None:
        """For what would otherwise be said at every hover."""
        if (topic := topic or str(message)) not in self._warned:
            self._warned.add(topic)
            self.say(message, types.MessageType.Warning)

    def forget_warnings(self) -> None:
        self._warned.clear()

    def show(self, name: str, text: str, fallback: str) -> None:
        """Open a result beside the text, or put it in a message if the editor cannot."""
        if not (self.can("window.show_document.support") or self.quirks.shows_documents):
            return self.say(fallback)
        try:
            path = self._write(name, text)
        except OSError:
            return self.say(fallback)
        request = types.ShowDocumentParams(path.as_uri(), take_focus=False)
        self.in_background(self._or_say(self.server.window_show_document_async(request), fallback))

    def is_result(self, path: Path | None) -> bool:
        return path is not None and path.parent == self._folder

    def remove_files(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    async def _or_say(self, shown: Awaitable[types.ShowDocumentResult], text: str) -> None:
        with contextlib.suppress(JsonRpcException):
            if (answer := await shown) and answer.success:
                return
        self.say(text)

    def _write(self, name: str, text: str) -> Path:
        """A new file each time, since editors reuse buffers. As plain text, it stays text."""
        if not (self._folder and self._folder.is_dir()):
            self._folder = Path(tempfile.mkdtemp(prefix="nutgraf-")).resolve()
        path = self._folder / f"{name}-{next(self._numbers)}.txt"
        path.touch(0o600)
        path.write_text(printable(text) + "\n", "utf-8")
        self._files.append(path)
        if len(self._files) > _KEPT_FILES:
            self._files.popleft().unlink(missing_ok=True)
        return path
