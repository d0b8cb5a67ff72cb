"""Analysis runs in threads, so that the server answers whatever a plugin does."""

import asyncio
import contextlib
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, ContextVar
from typing import Generic, TypeVar

from nutgraf import PluginError

_Result = TypeVar("_Result")
_current: ContextVar["Job[object] | None"] = ContextVar("job", default=None)
# A new thread starts with cold caches, so threads are reused. There may be many, since a stuck
# plugin keeps its own.
_threads = ThreadPoolExecutor(max_workers=1000)


class AbandonedError(Exception):
    """Ends a thread whose result nobody waits for."""


class Job(Generic[_Result]):
    """Work that begins at once, in another thread."""

    def __init__(self, work: Callable[[], _Result]) -> None:
        self._loop = asyncio.get_running_loop()
        #: Cancelling this stops the work at its next step.
        self.result: asyncio.Future[_Result] = self._loop.create_future()
        #: The plugin at work, such as `ranker 'lexrank'`.
        self.step = "nutgraf"
        self.timeout = 60.0
        #: The first thing that each step printed.
        self.printed: dict[str, str] = {}
        _threads.submit(Context().run, self._run, work)

    def _run(self, work: Callable[[], _Result]) -> None:
        _current.set(self)  # type: ignore[arg-type]
        try:
            self._settle(self.result.set_result, work())
        except Exception as error:
            self._settle(self.result.set_exception, error)
        except BaseException as error:
            failure = PluginError(f"{self.step} raised {type(error).__name__}")
            self._settle(self.result.set_exception, failure)

    def _settle(self, setter: Callable[..., None], outcome: object) -> None:
        def settle() -> None:
            if not self.result.done():
                setter(outcome)

        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(settle)


def step(label: str | None = None) -> None:
    """Say which plugin this thread's job calls next, or stop if the job was cancelled."""
    if job := _current.get():
        if job.result.done():
            raise AbandonedError
        job.step = label or job.step


def limit_time(seconds: float) -> None:
    """Set how long this thread's job may take."""
    if job := _current.get():
        job.timeout = seconds


class PluginOutput(io.TextIOWrapper):
    """Stands in for `sys.stdout`, and notes which plugin printed."""

    def write(self, text: str) -> int:
        if (job := _current.get()) and text.strip():
            job.printed.setdefault(job.step, text.strip()[:200])
        return super().write(text)
