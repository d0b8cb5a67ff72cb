"""The documents that the files on a command line stand for."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from nutgraf import files
from nutgraf.cli.output import report
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.pipeline import Pipeline


class Inputs:
    """Gives each file's name and document. A bad file is reported, and the rest go on.

    A folder stands for the files in it. `status` is the exit status so far.
    """

    def __init__(self, pipeline: Pipeline, names: Sequence[str]) -> None:
        self.pipeline = pipeline
        self.names = [found for name in names or ["-"] for found in _expanded(name)]
        self.status = 0

    def __iter__(self) -> Iterator[tuple[str, Document]]:
        return self.documents(self.fail)

    def documents(self, fail: Callable[[NutgrafError], None]) -> Iterator[tuple[str, Document]]:
        for name in self.names:
            try:
                yield name, self.read(name)
            except UsageError:
                raise
            except NutgrafError as error:
                fail(error)

    def read(self, name: str) -> Document:
        if name != "-":
            document = self.pipeline.read(Path(name))
        else:
            try:
                document = self.pipeline.read(files.read_stream(sys.stdin.buffer))
            except NutgrafError as error:
                raise type(error)(f"standard input: {error}") from error
        if not document.source or document.source.isspace():
            raise NutgrafError(f"{self.describe(name)}: it is empty")
        return document

    def fail(self, message: object) -> None:
        report(message)
        self.status = 1

    @staticmethod
    def describe(name: str) -> str:
        return "standard input" if name == "-" else name


def _expanded(name: str) -> list[str]:
    folder = Path(name)
    if name == "-" or not folder.is_dir():
        return [name]
    inside = [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    ]
    if not inside:
        raise NutgrafError(f"{name}: the folder has no files")
    return inside
