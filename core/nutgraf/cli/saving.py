"""Runs that end in a file. The results go to a journal, and the file is written at the end."""

import gzip
import os
import re
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import nutgraf
from nutgraf import files
from nutgraf.cli.arguments import settings_from
from nutgraf.cli.inputs import Inputs
from nutgraf.cli.jobs import CommandJob, RecordJob, RowJob
from nutgraf.cli.journal import Journal, journal_for
from nutgraf.cli.output import report
from nutgraf.cli.process import quiet_signals
from nutgraf.cli.records import added_names
from nutgraf.cli.running import run_job
from nutgraf.cli.tables import open_table
from nutgraf.errors import NutgrafError, UsageError

# Arguments that may differ when a run is taken up again.
_ABOUT_THE_RUN = ("jobs", "output", "jsonl", "table")
_NEVER_WRITTEN = (".xlsx", ".xls", ".ods", ".json", ".jsonl", ".gz", ".zip")


@quiet_signals(jobs=1)
def save_records(arguments: Namespace, job: RecordJob, name: str) -> int:
    """`--jsonl FILE -o OUT`. Returns the exit status."""
    source, output = arguments.jsonl, arguments.output

    def is_ours(path: Path) -> bool:
        try:
            first = next(files.json_lines(path)).parse()
        except (NutgrafError, StopIteration):
            return False
        keys = list(first) if isinstance(first, dict) and first else [""]
        is_answer = keys[0] == "line" and not {name, "sentences", "error"}.isdisjoint(keys)
        return is_answer or keys[-1].endswith(f"{name}_error")

    files.check_output(output, "list of results", is_ours, _inputs(arguments, source))
    with journal_for(output, _options(arguments, name)) as journal:
        _resume(journal, job, files.json_lines(source, job.task.pipeline.encoding), arguments.jobs)
        with files.writing(output) as file:
            is_packed = output.suffix == ".gz"
            with gzip.GzipFile("", "wb", 6, file, 0) if is_packed else nullcontext(file) as stream:
                stream.writelines(f"{each.lines[0]}\n".encode() for each in journal.outputs())
    return int(journal.failures > 0)


@quiet_signals(jobs=1)
def save_table(arguments: Namespace, job: RowJob, name: str) -> int:
    """`--table FILE`, to `-o OUT` or to standard output. Returns the exit status."""
    source, output = arguments.table, arguments.output
    with _rereadable(source) as path:
        try:
            table = open_table(path, job.field, job.task.pipeline.encoding)
        except (NutgrafError, UnicodeError) as error:
            kind = UsageError if isinstance(error, UsageError) else NutgrafError
            raise kind(f"{Inputs.describe(source)}: {error}") from error
        if output is not None:
            if output.suffix.lower() in (*table.foreign_suffixes, *_NEVER_WRITTEN):
                raise UsageError(f"{output}: the table is saved in the format that it came in")
            files.check_output(
                output,
                "table of results",
                lambda existing: table.ends_with_column(existing, f"{name}_error"),
                _inputs(arguments, source),
            )
        with journal_for(output, _options(arguments, name)) as journal:
            _resume(journal, job, table.rows(), arguments.jobs, table.row_count)
            cells = (["".join(each.lines), each.error] for each in journal.outputs(table.rows()))
            with files.writing(output) if output else nullcontext(sys.stdout.buffer) as stream:
                table.write(stream, list(added_names(name, table.columns)), cells)
    return int(journal.failures > 0)


def _resume(
    journal: Journal,
    job: CommandJob[Any],
    items: Iterable[Any],
    jobs: int | None,
    total: int | None = None,
) -> None:
    items = journal.unfinished(items)
    if journal.count:
        report(
            f"going on after the {journal.count} that are done, of which {journal.failures} failed"
        )
    run_job(job, items, jobs, journal.add, total and total - journal.count)


def _inputs(arguments: Namespace, source: str) -> list[str | Path]:
    return ["/dev/stdin" if source == "-" else source, *(getattr(arguments, "known", None) or ())]


def _options(arguments: Namespace, name: str) -> object:
    """What the results depend on besides the items: the options, and the files they name."""
    typed = {key: value for key, value in vars(arguments).items() if key not in _ABOUT_THE_RUN}
    options = sorted({**typed, **settings_from(arguments)}.items())
    values = [each for _, it in options for each in (it if isinstance(it, list) else [it])]
    # A stage's options may name a file, as in auto:model=minutes.model.
    named = [part for value in values for part in re.split("[=,]", str(value))]
    changed = [os.path.getmtime(part) for part in named if os.path.isfile(part)]  # noqa: PTH113, PTH204
    return nutgraf.__version__, name, options, changed


@contextmanager
def _rereadable(name: str) -> Iterator[Path]:
    """A table is read more than once, so a pipe is copied to a file."""
    if name != "-" and not Path(name).is_fifo():
        yield Path(name)
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "table")
        with (
            nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as pipe,
            copy.open("wb") as file,
        ):
            shutil.copyfileobj(pipe, file)
        yield copy
