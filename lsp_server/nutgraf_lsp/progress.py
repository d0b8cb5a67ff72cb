"""Waiting for a job: progress, cancellation, and word of a slow or noisy plugin."""

import asyncio
import contextlib
import uuid
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nutgraf import PluginError
from nutgraf_lsp.editor import Editor
from nutgraf_lsp.jobs import Job

_Result = TypeVar("_Result")

_PROGRESS_AFTER_SECONDS = 0.25
_SLOW_AFTER_SECONDS = 2.0
_TICK_SECONDS = 0.1

#: The progress token that came with the request being handled, if one did.
request_token: ContextVar[types.ProgressToken | None] = ContextVar("token", default=None)


async def run(editor: Editor, title: str, work: Callable[[], _Result]) -> _Result:
    """Do the work in a thread. Cancelling either the request or its progress abandons it."""
    job = Job(work)
    later = asyncio.get_running_loop().call_later(
        _PROGRESS_AFTER_SECONDS, lambda: editor.meanwhile(_watch(editor, title, job))
    )
    try:
        return await job.result
    finally:
        later.cancel()
        for plugin, text in list(job.printed.items()):
            editor.warn_once(f"{plugin} printed: {text}", topic=f"{plugin} printed")


async def _watch(editor: Editor, title: str, job: Job[Any]) -> None:
    # Helix answers nothing while it waits for an edit, so the clock must not wait for the bar.
    editor.meanwhile(_show_progress(editor, title, job))
    clock = asyncio.get_running_loop().time
    began = clock() - _PROGRESS_AFTER_SECONDS
    while not job.result.done():
        if clock() - began > job.timeout:
            job.result.set_exception(
                PluginError(
                    f"{job.step} gave no answer in {job.timeout:g} s; raise `timeout` to wait longer"
                )
            )
        elif clock() - began > _SLOW_AFTER_SECONDS:
            editor.warn_once(f"{job.step} is slow, and is still working")
        await asyncio.wait([job.result], timeout=_TICK_SECONDS)


async def _show_progress(editor: Editor, title: str, job: Job[Any]) -> None:
    progress, token = editor.server.work_done_progress, request_token.get()
    if token is None and editor.can("window.work_done_progress"):
        with contextlib.suppress(JsonRpcException):
            await progress.create_async(fresh := str(uuid.uuid4()))
            token = fresh
    if token is None:
        return
    shown = job.step
    progress.begin(token, types.WorkDoneProgressBegin(title=title, cancellable=True, message=shown))
    progress.tokens[token].add_done_callback(lambda _: job.result.cancel())
    try:
        while not job.result.done():
            if job.step != shown:
                shown = job.step
                progress.report(token, types.WorkDoneProgressReport(message=shown))
            await asyncio.wait([job.result], timeout=_TICK_SECONDS)
    finally:
        progress.end(token, types.WorkDoneProgressEnd())
