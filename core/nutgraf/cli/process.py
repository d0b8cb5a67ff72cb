"""Settings of the whole process, which a command may change but a library call must not."""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from nutgraf.parallel import workers

_BLAS_VARIABLES = ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
#: PyTorch reads these too, and a plugin's model does gain from every core, so we never set them.
_SHARED_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """NumPy's products here and in new workers use one thread, unless the user has set a number.

    Ours are too small to gain from more, and idle threads spin on the cores of other processes.
    """
    if any(name in os.environ for name in _BLAS_VARIABLES + _SHARED_VARIABLES):
        yield
        return
    from threadpoolctl import threadpool_limits

    os.environ.update(dict.fromkeys(_BLAS_VARIABLES, "1"))
    try:
        with threadpool_limits(1, user_api="blas"):
            yield
    finally:
        for name in _BLAS_VARIABLES:
            del os.environ[name]


@contextmanager
def lasting_objects_frozen() -> Iterator[None]:
    """The garbage collector passes over all that exists so far, which is mostly modules."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


@contextmanager
def quiet_signals(jobs: int) -> Iterator[None]:
    """Ctrl-C and SIGTERM end the workers and tidy up, and nothing prints a traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        if jobs not in (0, 1) and workers.count(jobs) > 1:
            # Workers inherit this, so Ctrl-C cannot catch one halfway through its imports.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            early = workers.chosen(jobs)
            early.open()
            early.close()  # which leaves them for the batch
        for number, handler in usual.items():
            signal.signal(number, handler if handler == signal.SIG_IGN else _stop)
        yield
    except _Terminated:
        raise SystemExit(128 + signal.SIGTERM) from None
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def _stop(number: int, _: object) -> NoReturn:
    # The pool's thread may trip over the work that is being cancelled.
    threading.excepthook = lambda _: None
    raise KeyboardInterrupt if number == signal.SIGINT else _Terminated


class _Terminated(BaseException):
    """Not a `SystemExit`, which would be blamed on the plugin that happened to be running."""
