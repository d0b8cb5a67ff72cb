"""Running a job over its items, with a progress bar and a message for each bad item."""

import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any

from nutgraf.cli.jobs import FilesJob, Output, RecordJob, RowJob
from nutgraf.cli.output import report
from nutgraf.cli.process import one_blas_thread, quiet_signals
from nutgraf.parallel import map_in_order, progress_bar

Job = FilesJob | RecordJob | RowJob


def run_job(
    job: Job,
    items: Iterable[Any],
    jobs: int | None,
    keep: Callable[[Output], None],
    total: int | None = None,
) -> int:
    """Hand each item's output to `keep`, in order. Returns the exit status."""
    jobs = 1 if jobs is None else jobs
    status, to_terminal = 0, keep is print_lines and sys.stdout.isatty()
    outputs: Iterable[Output] = map_in_order(job.do, items, jobs, job.lost)
    with one_blas_thread(), quiet_signals(jobs), progress_bar(outputs, total) as bar:
        for output in bar:
            with bar.external_write_mode() if to_terminal or output.messages else nullcontext():
                status |= deliver(output, keep)
    return status


def deliver(output: Output, keep: Callable[[Output], None]) -> int:
    for message in output.messages:
        report(message)
    keep(output)
    return int(bool(output.error))


def print_lines(output: Output) -> None:
    if output.lines:
        print("\n".join(output.lines), flush=True)
