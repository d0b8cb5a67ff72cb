"""The processes that share a batch: how they start, and that they end with their owner."""

import os
import signal
import sys
import threading
import time
from typing import Any

_SECONDS_BETWEEN_LOOKS = 0.2


def count(jobs: int | None) -> int:
    """The backend has the last word: Dask uses its whole cluster, even for one job."""
    if jobs in (None, 1) and "joblib" not in sys.modules:
        return 1  # nobody can have chosen a backend, and the import is slow
    import joblib

    backend, configured_jobs = joblib.parallel.get_active_backend()
    return int(backend.effective_n_jobs(jobs or configured_jobs or 1))


def pool(jobs: int | None, **options: Any) -> Any:
    """A `joblib.Parallel` on the backend that joblib is now set to."""
    import joblib

    backend, _ = joblib.parallel.get_active_backend()
    if isinstance(backend, joblib.parallel.LokyBackend):
        options |= {"initializer": _serve, "initargs": (os.getpid(),)}
    return joblib.Parallel(jobs, batch_size=1, **options)


def is_death(error: Exception) -> bool:
    """Whether joblib or Dask reports a worker's death. By name, as Dask may not be installed."""
    return type(error).__name__ in ("TerminatedWorkerError", "KilledWorker")


def _serve(owner: int) -> None:
    """Ctrl-C is the owner's business. An owner that is killed cannot stop us, so we watch it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=(owner,), daemon=True).start()


def _exit_after(owner: int) -> None:
    # On Windows the parent may be a launcher, and its id outlives it.
    if os.name == "posix":
        while os.getppid() == owner:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)
