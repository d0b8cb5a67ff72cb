"""Does a job on each of any number of items, in order, holding only a bounded part of them."""

import math
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from numbers import Integral
from typing import Any, TypeVar

from nutgraf.errors import UsageError
from nutgraf.parallel import workers
from nutgraf.parallel.chunker import Chunker
from nutgraf.parallel.job import Done, Job, do_chunk

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

#: Workers gain nothing unless the input is read ahead, so a live feed is spared that only so long.
_LIVE_SECONDS_WITH_WORKERS = 3


def results_by_chunk(
    job: Job[_Item, _Result], items: Iterable[_Item], jobs: int | None, *, never_waits: bool
) -> Generator[list[_Result], None, None]:
    """The results, a chunk at a time, from `jobs` processes or the backend that joblib is set to.

    `never_waits` is for `Chunker`.
    """
    if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, Integral) or not jobs):
        raise UsageError(f"jobs must be a number of processes, or -1 for one a core, not {jobs!r}")
    if workers.count(jobs) == 1:
        chunker = Chunker(items, never_waits, live_seconds=math.inf)
        return _results((do_chunk(job, chunk.items) for chunk in chunker if chunk.items), chunker)
    from nutgraf.parallel.pool import Pool

    chunker = Chunker(items, never_waits, _LIVE_SECONDS_WITH_WORKERS)
    return _results(Pool(job, jobs).do(chunker), chunker)


def _results(
    finished: Generator[Done, None, None], chunker: Chunker
) -> Generator[list[Any], None, None]:
    with closing(finished):
        for done in finished:
            chunker.observe(done)
            yield done.results
            if done.error:
                raise done.error
    if chunker.failure:
        raise chunker.failure


def with_progress(chunks: Iterator[list[_Result]], total: int | None) -> Iterator[list[_Result]]:
    """Counts the results on standard error, if that is a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield from chunks
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=" documents") as bar:
        for chunk in chunks:
            bar.clear()  # the caller may print
            yield chunk
            if not bar.update(len(chunk)):
                bar.refresh()
