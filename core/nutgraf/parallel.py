"""An ordered `map` over joblib's workers that holds only a bounded part of its input."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

from nutgraf import workers
from nutgraf.errors import NutgrafError, UsageError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# An article takes less time than handing it to a worker does, so items travel in chunks.
_CHUNK_SECONDS = 0.05
_CHUNK_ITEMS = 128
_CHUNK_CHARACTERS = 1 << 19
_CHUNKS_PER_WORKER = 40
_SECONDS_TO_GATHER = 1.0


def map_in_order(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    jobs: int | None,
    on_loss: Callable[[_Item, NutgrafError], _Result] | None = None,
) -> Iterator[_Result]:
    """`map(work, items)` on `jobs` processes, or on the backend that joblib is now set to.

    If an item exhausts memory or kills its worker, `on_loss` makes the result that stands in its
    place. Without `on_loss`, that raises.
    """
    import joblib

    if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, Integral) or not jobs):
        raise UsageError(f"jobs must be a number of processes, or -1 for one a core, not {jobs!r}")
    # The backend has the last word: Dask uses its whole cluster, even for one job.
    backend, configured_jobs = joblib.parallel.get_active_backend()
    worker_count = backend.effective_n_jobs(jobs or configured_jobs or 1)
    outcomes: Iterable[Iterator[tuple[Any, Any]]]
    if worker_count == 1:
        outcomes = (_do_chunk(work, [item]).paired_with([item]) for item in items)
    else:
        chunker = _Chunker(items, worker_count * _CHUNKS_PER_WORKER)
        outcomes = _in_rounds(workers.pool(jobs), _packed(work), chunker)
    return _results(outcomes, on_loss)


class _Loss(NamedTuple):
    """Stands for the result of an item that exhausted memory or killed its worker."""

    reason: str


class _Done(NamedTuple):
    """A chunk's results, and the error that cut them short, to be raised in its turn."""

    results: list[Any]
    seconds: float = 0
    error: NutgrafError | None = None

    def paired_with(self, chunk: list[Any]) -> Iterator[tuple[Any, Any]]:
        yield from zip(chunk, self.results, strict=False)
        if self.error:
            raise self.error


def _do_chunk(work: Callable[[Any], Any], chunk: list[Any]) -> _Done:
    """The one place where items reach the work, in a worker or in this process."""
    results, started = [], time.perf_counter()
    for item in chunk:
        try:
            results.append(work(item))
        except MemoryError:
            results.append(_Loss("out of memory; split it up"))
        except NutgrafError as error:
            return _Done(results, error=error)
    return _Done(results, time.perf_counter() - started)


def _results(
    outcomes: Iterable[Iterator[tuple[Any, Any]]],
    on_loss: Callable[[Any, NutgrafError], Any] | None,
) -> Iterator[Any]:
    for item, result in chain.from_iterable(outcomes):
        if not isinstance(result, _Loss):
            yield result
        elif on_loss:
            yield on_loss(item, NutgrafError(result.reason))
        else:
            raise NutgrafError(result.reason)


class _Chunker:
    """Cuts the items into chunks, of a size that follows how long the last ones took."""

    def __init__(self, items: Iterable[Any], chunks_per_round: int) -> None:
        self.failure: Exception | None = None
        self._items = self._until_failure(iter(items))
        self._chunks_per_round = chunks_per_round
        self._size = 1

    def next_round(self) -> list[list[Any]]:
        """A slow input ends the round early, so that its results do not wait for a full one."""
        deadline = time.monotonic() + _SECONDS_TO_GATHER
        chunks: list[list[Any]] = []
        while len(chunks) < self._chunks_per_round and (chunk := self._next_chunk(deadline)):
            chunks.append(chunk)
            if time.monotonic() > deadline:
                break
        return chunks

    def observe(self, items: int, seconds: float) -> None:
        self._size = min(1 + int(_CHUNK_SECONDS * items / max(seconds, 1e-9)), _CHUNK_ITEMS)

    def _next_chunk(self, deadline: float) -> list[Any]:
        chunk, characters = [], 0
        for item in self._items:
            chunk.append(item)
            characters += _characters(item)
            is_full = len(chunk) >= self._size or characters >= _CHUNK_CHARACTERS
            if is_full or time.monotonic() > deadline:
                break
        return chunk

    def _until_failure(self, items: Iterator[Any]) -> Iterator[Any]:
        """If the input breaks off, what was read before it still gets its results."""
        try:
            for item in items:  # noqa: UP028 - `yield from` would close the caller's file
                yield item
        except Exception as error:
            self.failure = error


def _characters(item: Any) -> int:
    if isinstance(item, list | tuple):
        return sum(map(_characters, item))
    return len(item) if isinstance(item, str | bytes) else 0


def _in_rounds(pool: Any, work: bytes, chunker: _Chunker) -> Iterator[Iterator[tuple[Any, Any]]]:
    """Left to itself, joblib reads ahead without limit, and from another thread.

    So it gets a round of chunks at a time. Nothing runs between rounds, and the caller may stop
    at any result.
    """
    while chunks := chunker.next_round():
        if done := _attempt(pool, work, chunks):
            chunker.observe(sum(map(len, chunks)), sum(each.seconds for each in done))
            yield from map(_Done.paired_with, done, chunks)
        else:
            yield from (_after_a_death(pool, work, chunk) for chunk in chunks)
    if chunker.failure:
        raise chunker.failure


def _attempt(pool: Any, work: bytes, chunks: list[list[Any]]) -> list[_Done] | None:
    """What became of each chunk; None if a worker died, which loses them all."""
    try:
        # Dask would store an argument on one worker, and lose it when that worker dies.
        return pool([(partial(_do_packed, work, chunk), (), {}) for chunk in chunks])
    except Exception as error:
        if workers.is_death(error):
            return None
        raise


def _after_a_death(pool: Any, work: bytes, chunk: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Do a chunk while nothing else runs, and if need be each item, so that blame is certain."""
    if done := _attempt(pool, work, [chunk]):
        yield from done[0].paired_with(chunk)
    elif len(chunk) == 1:
        yield chunk[0], _Loss("its worker process died, perhaps for lack of memory")
    else:
        for item in chunk:
            yield from _after_a_death(pool, work, [item])


def _packed(work: Callable[..., Any]) -> bytes:
    """Pickled once, so that a worker builds its pipeline once. The time tells two runs apart."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((time.time_ns(), work)))
    except Exception as error:
        raise UsageError(f"more than one job needs options that can be pickled: {error}") from error


@lru_cache(maxsize=1)
def _unpacked(work: bytes) -> Any:
    import cloudpickle

    return cloudpickle.loads(work)[1]


def _do_packed(work: bytes, chunk: list[Any]) -> _Done:
    return _do_chunk(_unpacked(work), chunk)


def progress_bar(results: Iterable[_Result], total: int | None = None) -> Any:
    """Counts the results on standard error, if that is a terminal."""
    from tqdm import tqdm

    return tqdm(results, total=total, unit=" documents", disable=None)
