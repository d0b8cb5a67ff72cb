"""Runs a command's method on each file, record or row: the arguments, and which of these it is."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Literal

from nutgraf.batch import check_format
from nutgraf.cli.arguments import known_from
from nutgraf.cli.inputs import Inputs, add_exclude_argument
from nutgraf.cli.jobs import FileGroup, FilesJob, Method, RecordJob, RowJob, Shortcut, Task
from nutgraf.cli.output import report
from nutgraf.cli.running import deliver, lines_with_pauses, print_lines, run_job
from nutgraf.errors import UsageError
from nutgraf.parallel import results_by_chunk
from nutgraf.pipeline import Pipeline

_OPTION_FOR_SUFFIX = {
    ".csv": "--table",
    ".tsv": "--table",
    ".jsonl": "--jsonl",
    ".ndjson": "--jsonl",
}


def add_each_arguments(parser: ArgumentParser) -> None:
    """The arguments that `run_each` reads, besides those of `add_input_arguments`."""
    parser.add_argument("--together", action="store_true", help="one result for all the files")
    parser.add_argument("--json", action="store_true", help="print one object a line")
    parser.add_argument(
        "--markdown", action="store_true", help="print a list, with each item's file and line"
    )
    add_exclude_argument(parser)
    group = parser.add_argument_group("many documents")
    group.add_argument(
        "--jsonl", metavar="FILE", help="read a JSON record a line (.gz or - too), print one each"
    )
    group.add_argument("--table", metavar="FILE", help="add to each row of CSV, TSV or Parquet")
    group.add_argument("--field", metavar="F", help="the field that holds the text (default text)")
    group.add_argument(
        "--keep-fields", action="store_true", help="with --jsonl, add to each record"
    )
    group.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="save the records or the table here; an interrupted run goes on where it stopped",
    )
    group.add_argument("--jobs", type=int, metavar="N", help="N processes; -1 is one a core")


def run_each(
    arguments: Namespace,
    pipeline: Pipeline,
    method: Method,
    name: str = "result",
    shortcut: Shortcut | None = None,
) -> int:
    """Give each result in order. A bad input is reported in its place, and the rest go on.

    `name` is that of the column or field that the result is added as. Returns the exit status.
    """
    _check_combination(arguments)
    check_format(pipeline)
    known = known_from(arguments, pipeline) if "known" in arguments else None
    task = Task(pipeline, method, known, shortcut)
    field = arguments.field or "text"
    if arguments.table is not None:
        from nutgraf.cli.saving import save_table

        return save_table(arguments, RowJob(task, field), name)
    if arguments.jsonl is None:
        return _run_files(arguments, task)
    job = RecordJob(task, field, name if arguments.keep_fields else None)
    if arguments.output is not None:
        from nutgraf.cli.saving import save_records

        return save_records(arguments, job, name)
    lines = lines_with_pauses(arguments.jsonl, pipeline.encoding)
    return run_job(job, lines, arguments.jobs, print_lines)


def _check_combination(arguments: Namespace) -> None:
    given = [f"--{name}" for name in ("jsonl", "table") if getattr(arguments, name) is not None]
    if len(given) > 1:
        raise UsageError("give --jsonl or --table, not both")
    if given and (arguments.files or arguments.together):
        raise UsageError(f"{given[0]} goes with neither other files nor --together")
    if not given and (arguments.field or arguments.output):
        raise UsageError(f"{'--field' if arguments.field else '-o'} needs --jsonl or --table")
    if arguments.keep_fields and not given:
        raise UsageError("--keep-fields needs --jsonl")
    if arguments.markdown and (given or arguments.json):
        raise UsageError("--markdown goes with neither --json, --jsonl nor --table")
    if arguments.json and arguments.table is not None:
        raise UsageError("--table gives a table, so it does not go with --json")


def _run_files(arguments: Namespace, task: Task) -> int:
    inputs = Inputs(task.pipeline, arguments.files, arguments.exclude)
    names = inputs.names
    if task.pipeline.format is None:
        _advise_on_collections(names)
    groups = [FileGroup([name], name not in inputs.found) for name in names]
    if arguments.together:
        groups = [FileGroup(names, True)]
    form: Literal["text", "json", "markdown"] = (
        "json" if arguments.json else "markdown" if arguments.markdown else "text"
    )
    job = FilesJob(task, form, headed=len(groups) > 1)
    if len(groups) == 1 and arguments.jobs is None:
        # With no bar, and with all the threads that an embedding model can use.
        [outputs] = results_by_chunk(job, groups, 1, never_waits=True)
        return deliver(outputs, print_lines)
    # Only this process can read its standard input, or a pipe from its shell.
    is_piped = any(name == "-" or Path(name).is_fifo() for name in names)
    return run_job(job, groups, 1 if is_piped else arguments.jobs, print_lines, len(groups))


def _advise_on_collections(names: list[str]) -> None:
    """A file that is named is read, but whoever names a table seldom means it as one text."""
    for name in names:
        if option := _OPTION_FOR_SUFFIX.get(Path(name).suffix.lower()):
            report(f"{name} is read as one text; for a result for each row, give {option}")
            return
