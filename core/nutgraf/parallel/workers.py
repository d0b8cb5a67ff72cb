"""The processes that share a batch: how they start, and that they end with their owner."""

import atexit
import gc
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

_SECONDS_BETWEEN_LOOKS = 0.2
#: joblib keeps its own workers for as long.
_IDLE_SECONDS = 300
_ROUND_SECONDS = 1.0

#: The processes that the last batch has left for the next, if that would start the same ones.
_spare: dict[object, Any] = {}
#: All that are still alive, to be shut down at exit.
_executors: WeakSet[Any] = WeakSet()


class Processes:
    """Local processes that one batch has to itself, which work while its caller does.

    joblib's are shared with the rest of the program, which may replace them at any time.
    """

    chunks_each = 8

    def __init__(self, count: int, environment: dict[str, str]) -> None:
        self._count, self._environment = count, environment
        self._key = os.getpid(), Path.cwd(), count, *environment.items()
        self._unfinished: set[Future[Any]] = set()

    def open(self) -> None:
        """Start them, or take over those that the last batch has left."""
        self._executor = _spare.pop(self._key, None) or self._started()
        _spare.clear()

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        try:
            future: Future[Any] = self._executor.submit(call)
        except BrokenExecutor:
            self._executor = self._started()
            future = self._executor.submit(call)
        self._unfinished = {future, *(each for each in self._unfinished if not each.done())}
        return future

    def wait(self, future: Future[Any], seconds: float = math.inf) -> None:
        """Until it is done, or the time is up."""
        with suppress(TimeoutError):
            future.exception(None if seconds == math.inf else seconds)

    def close(self) -> None:
        """Leave them for the next batch, or kill them if this one is given up midway."""
        if all(future.done() for future in self._unfinished):
            _spare[self._key] = self._executor
        else:
            self._executor.shutdown(kill_workers=True)

    def _started(self) -> Any:
        import loky

        executor = loky.ProcessPoolExecutor(
            self._count,
            timeout=_IDLE_SECONDS,
            initializer=_serve,
            initargs=(os.getpid(),),
            env=self._environment,
        )
        _executors.add(executor)
        executor.submit(int)  # only a first call starts the processes
        return executor


class Backend:
    """A joblib backend that the user chose, such as Dask. It has the methods of `Processes`.

    Left to itself, joblib reads ahead without limit, and from another thread. So the calls are
    saved up, and made in a round when someone waits for them.
    """

    chunks_each = 40

    def __init__(self, jobs: int | None) -> None:
        import joblib

        self._parallel = joblib.Parallel(jobs, batch_size=1)
        self._round: dict[Future[Any], Callable[[], Any]] = {}
        self._due = math.inf

    def open(self) -> None:
        """The user has started the workers."""

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        self._round[future] = call
        self._due = min(self._due, time.monotonic() + _ROUND_SECONDS)
        return future

    def wait(self, future: Future[Any], seconds: float = math.inf) -> None:
        if future.done() or time.monotonic() + seconds < self._due:
            return
        calls, self._round, self._due = self._round, {}, math.inf
        try:
            # Dask would store an argument on one worker, and lose it when that worker dies.
            results = self._parallel([(call, (), {}) for call in calls.values()])
        except Exception as error:
            for each in calls:
                each.set_exception(error)
        else:
            for each, result in zip(calls, results, strict=True):
                each.set_result(result)

    def close(self) -> None:
        """Nothing runs between rounds."""


def count(jobs: int | None) -> int:
    """The backend has the last word: Dask uses its whole cluster, even for one job."""
    if jobs in (None, 1) and "joblib" not in sys.modules:
        return 1  # nobody can have chosen a backend, and the import is slow
    import joblib

    backend, configured_jobs = joblib.parallel.get_active_backend()
    return int(backend.effective_n_jobs(jobs or configured_jobs or 1))


def chosen(jobs: int | None) -> Processes | Backend:
    """The workers of the backend that joblib is now set to."""
    import joblib

    backend, _ = joblib.parallel.get_active_backend()
    if not isinstance(backend, joblib.parallel.LokyBackend):
        return Backend(jobs)
    processes = count(jobs)
    # As in joblib, the threads of NumPy and its like share the cores out.
    threads = str(backend.inner_max_num_threads or max(1, joblib.cpu_count() // processes))
    environment = {name: os.environ.get(name, threads) for name in backend.MAX_NUM_THREADS_VARS}
    return Processes(processes, environment)


def is_death(error: BaseException | None) -> bool:
    """Whether loky or Dask reports a worker's death. By name, as Dask may not be installed."""
    return type(error).__name__ in ("TerminatedWorkerError", "KilledWorker")


@atexit.register
def _shut_down() -> None:
    """An executor that outlasts loky's modules would print a traceback."""
    for executor in list(_executors):
        executor.shutdown()


def _serve(owner: int) -> None:
    """Ctrl-C is the owner's business. An owner that is killed cannot stop us, so we watch it."""
    gc.freeze()  # so that no collection walks through the modules again
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=(owner,), daemon=True).start()


def _exit_after(owner: int) -> None:
    # On Windows the parent may be a launcher, and its id outlives it.
    if os.name == "posix":
        while os.getppid() == owner:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)
