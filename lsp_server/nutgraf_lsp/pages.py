"""Results as read-only files, whose lines lead back to their sources."""

import contextlib
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types

from nutgraf.cli import printable
from nutgraf_lsp.runtime.editor import Editor
from nutgraf_lsp.snapshot import Snapshot, is_extracted, path_of

_KEPT_PAGES = 100


class Link(NamedTuple):
    """A place in a source. `typed` is what stood there, to find it again after an edit."""

    uri: str
    range: types.Range | None = None
    offset: int = 0
    typed: str = ""

    @classmethod
    def to(cls, source: Snapshot, start: int, end: int) -> "Link":
        if source.version is None and is_extracted(source.format):
            return cls(source.uri)
        return cls(source.uri, source.lines.range(start, end), start, source.text[start:end])


class Line(NamedTuple):
    text: str = ""
    #: A rewritten sentence may rest on several.
    links: Sequence[Link] = ()


@dataclass(frozen=True)
class Page:
    #: The first part of the file's name, such as `summary`.
    kind: str
    title: str
    lines: Sequence[Line]
    #: For a summary: makes another of the same text, so many times as long.
    resize: Callable[[float], Awaitable[Any]] | None = None

    @property
    def text(self) -> str:
        return printable("\n".join([self.title, "", *(line.text for line in self.lines), ""]))

    @property
    def links(self) -> dict[str, Sequence[Link]]:
        """By the text of their lines."""
        return {printable(line.text): line.links for line in reversed(self.lines) if line.links}


class Pages:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._folder: Path | None = None
        self._pages: dict[Path, Page] = {}
        self._numbers = count(1)

    def get(self, uri: str) -> Page | None:
        return self._pages.get(path) if (path := path_of(uri)) else None

    def show(self, page: Page, fallback: str) -> None:
        """Open a page beside the text. An editor that cannot gets `fallback` as a message."""
        if self._editor.can_open:
            with contextlib.suppress(OSError):
                return self._editor.open(self._write(page), fallback)
        self._editor.say(fallback)

    def remove_all(self) -> None:
        while self._pages:
            self._remove_oldest()
        if self._folder:
            with contextlib.suppress(OSError):  # it holds something of the user's
                self._folder.rmdir()

    def _write(self, page: Page) -> Path:
        """A new file each time, since editors reuse buffers. As plain text, it stays text."""
        if not (self._folder and self._folder.is_dir()):
            self._folder = Path(tempfile.mkdtemp(prefix="nutgraf-")).resolve()
        path = self._folder / f"{page.kind}-{next(self._numbers)}.txt"
        path.write_bytes(page.text.encode())
        path.chmod(0o400)
        self._pages[path] = page
        if len(self._pages) > _KEPT_PAGES:
            self._remove_oldest()
        return path

    def _remove_oldest(self) -> None:
        """An editor can be forced to save a read-only file, and then the file is the user's."""
        path = next(iter(self._pages))
        page = self._pages.pop(path)
        with contextlib.suppress(OSError):
            if path.read_bytes() == page.text.encode():
                path.chmod(0o600)  # Windows deletes no read-only file
                path.unlink()
