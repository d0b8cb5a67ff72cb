"""What `summarize` and `keywords` share: one result for each file, record or group of files."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf.batch import check_format
from nutgraf.cli.arguments import known_from
from nutgraf.cli.inputs import Inputs
from nutgraf.cli.interrupts import quiet_workers
from nutgraf.cli.output import json_line, printable, report
from nutgraf.cli.records import parse_record, texts_of
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.files import JsonLine, json_lines
from nutgraf.parallel import map_in_order, progress_bar
from nutgraf.pipeline import Pipeline


class Result(NamedTuple):
    """A command's result in each of its forms, and the reason if it is empty."""

    lines: list[str]
    objects: list[dict[str, Any]]  # for --json
    record: dict[str, Any]  # for --jsonl
    note: str = ""


#: Makes a result from a corpus and the known documents. It goes to the workers, pickled.
Method = Callable[[Corpus, Sequence[Document] | None], Result]


@dataclass
class _Output:
    lines: list[str] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    failed: bool = False

    def fail(self, message: object) -> None:
        self.messages.append(str(message))
        self.failed = True


def add_each_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--together", action="store_true", help="one result for all the files")
    parser.add_argument("--json", action="store_true", help="print one object a line")
    group = parser.add_argument_group("many documents")
    group.add_argument(
        "--jsonl", metavar="FILE", help="read a JSON record a line (.gz or - too), print one each"
    )
    group.add_argument("--field", metavar="F", help="the field that holds the text (default text)")
    group.add_argument("--jobs", type=int, metavar="N", help="N processes; -1 is one a core")


def run_each(arguments: Namespace, pipeline: Pipeline, method: Method) -> int:
    """Print each result in order. A bad input is reported in its place, and the rest go on."""
    check_format(pipeline)
    known = known_from(arguments, pipeline)
    jobs = 1 if arguments.jobs is None else arguments.jobs
    if arguments.jsonl is not None:
        if arguments.files or arguments.together:
            raise UsageError("--jsonl goes with neither other files nor --together")
        job = partial(_do_record, pipeline, method, known, arguments.field or "text")
        return _stream(job, json_lines(arguments.jsonl, pipeline.encoding), jobs)
    if arguments.field:
        raise UsageError("--field needs --jsonl")
    names = Inputs(pipeline, arguments.files).names
    groups = [names] if arguments.together else [[name] for name in names]
    job = partial(_do_files, pipeline, method, known, arguments.json, len(groups) > 1)
    # Only this process can read its standard input, or a pipe from its shell.
    if arguments.jobs is None or any(name == "-" or Path(name).is_fifo() for name in names):
        return max(_write(job(group)) for group in groups)
    return _stream(job, groups, jobs, len(groups))


def _stream(
    job: Callable[[Any], _Output], items: Iterable[Any], jobs: int, total: int | None = None
) -> int:
    status, to_terminal = 0, sys.stdout.isatty()
    outputs = map_in_order(job, items, jobs)
    with nullcontext() if jobs == 1 else quiet_workers(jobs), progress_bar(outputs, total) as bar:
        for output in bar:
            with bar.external_write_mode() if to_terminal or output.messages else nullcontext():
                status |= _write(output)
    return status


def _write(output: _Output) -> int:
    for message in output.messages:
        report(message)
    if output.lines:
        print("\n".join(output.lines), flush=True)
    return int(output.failed)


def _do_files(
    pipeline: Pipeline,
    method: Method,
    known: Sequence[Document] | None,
    as_json: bool,
    headed: bool,
    names: list[str],
) -> _Output:
    output, inputs = _Output(), Inputs(pipeline, names)
    read = list(inputs.documents(output.fail))
    if not read:
        return output
    names, label = [name for name, _ in read], ", ".join(inputs.describe(name) for name, _ in read)
    try:
        corpus = pipeline.tokenize([document for _, document in read])
        result = method(corpus, known)
    except UsageError:
        raise
    except NutgrafError as error:
        output.fail(f"{label}: {error}")
        return output
    if result.note and not len(corpus):
        output.fail(f"{label}: {result.note}")
        return output
    if result.note:
        output.messages.append(f"{label}: {result.note}")
    if as_json:
        output.lines = [json_line({**each, "files": names}) for each in result.objects]
    else:
        output.lines = [printable(f"==> {label} <==")] * headed + result.lines
    return output


def _do_record(
    pipeline: Pipeline,
    method: Method,
    known: Sequence[Document] | None,
    field: str,
    line: JsonLine,
) -> _Output:
    number = line.number
    output = _Output()
    answer: dict[str, Any] = {"line": number}
    try:
        record = parse_record(line, field)
        if "id" in record:
            answer["id"] = record["id"]
        result = method(pipeline.tokenize(texts_of(record, field)), known)
        answer.update(result.record)
        if result.note:
            output.messages.append(f"line {number}: {result.note}")
    except UsageError:
        raise
    except NutgrafError as error:
        answer["error"] = str(error)
        output.fail(f"line {number}: {error}")
    output.lines.append(json_line(answer))
    return output
