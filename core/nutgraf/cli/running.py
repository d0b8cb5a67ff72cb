"""Running a job over its items, with a progress bar and a message for each bad item."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any

from nutgraf.cli.jobs import CommandJob, Output
from nutgraf.cli.output import report
from nutgraf.cli.process import lasting_objects_frozen, one_blas_thread, quiet_signals
from nutgraf.files.jsonl import json_line_bursts
from nutgraf.parallel import results_by_chunk, with_progress
from nutgraf.parallel.chunker import PAUSE

#: Prints or stores some outputs.
_Keep = Callable[[list[Output]], None]


def run_job(
    job: CommandJob[Any],
    items: Iterable[Any],
    jobs: int | None,
    keep: _Keep,
    total: int | None = None,
) -> int:
    """Hand the items' outputs to `keep`, in order. Returns the exit status."""
    jobs = 1 if jobs is None else jobs
    with (
        one_blas_thread(),
        lasting_objects_frozen(),
        quiet_signals(jobs),
        closing(results_by_chunk(job, items, jobs, never_waits=True)) as chunks,
    ):
        return max((deliver(outputs, keep) for outputs in with_progress(chunks, total)), default=0)


def deliver(outputs: list[Output], keep: _Keep) -> int:
    """Each message comes after the results before it, for a reader who sees both streams."""
    start = 0
    for place, output in enumerate(outputs):
        if output.messages:
            keep(outputs[start:place])
            start = place
        for message in output.messages:
            report(message)
    keep(outputs[start:])
    return int(any(output.error for output in outputs))


def print_lines(outputs: list[Output]) -> None:
    if lines := [line for output in outputs for line in output.lines]:
        print("\n".join(lines), flush=True)


def lines_with_pauses(name: str, encoding: str | None) -> Iterator[Any]:
    """The lines of JSON, so marked that a program which sends one and waits gets its answer."""
    for lines, is_paused in json_line_bursts(name, encoding):
        yield from lines
        if is_paused:
            yield PAUSE
