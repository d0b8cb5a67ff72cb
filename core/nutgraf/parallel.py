"""An ordered `map` over joblib's workers that holds only a bounded part of its input."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from numbers import Integral
from typing import Any, TypeVar

from nutgraf.errors import NutgrafError, UsageError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# An article takes less time than handing it to a worker does, so items travel in chunks.
_CHUNK_SECONDS = 0.05
_CHUNK_ITEMS = 128
_CHUNK_CHARACTERS = 1 << 19
_CHUNKS_PER_WORKER = 40


def map_in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int | None
) -> Iterator[_Result]:
    """`map(work, items)` on `jobs` processes, or on the backend that joblib is now set to."""
    import joblib

    if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, Integral) or not jobs):
        raise UsageError(f"jobs must be a number of processes, or -1 for one a core, not {jobs!r}")
    # The backend has the last word: Dask uses its whole cluster, even for one job.
    backend, configured_jobs = joblib.parallel.get_active_backend()
    workers = backend.effective_n_jobs(jobs or configured_jobs or 1)
    if workers == 1:
        return map(work, items)
    parallel = joblib.Parallel(jobs, batch_size=1)
    return _in_rounds(parallel, _packed(work), _Chunker(items, workers * _CHUNKS_PER_WORKER))


class _Chunker:
    """Cuts the items into chunks, of a size that follows how long the last ones took."""

    def __init__(self, items: Iterable[Any], chunks_per_round: int) -> None:
        self.failure: Exception | None = None
        self._items = self._until_failure(iter(items))
        self._chunks_per_round = chunks_per_round
        self._size = 1

    def next_round(self) -> list[list[Any]]:
        return list(filter(None, (self._next_chunk() for _ in range(self._chunks_per_round))))

    def observe(self, items: int, seconds: float) -> None:
        self._size = min(1 + int(_CHUNK_SECONDS * items / max(seconds, 1e-9)), _CHUNK_ITEMS)

    def _next_chunk(self) -> list[Any]:
        chunk, characters = [], 0
        for item in self._items:
            chunk.append(item)
            characters += _characters(item)
            if len(chunk) >= self._size or characters >= _CHUNK_CHARACTERS:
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


def _in_rounds(parallel: Any, work: bytes, chunker: _Chunker) -> Iterator[Any]:
    """Left to itself, joblib reads ahead without limit, and from another thread.

    So it gets a round of chunks at a time. Nothing runs between rounds, and the caller may stop
    at any result.
    """
    while chunks := chunker.next_round():
        # Dask would store an argument on one worker, and lose it when that worker dies.
        done = parallel([(partial(_run, work, chunk), (), {}) for chunk in chunks])
        chunker.observe(sum(map(len, chunks)), sum(seconds for seconds, _, _ in done))
        for _, results, error in done:
            yield from results
            if error:
                raise error
    if chunker.failure:
        raise chunker.failure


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


def _run(work: bytes, chunk: list[Any]) -> tuple[float, list[Any], NutgrafError | None]:
    """The seconds taken, the results, and the error that cut them short, to be raised in turn."""
    function, results = _unpacked(work), []
    started = time.perf_counter()
    try:
        for item in chunk:
            results.append(function(item))
    except NutgrafError as error:
        return 0, results, error
    return time.perf_counter() - started, results, None


def progress_bar(results: Iterable[_Result], total: int | None = None) -> Any:
    """Counts the results on standard error, if that is a terminal."""
    from tqdm import tqdm

    return tqdm(results, total=total, unit=" documents", disable=None)
