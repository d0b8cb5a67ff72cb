"""Keeps workers fed with chunks, hands their results back in order, and outlives their deaths."""

import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from functools import lru_cache, partial
from typing import Any

import cloudpickle

from nutgraf.errors import NutgrafError, UsageError
from nutgraf.parallel import workers
from nutgraf.parallel.chunker import Chunk
from nutgraf.parallel.job import Done, Job, do_chunk, keep_freed_memory


class Pool:
    """Workers that each have a copy of the job."""

    def __init__(self, job: Job[Any, Any], jobs: int | None) -> None:
        self._job, self._packed_job = job, _packed(job)
        self._count, self._workers = workers.count(jobs), workers.chosen(jobs)
        self._pending: deque[tuple[list[Any], Future[Done]]] = deque()

    def do(self, chunks: Iterable[Chunk]) -> Generator[Done, None, None]:
        """The next chunk is read only when there is room, so a slow caller holds the input back."""
        keep_freed_memory()
        self._workers.open()
        try:
            for items, patience in chunks:
                if items:
                    self._pending.append((items, self._submit(items)))
                yield from self._finished(time.monotonic() + patience)
        finally:
            self._workers.close()

    def _submit(self, items: list[Any]) -> Future[Done]:
        return self._workers.submit(partial(_do_packed, self._packed_job, items))

    def _finished(self, deadline: float) -> Iterator[Done]:
        """The oldest chunks: those that are done by the deadline, and enough to make room."""
        while self._pending:
            items, future = self._pending[0]
            if len(self._pending) >= self._count * self._workers.chunks_each:
                self._workers.wait(future)
            else:
                self._workers.wait(future, deadline - time.monotonic())
            if not future.done():
                return
            self._pending.popleft()
            if workers.is_death(future.exception()):
                yield from self._after_a_death(items)
            else:
                yield future.result()

    def _after_a_death(self, items: list[Any]) -> Iterator[Done]:
        """Do a chunk while nothing else runs, and if need be each item, so that blame is sure."""
        for _, other in self._pending:
            self._workers.wait(other)
        future = self._submit(items)
        self._workers.wait(future)
        if not workers.is_death(future.exception()):
            yield future.result()
        elif len(items) == 1:
            error = NutgrafError("its worker process died, perhaps for lack of memory")
            yield Done([self._job.failed(items[0], error)])
        else:
            for item in items:
                yield from self._after_a_death([item])


def _packed(job: Job[Any, Any]) -> bytes:
    """Pickled once, so that a worker builds its pipeline once. The time tells two runs apart."""
    try:
        return bytes(cloudpickle.dumps((time.time_ns(), job)))
    except Exception as error:
        raise UsageError(f"more than one job needs options that can be pickled: {error}") from error


@lru_cache(maxsize=1)
def _unpacked(job: bytes) -> Any:
    return cloudpickle.loads(job)[1]


def _do_packed(job: bytes, items: list[Any]) -> Done:
    return do_chunk(_unpacked(job), items)
