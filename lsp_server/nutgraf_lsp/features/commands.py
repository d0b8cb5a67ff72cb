"""Every command by name, and how a failure reaches the user."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from nutgraf import NutgrafError, PluginError, UsageError
from nutgraf_lsp.features import results, rewrites
from nutgraf_lsp.features.request import Request
from nutgraf_lsp.session import Session

#: The commands that edit, with the titles of their code actions.
REWRITES: dict[str, tuple[str, rewrites.Rewrite]] = {
    "nutgraf.insertSummary": ("Insert summary above", rewrites.insert_summary),
    "nutgraf.replaceWithSummary": ("Replace selection with summary", rewrites.replace_with_summary),
    "nutgraf.shorten": ("Shorten to half", rewrites.shorten),
    "nutgraf.insertKeywords": ("Insert keywords", rewrites.insert_keywords),
}
COMMANDS: dict[str, Callable[[Session, Request], Awaitable[Any]]] = {
    "nutgraf.summarize": results.summarize,
    "nutgraf.summarizeWith": results.summarize_with,
    "nutgraf.keywords": results.keywords,
    "nutgraf.markKeySentences": results.mark,
    "nutgraf.clearMarks": results.clear_marks,
    **{name: partial(rewrites.apply, *rewrite) for name, rewrite in REWRITES.items()},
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
