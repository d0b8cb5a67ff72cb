"""Which function answers which message."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

import nutgraf
from nutgraf_lsp.features import actions, commands, hover, outline
from nutgraf_lsp.runtime.protocol import MALFORMED, Protocol
from nutgraf_lsp.runtime.quirks import quirks_of
from nutgraf_lsp.session import Session


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        # pygls misplaces incremental changes after a form feed or U+2028.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("nutgraf", nutgraf.__version__, sync, protocol_cls=Protocol)
        self.session = Session(self)
        self.shut_down = False
        for method, handler in _HANDLERS.items():
            self.feature(method, _OPTIONS.get(method))(handler)
        for name in commands.COMMANDS:
            self.command(name)(execute_command)

    def leave(self) -> NoReturn:
        self.session.editor.remove_files()
        # An ordinary exit would wait for a stuck plugin's thread.
        os._exit(0 if self.shut_down else 1)


def initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.session.editor.quirks = quirks_of(params.client_info.name if params.client_info else "")
    ls.session.configuration.start(params.initialization_options)


def initialized(ls: Server, params: types.InitializedParams) -> None:
    ls.session.configuration.change()
    ls.session.editor.in_background(ls.protocol.prepare([*_HANDLERS, *_SENT]))
    ls.session.warm_up(ls.session.snapshot("", ""))


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    ls.session.configuration.change(params.settings)
    ls.session.warm_up(ls.session.snapshot("", ""))


def shutdown(ls: Server, params: None) -> None:
    ls.shut_down = True
    ls.session.editor.remove_files()


def leave(ls: Server, params: None) -> None:
    ls.leave()


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    ls.session.warm_up(ls.session.put(opened.uri, opened.text, opened.version, opened.language_id))


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    changed = ls.workspace.get_text_document(params.text_document.uri)
    version = params.text_document.version
    ls.session.put(changed.uri, changed.source, version, changed.language_id or "")


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.session.close(params.text_document.uri)


def code_action(
    ls: Server, params: types.CodeActionParams
) -> list[types.Command | types.CodeAction]:
    return actions.list_actions(ls.session, params)


async def resolve_code_action(ls: Server, action: types.CodeAction) -> types.CodeAction:
    return await actions.resolve_action(ls.session, action)


async def execute_command(ls: Server, params: types.ExecuteCommandParams) -> Any:
    return await commands.execute(ls.session, params)


async def show_hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    formats = ls.session.editor.can("text_document.hover.content_format") or ()
    work = partial(hover.hover, params.position, types.MarkupKind.Markdown in formats)
    return await ls.session.run_quietly(params.text_document.uri, "Reading", work)


async def highlight(
    ls: Server, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight] | None:
    work = partial(hover.highlights, params.position)
    return await ls.session.run_quietly(params.text_document.uri, "Finding keywords", work)


async def symbols(
    ls: Server, params: types.DocumentSymbolParams
) -> Sequence[types.DocumentSymbol] | Sequence[types.SymbolInformation] | None:
    editor, uri = ls.session.editor, params.text_document.uri
    nests = editor.can("text_document.document_symbol.hierarchical_document_symbol_support")
    if nests and not editor.quirks.hides_symbol_details:
        return await ls.session.run_quietly(uri, "Outlining", outline.nested_outline)
    return await ls.session.run_quietly(uri, "Outlining", outline.flat_outline)


def malformed(ls: Server, method: str) -> None:
    raise JsonRpcInvalidParams(f"the parameters of {method} do not follow the protocol")


_HANDLERS: dict[str, Any] = {
    types.INITIALIZE: initialize,
    types.INITIALIZED: initialized,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: did_change_configuration,
    types.SHUTDOWN: shutdown,
    types.EXIT: leave,
    types.TEXT_DOCUMENT_DID_OPEN: did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: did_close,
    types.TEXT_DOCUMENT_CODE_ACTION: code_action,
    types.CODE_ACTION_RESOLVE: resolve_code_action,
    types.WORKSPACE_EXECUTE_COMMAND: execute_command,
    types.TEXT_DOCUMENT_HOVER: show_hover,
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: highlight,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: symbols,
    MALFORMED: malformed,
}
_SENT = types.WINDOW_SHOW_DOCUMENT, types.WINDOW_SHOW_MESSAGE, types.WORKSPACE_APPLY_EDIT
_OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions([actions.KIND], resolve_provider=True),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: types.DocumentSymbolOptions(label="nutgraf"),
}
