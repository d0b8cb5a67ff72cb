"""One version of one document, and what has been worked out about it."""

import re
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from pygls.uris import to_fs_path

import nutgraf
from nutgraf_lsp.lines import Lines
from nutgraf_lsp.runtime import jobs

_Value = TypeVar("_Value")
_REMEMBERED = 32
_LOCALHOST = re.compile(r"^file://localhost(?=/)", re.IGNORECASE)
_PLAIN_TEXT_IDS = ("", "text", "plaintext", "plain", "txt")
_PLAIN_TEXT_SUFFIXES = ("", ".txt", ".text")


@lru_cache(256)
def path_of(uri: str) -> Path | None:
    """None for a buffer that is not a file."""
    path = to_fs_path(_LOCALHOST.sub("file://", uri))
    return Path(path) if path else None


@cache
def is_extracted(format: str) -> bool:
    """Whether a format's text is drawn out of its file, as a PDF's is, and has no place in it."""
    try:
        return nutgraf.Pipeline().read(" ", format=format).source != " "
    except nutgraf.NutgrafError as error:
        return isinstance(error, nutgraf.UsageError)  # such a reader takes no text, only bytes


def identity(uri: str) -> Path | str:
    """Equal for all the ways of spelling one document's URI."""
    return path_of(uri) or unquote(uri)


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
        self.encoding = encoding
        self.path = path_of(uri)
        self.made_at = time.monotonic()
        #: What each deletion that the editor was given removes, by the text that it would leave.
        self.offered_removals: dict[str, str] = {}
        self.forget()

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.uri

    @property
    def format(self) -> str:
        """The reader for the editor's language id, or else for the file's extension."""
        claimed = nutgraf.format_of(self.language_id)
        return nutgraf.format_of(self.path) if claimed == "text" and self.path else claimed

    @property
    def is_prose(self) -> bool:
        """False for code or data that is read as plain text only because no reader claims it."""
        if self.format != "text":
            return True
        # Some editors call YAML and the like "text", so the file's name must agree.
        name = self.path or Path("untitled")
        is_named_as_text = name.suffix.lower() in _PLAIN_TEXT_SUFFIXES and name.name[:1] != "."
        return is_named_as_text and self.language_id.lower() in _PLAIN_TEXT_IDS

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

    def forget(self) -> None:
        """Free all that was worked out. It is worked out again when it is next needed."""
        self.lines = Lines(self.text, self.encoding)
        # Each key gets a cell of its own, and the least recently used ones are dropped.
        self._cell = lru_cache(_REMEMBERED)(lambda _: _Cell())
