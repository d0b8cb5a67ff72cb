"""One version of one document, and what has been worked out about it."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pygls.uris import to_fs_path

import nutgraf
from nutgraf_lsp.lines import Lines
from nutgraf_lsp.runtime import jobs

_Value = TypeVar("_Value")
_REMEMBERED = 32


@lru_cache(256)
def path_of(uri: str) -> Path | None:
    """None for a buffer that is not a file."""
    path = to_fs_path(uri)
    return Path(path) if path else None


@dataclass
class _Cell:
    lock: threading.Lock = field(default_factory=threading.Lock)
    values: list[Any] = field(default_factory=list)


class Snapshot:
    """Making one costs nothing, so there is a new one at each keystroke."""

    def __init__(
        self, uri: str, text: str, version: int | None, language_id: str, encoding: str
    ) -> None:
        self.uri = uri
        self.text = text
        #: None for a file that is not open in the editor.
        self.version = version
        self.language_id = language_id
        self.path = path_of(uri)
        self.lines = Lines(text, encoding)
        self._cell = lru_cache(_REMEMBERED)(lambda _: _Cell())

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.uri

    @property
    def format(self) -> str:
        """The reader for the editor's language id, or else for the file's extension."""
        claimed = nutgraf.format_of(self.language_id)
        return nutgraf.format_of(self.path) if claimed == "text" and self.path else claimed

    def remember(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Compute a value once, however many requests ask for it at the same time."""
        cell = self._cell(key)
        while not cell.lock.acquire(timeout=0.1):
            jobs.step()
        try:
            if not cell.values:
                cell.values.append(compute())
            return cell.values[0]
        finally:
            cell.lock.release()
