"""The arguments that commands share, and the pipeline and documents that they stand for."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from nutgraf import files
from nutgraf.budget import Budget
from nutgraf.cli.output import report
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.pipeline import Pipeline
from nutgraf.settings import BUDGET_SETTINGS, PIPELINE_SETTINGS, merge_settings, project_settings


def add_input_arguments(parser: ArgumentParser, with_files: bool = True) -> None:
    """The files, and how to read and tokenize them."""
    if with_files:
        parser.add_argument(
            "files", nargs="*", metavar="FILE", help="none, or -, is standard input"
        )
    group = parser.add_argument_group("reading")
    group.add_argument("--language", metavar="L", help="an ISO 639-1 code; worked out if absent")
    group.add_argument("--format", metavar="F", help="a reader's name; else the extension decides")
    group.add_argument("--encoding", metavar="E", help="such as gbk; worked out if absent")
    group.add_argument("--tokenizer", metavar="T", help="a tokenizer's name, with any options")
    group.add_argument("--background", metavar="FILE", help="word counts from `nutgraf background`")


def add_budget_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("length (one at a time; without one, it suits the text)")
    group.add_argument("-n", "--sentences", type=int, metavar="N", help="at most N sentences")
    group.add_argument("--words", type=int, metavar="N", help="at most N words")
    group.add_argument("--chars", type=int, metavar="N", help="at most N characters")
    group.add_argument("--ratio", type=float, metavar="R", help="this share of the sentences")


def add_stage_arguments(parser: ArgumentParser, *stages: str) -> None:
    group = parser.add_argument_group("methods (`nutgraf plugins` lists them)")
    for stage in stages:
        group.add_argument(f"--{stage}", metavar="NAME[:OPTION=VALUE,...]")


def add_focus_arguments(parser: ArgumentParser, with_query: bool = True) -> None:
    if with_query:
        parser.add_argument("--query", metavar="Q", help="favour the sentences about this")
    parser.add_argument(
        "--known", metavar="FILE", type=Path, action="append", help="favour what is not in FILE"
    )


def known_from(arguments: Namespace, pipeline: Pipeline) -> list[Document] | None:
    return [pipeline.read(path) for path in arguments.known or []] or None


def settings_from(arguments: Namespace) -> dict[str, Any]:
    """The working folder's project settings, overridden by what was typed."""
    names = (*BUDGET_SETTINGS, *PIPELINE_SETTINGS, "count")
    typed = {name: getattr(arguments, name, None) for name in names}
    return merge_settings(project_settings(Path()), typed)


def budget_from(arguments: Namespace) -> Budget:
    settings = settings_from(arguments)
    return Budget.choose(**{name: settings.get(name) for name in BUDGET_SETTINGS})


def pipeline_from(arguments: Namespace) -> Pipeline:
    settings = settings_from(arguments)
    return Pipeline(
        **{name: settings[name] for name in PIPELINE_SETTINGS if name in settings},
        format=getattr(arguments, "format", None),
        encoding=getattr(arguments, "encoding", None),
    )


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
