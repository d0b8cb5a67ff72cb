"""The documents that the files on a command line stand for."""

import glob
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from nutgraf import files
from nutgraf.cli.output import report
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.pipeline import Pipeline


def add_exclude_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--exclude",
        metavar="GLOB",
        action="append",
        default=[],
        help="in a folder, pass over what this matches, as in .gitignore; repeatable",
    )


class Inputs:
    """Gives each file's name and document. A bad file is reported, and the rest go on.

    A folder stands for the documents in it, less those that `exclude` matches. `status` is the
    exit status so far.
    """

    def __init__(
        self, pipeline: Pipeline, names: Sequence[str], exclude: Sequence[str] = ()
    ) -> None:
        self.pipeline = pipeline
        self.names: list[str] = []
        #: Those of `names` that the user did not name, but that were found in a folder.
        self.found: set[str] = set()
        self.status = 0
        passed_over: dict[Path, str] = {}
        given = [match for name in names or ["-"] for match in _matching(name)]
        for name in given:
            if name == "-" or not os.path.isdir(name):  # noqa: PTH112 - this one never raises
                self.names.append(name)
                continue
            listing = files.list_folder(name, exclude, unknown_types=pipeline.format is not None)
            self.names += map(str, listing.files)
            self.found.update(map(str, listing.files))
            passed_over |= listing.passed_over
        self.found.difference_update(given)
        notice = files.Listing([], passed_over).notice()
        if not self.names:
            raise NutgrafError(f"{', '.join(given)}: no documents in it; {notice}".rstrip("; "))
        if notice:
            report(notice)

    def __iter__(self) -> Iterator[tuple[str, Document]]:
        return self.documents(self.fail)

    def documents(self, fail: Callable[[NutgrafError], object]) -> Iterator[tuple[str, Document]]:
        for name in self.names:
            try:
                yield name, self.read(name)
            except UsageError:
                raise
            except NutgrafError as error:
                fail(error)

    def read(self, name: str) -> Document:
        if name.startswith(("http://", "https://")):
            raise NutgrafError(f"{name}: nutgraf fetches nothing; save the page, and name the file")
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


def _matching(name: str) -> list[str]:
    """The files that a pattern such as `*.md` stands for. Windows leaves that to us."""
    if os.path.lexists(name) or not ("*" in name or "?" in name):
        return [name]
    # Windows has no [abc] in its patterns, and brackets are common in names.
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True)) or [name]  # noqa: PTH207
