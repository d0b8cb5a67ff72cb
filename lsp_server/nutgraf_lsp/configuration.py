"""The editor's settings, laid over the project's."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nutgraf import Budget, UsageError, settings
from nutgraf_lsp.options import Layer
from nutgraf_lsp.runtime.editor import Editor

_ANSWER_WAIT_SECONDS = 1.0
_NAMES = {"nutgraf", *settings.SETTINGS}
_USERS = "your editor's settings"
_FOLDERS = "the workspace's settings"


class Configuration:
    """Calls `on_change` when the editor's settings have become different."""

    def __init__(self, editor: Editor, on_change: Callable[[], None]) -> None:
        self._editor = editor
        self._on_change = on_change
        #: How often they have.
        self.changes = 0
        self._at_start: dict[str, Any] = {}
        self._users: dict[str, Any] = {}
        self._folders: dict[str, Any] = {}
        self._asked: asyncio.Future[Any] | None = None

    def start(self, options: Any) -> None:
        self._at_start = _ours(options)

    def change(self, pushed: Any = None) -> None:
        """Take what the editor sent, and ask for its settings: some send only a nudge."""
        # What comes may be another server's settings.
        if pushed == {} or (isinstance(pushed, dict) and pushed.keys() & _NAMES):
            self._take(pushed)
        if self._editor.can("workspace.configuration"):
            request = types.ConfigurationParams([types.ConfigurationItem(section="nutgraf")])
            self._asked = asyncio.ensure_future(self._ask(request, pushed))

    async def settled(self) -> None:
        """Wait a moment for settings that are on their way."""
        if (asked := self._asked) and not asked.done():
            await asyncio.wait([asked], timeout=_ANSWER_WAIT_SECONDS)
        if self._asked is asked:
            self._asked = None

    def layers(self, path: Path | None, warn: Callable[[str], None]) -> list[Layer]:
        """The settings for a file, weakest first, without those that `warn` is told are wrong.

        The project file is read each time, so an edit to it applies at once.
        """
        root = next(iter(self._editor.folders), None)
        layers = [
            _checked(self._at_start, _USERS, None, warn),
            _checked(self._users, _USERS, None, warn),
            _checked(self._folders, _FOLDERS, root or Path(), warn),
        ]
        try:
            folder = path.parent if path else root
            if folder and (found := settings.project_file(folder)):
                file, table = found
                layers.insert(0, _checked(table, str(file), file.parent, warn))
        except UsageError as error:
            warn(f"{error} (the file is ignored)")
        return layers

    async def _ask(self, request: types.ConfigurationParams, pushed: Any) -> None:
        with contextlib.suppress(JsonRpcException):
            answers = await self._editor.server.workspace_configuration_async(request)
            if answers and (answers[0] or not pushed):
                self._take(answers[0])

    def _take(self, table: Any) -> None:
        users = _ours(table)
        # Our VS Code extension sends a folder's settings apart.
        folders = _ours(users.pop("workspace", None))
        if self._editor.quirks.settings_from_folder:
            users, folders = {}, users | folders
        # By their text, since 1 and True are equal but only one of them is a number of sentences.
        if repr((users, folders)) != repr((self._users, self._folders)):
            self._users, self._folders = users, folders
            self.changes += 1
            self._on_change()


def _ours(table: Any) -> dict[str, Any]:
    """Settings come bare or under `nutgraf`, and an empty Lua table comes as a list."""
    if isinstance(table, dict) and "nutgraf" in table:
        table = table["nutgraf"]
    return dict(table) if isinstance(table, dict) else {}


def _checked(
    table: dict[str, Any], origin: str, folder: Path | None, warn: Callable[[str], None]
) -> Layer:
    """`folder` is given for settings that came with a folder, which may be a stranger's."""

    def ignore(mistake: object) -> None:
        warn(f"{mistake} (that setting is ignored)")

    if folder is None:
        kept = settings.check_settings(table, origin, ignore)
    else:
        kept = settings.check_folder_settings(table, origin, folder, ignore)
    try:
        Budget.choose(**{name: kept.get(name) for name in settings.BUDGET_SETTINGS})
    except UsageError as error:
        ignore(f"{origin}: {error}")
        kept = {name: value for name, value in kept.items() if name not in settings.BUDGET_SETTINGS}
    return Layer(kept, lambda mistake: ignore(f"{origin}: {mistake}"))
