"""Ctrl-C reaches the workers too, and must not make them, or their pool, print tracebacks."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn


@contextmanager
def quiet_workers(jobs: int) -> Iterator[None]:
    """Starts joblib's workers while the signal is ignored, which they then inherit."""
    import joblib

    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        starting = joblib.Parallel(jobs, return_as="generator")([joblib.delayed(int)()])
        signal.signal(signal.SIGINT, _interrupt if callable(usual) else usual)
        list(starting)
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _interrupt(*_: object) -> NoReturn:
    # The pool's thread may trip over the work that is being cancelled.
    threading.excepthook = lambda _: None
    raise KeyboardInterrupt
