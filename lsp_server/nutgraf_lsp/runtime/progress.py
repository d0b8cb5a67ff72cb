"""Waiting for a job: progress, cancellation, and word of a slow or noisy plugin."""

import asyncio
import contextlib
import math
import uuid
from contextvars import ContextVar
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nutgraf import PluginError
from nutgraf_lsp.runtime.editor import Editor
from nutgraf_lsp.runtime.jobs import Job

_Result = TypeVar("_Result")

_TICK_SECONDS = 0.25
_SLOW_AFTER_SECONDS = 1.5

#: The progress token that came with the request being handled, if one did.
request_token: ContextVar[types.ProgressToken | None] = ContextVar("token", default=None)


async def wait_for(editor: Editor, title: str, job: Job[_Result]) -> _Result:
    """A job's result. Cancelling either the request or its progress abandons the job."""
    watch = _Watch(editor, title, job)
    try:
        return await job.result
    finally:
        watch.stop()
        for plugin, text in list(job.printed.items()):
            editor.warn_once(f"{plugin} printed: {text}", topic=f"{plugin} printed")


class _Watch:
    """Looks in on a job at each tick, so quick work costs the editor no message."""

    def __init__(self, editor: Editor, title: str, job: Job[Any]) -> None:
        self._editor, self._title, self._job = editor, title, job
        self._progress = editor.server.work_done_progress
        self._token: types.ProgressToken | None = None
        self._loop = asyncio.get_running_loop()
        self._step, self._step_began = "", 0.0
        self._timer = self._loop.call_later(_TICK_SECONDS, self._first_tick)

    def stop(self) -> None:
        self._timer.cancel()
        if self._token is not None:
            # An end with no message makes some editors wipe whatever we last told the user.
            self._progress.end(self._token, types.WorkDoneProgressEnd(message="finished"))

    def _first_tick(self) -> None:
        began = self._job.began
        if began is None or self._loop.time() - began < _TICK_SECONDS / 2:
            # Hundreds of jobs may be queued, and each would show its own progress.
            self._timer = self._loop.call_later(_TICK_SECONDS, self._first_tick)
            return
        if (token := request_token.get()) is not None:
            self._begin(token)
        elif self._editor.can("window.work_done_progress"):
            self._editor.in_background(self._create(str(uuid.uuid4())))
        self._tick(began)

    def _tick(self, began: float) -> None:
        job, seconds = self._job, self._loop.time() - began
        if job.result.done():
            return
        if seconds > job.timeout:
            problem = f"{job.step} gave no answer in {job.timeout:g} s (the `timeout` setting)"
            return job.fail(PluginError(problem))
        if job.step != self._step:
            self._step, self._step_began = job.step, seconds
        elif seconds - self._step_began > _SLOW_AFTER_SECONDS and math.isfinite(job.timeout):
            self._editor.warn_once(f"{job.step} is slow, and is still working")
        if self._token is not None:
            self._progress.report(self._token, types.WorkDoneProgressReport(message=job.step))
        self._timer = self._loop.call_later(_TICK_SECONDS, self._tick, began)

    async def _create(self, token: str) -> None:
        with contextlib.suppress(JsonRpcException):
            await self._progress.create_async(token)
            self._begin(token)
            if self._timer.cancelled():
                self.stop()

    def _begin(self, token: types.ProgressToken) -> None:
        self._token = token
        begin = types.WorkDoneProgressBegin(self._title, cancellable=True, message=self._job.step)
        self._progress.begin(token, begin)
        self._progress.tokens[token].add_done_callback(lambda _: self._job.result.cancel())
