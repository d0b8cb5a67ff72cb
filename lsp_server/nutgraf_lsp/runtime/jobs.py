"""Analysis runs in a few threads, so that the server answers whatever a plugin does."""

import asyncio
import contextlib
import io
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, ContextVar
from typing import Any, Generic, TypeVar

from nutgraf import NutgrafWarning, PluginError

_Result = TypeVar("_Result")

#: How long a job may take unless the settings say otherwise.
DEFAULT_SECONDS = 60.0
# Lanes keep few of these busy. The others are for stuck plugins, as a thread cannot be killed.
_MOST_THREADS = 64
# A job is taken to be stuck after a second, and one more for so many characters of its text.
_CHARACTERS_A_SECOND = 200_000

_current: ContextVar["Job[Any] | None"] = ContextVar("job", default=None)
_threads = ThreadPoolExecutor(_MOST_THREADS)


class AbandonedError(Exception):
    """Ends a thread whose result nobody waits for."""


class Job(Generic[_Result]):
    """Work for another thread, on a text of `size` characters."""

    def __init__(self, work: Callable[[], _Result], size: int) -> None:
        self._work = work
        self._loop = asyncio.get_running_loop()
        #: Cancelling this, or giving it an exception, stops the work at its next step.
        self.result: asyncio.Future[_Result] = self._loop.create_future()
        #: The loop's time when the job left its lane's queue.
        self.began: float | None = None
        #: The plugin at work, such as `ranker 'lexrank'`.
        self.step = "nutgraf"
        self.timeout = DEFAULT_SECONDS
        self.stuck_after = 1 + size / _CHARACTERS_A_SECOND
        #: The first thing that each step printed.
        self.printed: dict[str, str] = {}
        #: What plugins had to tell the user, through `warnings.warn`.
        self.notices: list[str] = []

    def begin(self) -> asyncio.Future[None]:
        """The future is done when the thread is free again, which may be after `result`."""
        self.began = self._loop.time()
        return self._loop.run_in_executor(_threads, Context().run, self._run)

    def fail(self, error: Exception) -> None:
        if not self.result.done():
            self.result.set_exception(error)

    def _succeed(self, value: _Result) -> None:
        if not self.result.done():
            self.result.set_result(value)

    def _run(self) -> None:
        _current.set(self)
        try:
            step()
            self._tell_loop(self._succeed, self._work())
        except Exception as error:
            self._tell_loop(self.fail, error)
        except BaseException as error:
            self._tell_loop(self.fail, PluginError(f"{self.step} raised {type(error).__name__}"))

    def _tell_loop(self, callback: Callable[[Any], None], outcome: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(callback, outcome)


class Lane:
    """Runs `width` jobs at a time, the newest first. A stuck job gives up its place."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._queue: dict[Job[Any], None] = {}
        #: Each running job, and the timer after which it counts as stuck.
        self._running: dict[Job[Any], asyncio.TimerHandle] = {}

    def add(self, job: Job[Any]) -> None:
        self._queue[job] = None
        job.result.add_done_callback(lambda _: self._queue.pop(job, None))
        self._fill()

    def _fill(self) -> None:
        while self._queue and len(self._running) < self._width:
            self._begin(self._queue.popitem()[0])

    def _begin(self, job: Job[Any]) -> None:
        loop = asyncio.get_running_loop()
        self._running[job] = loop.call_later(job.stuck_after, self._release, job)
        job.begin().add_done_callback(lambda _: self._release(job))

    def _release(self, job: Job[Any]) -> None:
        if timer := self._running.pop(job, None):
            timer.cancel()
            self._fill()


def step(label: str | None = None) -> None:
    """Say which plugin this thread's job calls next, or stop if nobody waits for it any more."""
    if job := _current.get():
        if job.result.done():
            raise AbandonedError
        job.step = label or job.step


def limit_time(seconds: float) -> None:
    """Set how long this thread's job may take."""
    if job := _current.get():
        job.timeout = seconds


def collect_notices() -> None:
    """From now on, a job keeps each `NutgrafWarning` that is raised in its thread."""
    show_as_usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *rest: Any, **named: Any) -> None:
        job = _current.get()
        if job is None or not issubclass(category, NutgrafWarning):
            show_as_usual(message, category, *rest, **named)
        elif str(message) not in job.notices:
            job.notices.append(str(message))

    warnings.showwarning = show
    warnings.simplefilter("always", NutgrafWarning)


class PluginOutput(io.TextIOWrapper):
    """Stands in for `sys.stdout`, and notes which plugin printed."""

    def write(self, text: str) -> int:
        if (job := _current.get()) and text.strip():
            job.printed.setdefault(job.step, text.strip()[:200])
        return super().write(text)
