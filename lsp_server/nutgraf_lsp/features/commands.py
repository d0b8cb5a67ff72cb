"""Every command by name, and how a failure reaches the user."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from nutgraf import NutgrafError, PluginError, UsageError
from nutgraf_lsp.features import changes, choices, editing, marks, results, workspace
from nutgraf_lsp.features.rewrites import REWRITES
from nutgraf_lsp.request import Request
from nutgraf_lsp.session import Session

COMMANDS: dict[str, Callable[[Session, Request], Awaitable[Any]]] = {
    "nutgraf.summarize": results.summarize,
    "nutgraf.summarizeLonger": partial(results.summarize_resized, 2),
    "nutgraf.summarizeShorter": partial(results.summarize_resized, 0.5),
    "nutgraf.summarizeAbout": choices.summarize_about,
    "nutgraf.summarizeWith": choices.summarize_with,
    "nutgraf.summarizeChanges": changes.summarize_changes,
    "nutgraf.keywords": results.keywords,
    "nutgraf.relatedNotes": workspace.related_notes,
    "nutgraf.markKeySentences": marks.mark,
    "nutgraf.clearMarks": marks.clear_marks,
    **{name: partial(editing.apply, rewrite) for name, rewrite in REWRITES.items()},
}


async def execute(session: Session, params: types.ExecuteCommandParams) -> Any:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"unknown command {params.command!r}")
    argument = params.arguments[0] if params.arguments and len(params.arguments) == 1 else None
    try:
        return await COMMANDS[params.command](session, Request.parse(argument))
    except NutgrafError as error:
        if isinstance(argument, dict) and argument.get("show") is False:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from error
        report(session, error)
        return None


def report(session: Session, error: NutgrafError) -> None:
    serious = isinstance(error, PluginError | UsageError)
    session.editor.say(error, types.MessageType.Error if serious else types.MessageType.Warning)
