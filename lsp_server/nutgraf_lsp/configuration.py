"""The editor's settings, laid over the project's."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nutgraf import UsageError, settings
from nutgraf_lsp.runtime.editor import Editor

_ANSWER_WAIT_SECONDS = 1.0
_NAMES = {"nutgraf", *settings.SETTINGS}


class Configuration:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._at_start: dict[str, Any] = {}
        self._latest: dict[str, Any] = {}
        self._asked: asyncio.Future[Any] | None = None

    def start(self, options: Any) -> None:
        self._at_start = self._checked(_ours(options), from_folder=False)

    def change(self, pushed: Any = None) -> None:
        """Take what the editor sent, and ask for its settings: some send only a nudge."""
        self._editor.forget_warnings()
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

    def for_file(self, path: Path | None, warn: Callable[[UsageError], None]) -> dict[str, Any]:
        """The project file is read each time, so an edit to it applies at once."""
        folder, project = path.parent if path else self._root, {}
        try:
            project = settings.project_settings(folder) if folder else {}
        except UsageError as error:
            warn(error)
        return settings.merge_settings(project, self._at_start, self._latest)

    @property
    def _root(self) -> Path | None:
        root = self._editor.server.workspace.root_path
        return Path(root) if root else None

    async def _ask(self, request: types.ConfigurationParams, pushed: Any) -> None:
        with contextlib.suppress(JsonRpcException):
            answers = await self._editor.server.workspace_configuration_async(request)
            if answers and (answers[0] or not pushed):
                self._take(answers[0])

    def _take(self, table: Any) -> None:
        own = _ours(table)
        # Our VS Code extension sends a folder's settings apart.
        folders = self._checked(_ours(own.pop("workspace", None)), from_folder=True)
        own = self._checked(own, from_folder=self._editor.quirks.settings_from_folder)
        self._latest = settings.merge_settings(own, folders)

    def _checked(self, table: dict[str, Any], from_folder: bool) -> dict[str, Any]:
        try:
            if from_folder:
                folder = self._root or Path()
                return settings.check_folder_settings(table, "the folder's settings", folder)
            return settings.check_settings(table, "the editor's settings")
        except UsageError as error:
            self._editor.warn_once(f"{error} (these settings are ignored)")
            return {}


def _ours(table: Any) -> dict[str, Any]:
    """Settings come bare or under `nutgraf`, and an empty Lua table comes as a list."""
    if isinstance(table, dict) and "nutgraf" in table:
        table = table["nutgraf"]
    return dict(table) if isinstance(table, dict) else {}
