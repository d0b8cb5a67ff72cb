"""The editor at the other end: what it can do, and how to tell or ask it things."""

import asyncio
import contextlib
from collections.abc import Awaitable, Coroutine, Iterable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from nutgraf.cli import printable
from nutgraf_lsp.runtime.quirks import Quirks
from nutgraf_lsp.snapshot import path_of


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.quirks = Quirks()
        self._warned: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def can(self, path: str) -> Any:
        """A client capability, such as `window.show_document.support`; None if it is absent."""
        found: Any = self.server.client_capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    @property
    def can_ask(self) -> bool:
        return self.quirks.answers_questions or self.can("window.show_message") is not None

    @property
    def can_open(self) -> bool:
        return self.quirks.shows_documents or bool(self.can("window.show_document.support"))

    @property
    def folders(self) -> list[Path]:
        """The folders of the workspace."""
        workspace = self.server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        return [path for uri in uris if (path := path_of(uri))]

    def in_background(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the loop alone would let it be collected
        task.add_done_callback(self._tasks.discard)
        return task

    def say(self, message: object, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(
            types.ShowMessageParams(kind, _inert(f"nutgraf: {message}"))
        )

    def warn_once(self, message: object, topic: str | None = None) -> None:
        """For what would otherwise be said at every hover."""
        if (topic := topic or str(message)) not in self._warned:
            self._warned.add(topic)
            self.say(message, types.MessageType.Warning)

    def forget_warnings(self) -> None:
        self._warned.clear()

    async def ask(
        self,
        question: str,
        choices: Iterable[str],
        kind: types.MessageType = types.MessageType.Info,
    ) -> str | None:
        """The choice that the user made; None if the question was dismissed."""
        items = [types.MessageActionItem(printable(choice)) for choice in choices]
        asked = types.ShowMessageRequestParams(kind, _inert(question), items)
        try:
            answer = await self.server.window_show_message_request_async(asked)
        except JsonRpcException:  # how some editors report that the user quit
            return None
        return answer.title if answer else None

    def open(self, path: Path, fallback: str) -> None:
        """Open a file beside the text. If the editor refuses, say `fallback`."""

        async def check(answer: Awaitable[types.ShowDocumentResult]) -> None:
            with contextlib.suppress(JsonRpcException):
                if (shown := await answer) and shown.success:
                    return
            self.say(fallback)

        request = types.ShowDocumentParams(path.as_uri(), take_focus=False)
        self.in_background(check(self.server.window_show_document_async(request)))

    def register(self, method: str, options: Any) -> None:
        """Offer a feature that `initialize` did not. Its method is also its id."""
        offer = types.RegistrationParams([types.Registration(method, method, options)])
        self.server.client_register_capability(offer)

    def unregister(self, method: str) -> None:
        withdrawal = types.UnregistrationParams([types.Unregistration(method, method)])
        self.server.client_unregister_capability(withdrawal)


def _inert(message: str) -> str:
    """An editor may make a live link, even to a command, of `[text](target)` in a message."""
    return printable(message).replace("](", "] (")
