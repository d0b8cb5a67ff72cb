"""What the benchmarks share: texts, worker processes, timing side by side, and tables."""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nutgraf_plugins.learning.records import read_records

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PEERS_PYTHON = ROOT / ".venv-peers" / "bin" / "python"
DEFAULT_FOLDER = ROOT.parent / "shared"
ENVIRONMENT = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}
# An ordinary install has compiled bytecode; an editable one gets it from the first run.
ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None)

#: Characters in an article, a long text and a book, and how many of each are timed.
SIZES = {"en": (4_000, 100_000, 1_150_000), "zh": (1_500, 30_000, 380_000)}
SIZE_NAMES = ("article", "100 KB", "book")
_TEXTS_A_SIZE = (100, 6, 3)
_SOURCES = {"en": ("news-en", "stories-en"), "zh": ("news-zh", "meetings-zh")}
_OURS = ("nutgraf", "keywords", "other")


class Timing(NamedTuple):
    milliseconds: float
    megabytes: float


class Worker:
    """A job such as `sumy lexrank` or `nutgraf ranker=lsa`, in a process of its own."""

    def __init__(self, job, language):
        library, _, method = job.partition(" ")
        python, module = (sys.executable, "ours") if library in _OURS else (PEERS_PYTHON, "peers")
        self._job = job
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed on exit
        self._process = subprocess.Popen(
            [python, HERE / "worker.py", module, library, method, language],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=ENVIRONMENT,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self._log.close()

    def run(self, texts, count, patience=0):
        """None if it takes more than `patience` seconds."""
        request = {"texts": texts, "count": count, "patience": patience}
        print(json.dumps(request), file=self._process.stdin, flush=True)
        if answer := self._process.stdout.readline():
            return json.loads(answer)
        if self._process.wait() == -signal.SIGALRM:
            return None
        self._log.seek(0)
        raise SystemExit(f"{self._job} failed:\n{self._log.read()}")


@cache
def collection(folder, language):
    """News, then stories or meetings: texts that the code was not profiled on."""
    paths = (folder / "data" / f"{name}.jsonl.gz" for name in _SOURCES[language])
    return "\n\n".join(record["text"] for path in paths for record in read_records(path))


def texts(folder, language, size, most=None):
    """One to warm up on, then different slices; where the collection is short, they overlap."""
    whole, length = collection(folder, language), SIZES[language][size]
    count = min(_TEXTS_A_SIZE[size], most or len(whole))
    step = min(length, (len(whole) - length) // count)
    slices = [whole[step * number : step * number + length] for number in range(count)]
    return [whole[-SIZES[language][0] :], *slices]


def side_by_side(jobs, language, inputs, count=3, patience=20):
    """Each job's median `Timing`, or None if too slow. They take turns, to share the noise."""
    warm_up, *timed = inputs
    step = max(1, len(timed) // 10)
    seconds, peaks = {job: [] for job in jobs}, {}
    with ExitStack() as stack:
        workers = {job: stack.enter_context(Worker(job, language)) for job in jobs}
        for worker in workers.values():
            worker.run([warm_up], count)
        for start in range(0, len(timed), step):
            for job, worker in list(workers.items()):
                if answer := worker.run(timed[start : start + step], count, patience):
                    seconds[job] += answer["seconds"]
                    peaks[job] = answer["megabytes"]
                if not answer or sum(seconds[job]) > patience / 4:
                    del workers[job]
    return [
        Timing(1000 * statistics.median(seconds[job]), peaks[job]) if seconds[job] else None
        for job in jobs
    ]


def milliseconds(function, *arguments, **options):
    began = time.perf_counter()
    function(*arguments, **options)
    return 1000 * (time.perf_counter() - began)


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(title, *columns):
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---|" + "--:|" * (len(columns) - 1))


def print_tables(tables, description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--only", nargs="+", choices=tables, default=list(tables))
    arguments = parser.parse_args()
    for table in arguments.only:
        tables[table](arguments.folder)
