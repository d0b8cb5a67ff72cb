"""Does a job on each of any number of items, in order, holding only a bounded part of them."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from numbers import Integral
from typing import Any, TypeVar

from nutgraf.errors import NutgrafError, UsageError
from nutgraf.parallel import workers
from nutgraf.parallel.chunker import Chunker
from nutgraf.parallel.job import Done, Job, do_chunk

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_CHUNKS_PER_WORKER = 40


def results_by_chunk(
    job: Job[_Item, _Result], items: Iterable[_Item], jobs: int | None, *, never_waits: bool
) -> Iterator[list[_Result]]:
    """The results, a chunk at a time, from `jobs` processes or the backend that joblib is set to.

    `never_waits` is for `Chunker`.
    """
    if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, Integral) or not jobs):
        raise UsageError(f"jobs must be a number of processes, or -1 for one a core, not {jobs!r}")
    chunker, count = Chunker(items, never_waits), workers.count(jobs)
    if count == 1:
        return _in_rounds(lambda chunks: [do_chunk(job, chunks[0])], chunker, 1)
    do_round = _Pool(job, jobs).do_round
    return _in_rounds(do_round, chunker, count * _CHUNKS_PER_WORKER)


def _in_rounds(
    do_round: Callable[[list[list[Any]]], Iterable[Done]], chunker: Chunker, chunks_per_round: int
) -> Iterator[list[Any]]:
    """Left to itself, joblib reads ahead without limit, and from another thread.

    So it gets a round of chunks at a time. Nothing runs between rounds, and the caller may stop
    at any result.
    """
    while chunks := chunker.next_round(chunks_per_round):
        finished = []
        for done in do_round(chunks):
            yield done.results
            if done.error:
                raise done.error
            finished.append(done)
        chunker.observe(finished)
    if chunker.failure:
        raise chunker.failure


class _Pool:
    """Workers that each have a copy of the job."""

    def __init__(self, job: Job[Any, Any], jobs: int | None) -> None:
        self._job, self._packed_job, self._parallel = job, _packed(job), workers.pool(jobs)

    def do_round(self, chunks: list[list[Any]]) -> Iterable[Done]:
        if done := self._attempt(chunks):
            return done
        return (done for chunk in chunks for done in self._after_a_death(chunk))

    def _attempt(self, chunks: list[list[Any]]) -> list[Done] | None:
        """What became of each chunk; None if a worker died, which loses them all."""
        # Dask would store an argument on one worker, and lose it when that worker dies.
        calls = [partial(_do_packed, self._packed_job, chunk) for chunk in chunks]
        try:
            return self._parallel([(call, (), {}) for call in calls])
        except Exception as error:
            if workers.is_death(error):
                return None
            raise

    def _after_a_death(self, chunk: list[Any]) -> Iterator[Done]:
        """Do a chunk while nothing else runs, and if need be each item, so that blame is sure."""
        if done := self._attempt([chunk]):
            yield from done
        elif len(chunk) == 1:
            error = NutgrafError("its worker process died, perhaps for lack of memory")
            yield Done([self._job.failed(chunk[0], error)])
        else:
            for item in chunk:
                yield from self._after_a_death([item])


def _packed(job: Job[Any, Any]) -> bytes:
    """Pickled once, so that a worker builds its pipeline once. The time tells two runs apart."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((time.time_ns(), job)))
    except Exception as error:
        raise UsageError(f"more than one job needs options that can be pickled: {error}") from error


@lru_cache(maxsize=1)
def _unpacked(job: bytes) -> Any:
    import cloudpickle

    return cloudpickle.loads(job)[1]


def _do_packed(job: bytes, chunk: list[Any]) -> Done:
    return do_chunk(_unpacked(job), chunk)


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
