"""The arguments that commands share, and the pipeline and budget that they stand for."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from nutgraf.budget import Budget
from nutgraf.controls import read_entries
from nutgraf.document import Document
from nutgraf.pipeline import Pipeline
from nutgraf.settings import (
    BUDGET_SETTINGS,
    KEYWORD_SETTINGS,
    PIPELINE_SETTINGS,
    merge_settings,
    project_settings,
)


def add_input_arguments(parser: ArgumentParser, with_files: bool = True) -> None:
    """The files, how to read and tokenize them, and the wrappers, which may wrap any stage."""
    if with_files:
        parser.add_argument(
            "files", nargs="*", metavar="FILE", help="none, or -, is standard input"
        )
    group = parser.add_argument_group("reading")
    group.add_argument("--language", metavar="L", help="an ISO 639-1 code; worked out if absent")
    group.add_argument("--format", metavar="F", help="a reader's name; else the extension decides")
    group.add_argument("--encoding", metavar="E", help="such as gbk; worked out if absent")
    group.add_argument("--include", metavar="tables,code", help="read table rows or code as well")
    group.add_argument("--tokenizer", metavar="T", help="a tokenizer's name, with any options")
    group.add_argument("--background", metavar="FILE", help="word counts from `nutgraf background`")
    parser.add_argument(
        "--with",
        dest="plugins",
        action="append",
        metavar="PLUGIN",
        help="switch on a wrapper, with any options; repeatable",
    )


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


def add_control_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what may be a keyword")
    group.add_argument(
        "--ignore", metavar="WORD", action="append", help="nothing that holds WORD; repeatable"
    )
    group.add_argument(
        "--ignore-file",
        metavar="FILE",
        type=Path,
        action="append",
        help="ignore all that FILE lists, one entry a line; repeatable",
    )
    group.add_argument(
        "--vocabulary", metavar="FILE", type=Path, help="only what FILE lists, one entry a line"
    )
    group.add_argument("--max-words", metavar="N", type=int, help="at most N words each")
    group.add_argument(
        "--parts-of-speech",
        metavar="P,...",
        type=lambda names: names.split(","),
        action="extend",
        help="only words of these kinds: noun, name, adjective, verb, adverb, or jieba's tags",
    )


def known_from(arguments: Namespace, pipeline: Pipeline) -> list[Document] | None:
    return [pipeline.read(path) for path in arguments.known or []] or None


def settings_from(arguments: Namespace) -> dict[str, Any]:
    """The project's settings, overridden by what was typed.

    The project is that of the working folder, or of `arguments.project_folder` if there is one.
    """
    names = (*BUDGET_SETTINGS, *PIPELINE_SETTINGS, *KEYWORD_SETTINGS)
    typed = {name: getattr(arguments, name, None) for name in names}
    folder = getattr(arguments, "project_folder", Path())
    return merge_settings(project_settings(Path(os.path.realpath(folder))), typed)


def typed_budget_from(arguments: Namespace) -> Budget | None:
    """For a part of a document, which the project's length for a whole summary does not suit."""
    lengths = {name: getattr(arguments, name, None) for name in BUDGET_SETTINGS}
    is_typed = any(length is not None for length in lengths.values())
    return Budget.choose(**lengths) if is_typed else None


def budget_from(arguments: Namespace) -> Budget:
    settings = settings_from(arguments)
    return Budget.choose(**{name: settings.get(name) for name in BUDGET_SETTINGS})


def keyword_options_from(arguments: Namespace) -> dict[str, Any]:
    """What to pass to `Pipeline.keywords`, with the files that were typed read once."""
    settings = settings_from(arguments)
    options = {name: settings[name] for name in KEYWORD_SETTINGS if name in settings}
    if getattr(arguments, "vocabulary", None):
        options["vocabulary"] = read_entries("vocabulary", arguments.vocabulary)
    for path in getattr(arguments, "ignore_file", None) or ():
        options["ignore"] = [*options.get("ignore", ()), *read_entries("ignore", path)]
    return options


def pipeline_from(arguments: Namespace) -> Pipeline:
    settings = settings_from(arguments)
    return Pipeline(
        **{name: settings[name] for name in PIPELINE_SETTINGS if name in settings},
        format=getattr(arguments, "format", None),
        encoding=getattr(arguments, "encoding", None),
        include=getattr(arguments, "include", None) or (),
    )
