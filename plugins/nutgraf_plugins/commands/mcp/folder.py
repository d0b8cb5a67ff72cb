"""The one folder that the assistant may read."""

import os
import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from nutgraf import Corpus, Document, NutgrafError, Pipeline, UsageError, files


class File:
    """A document, under its name from the folder."""

    def __init__(self, name: str, document: Document) -> None:
        self.name = name
        self.document = document

    def line_at(self, offset: int) -> int:
        """Counted from 1."""
        return bisect_right(self._line_starts, offset)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", self.document.source))]


class Reading(NamedTuple):
    """A file or the files under a folder, their corpus, and the names of the unreadable ones."""

    files: Sequence[File]
    corpus: Corpus
    unreadable: Sequence[str]


class Folder:
    def __init__(self, root: Path, pipeline: Pipeline) -> None:
        if not root.is_dir():
            raise UsageError(f"{root} is not a folder")
        self.pipeline = pipeline
        self._root = root.resolve()
        self._read_unless_unchanged = lru_cache(maxsize=4)(self._read)

    def read(self, name: str, include: tuple[str, ...] = ()) -> Reading:
        """`name` is a path from the folder, or an absolute path into it."""
        try:
            paths = self._paths_of(name)
            stats = [path.stat() for path in paths]
        except (OSError, ValueError) as error:
            raise NutgrafError(f"{name!r} cannot be read") from error
        files.check_size(sum(stat.st_size for stat in stats))
        versions = tuple((stat.st_mtime_ns, stat.st_size) for stat in stats)
        return self._read_unless_unchanged(tuple(paths), include, versions)

    def _paths_of(self, name: str) -> list[Path]:
        path = self._root / name
        # One message for all, so that it tells nothing of what exists elsewhere.
        if not self._is_served(path) or not (path.is_file() or path.is_dir()):
            raise NutgrafError(f"{name!r} is no document or subfolder of the folder being served")
        path = path.resolve()
        if path.is_file():
            return [path]
        if listed := list(filter(self._is_served, files.list_folder(path).files)):
            return listed
        raise NutgrafError(f"{name!r} holds no documents")

    def _is_served(self, path: Path) -> bool:
        """Whether it is in the folder once links are followed, and not hidden, as `.env` is."""
        real = Path(os.path.realpath(path))
        return real.is_relative_to(self._root) and not any(
            part.startswith(".") for part in real.relative_to(self._root).parts
        )

    def _read(self, paths: Sequence[Path], include: tuple[str, ...], _versions: object) -> Reading:
        found, unreadable = [], []
        for path in paths:
            name = path.relative_to(self._root).as_posix().encode(errors="replace").decode()
            try:
                found.append(File(name, self.pipeline.read(path).including(include)))
            except NutgrafError:
                if len(paths) == 1:
                    raise
                unreadable.append(name)
        return Reading(found, self.pipeline.tokenize([f.document for f in found]), unreadable)
