"""Which function answers which message."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

import nutgraf
from nutgraf_lsp.features import actions, commands, editing, hover, links, outline, workspace
from nutgraf_lsp.runtime.protocol import MALFORMED, Protocol
from nutgraf_lsp.runtime.quirks import quirks_of
from nutgraf_lsp.runtime.warmup import warm_up
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import path_of

_OUTLINE = types.TEXT_DOCUMENT_DOCUMENT_SYMBOL
# With no selector, it is for the documents that the editor starts this server for.
_OUTLINE_REGISTRATION = {"documentSelector": None, "label": "nutgraf"}
_PROJECT_FILES = "nutgraf.toml", "pyproject.toml"
# Notes of other kinds are found by the index's next scan.
_WATCHED_FILES = {
    "watchers": [
        {"globPattern": f"**/{name}"}
        for name in (*_PROJECT_FILES, ".gitignore", "*.{md,mdx,txt,rst,org,adoc,tex}")
    ]
}


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        # pygls misplaces incremental changes after a form feed or U+2028.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("nutgraf", nutgraf.__version__, sync, protocol_cls=Protocol)
        self.session = Session(self, self.apply_new_settings)
        self.shut_down = False
        for method, handler in _HANDLERS.items():
            self.feature(method, _OPTIONS.get(method))(handler)
        for name in commands.COMMANDS:
            self.command(name)(execute_command)

    @property
    def registers_outline(self) -> bool:
        return bool(self.session.editor.can("text_document.document_symbol.dynamic_registration"))

    def apply_new_settings(self) -> None:
        session = self.session
        session.editor.forget_warnings()
        session.index.notice(None)
        warm_up(session)
        # The protocol has no refresh for outlines, but an editor asks a new provider at once.
        if self.registers_outline:
            session.editor.unregister(_OUTLINE)
            session.editor.register(_OUTLINE, _OUTLINE_REGISTRATION)

    def leave(self) -> NoReturn:
        self.session.pages.remove_all()
        # An ordinary exit would wait for a stuck plugin's thread.
        os._exit(0 if self.shut_down else 1)


def initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.session.editor.quirks = quirks_of(params.client_info.name if params.client_info else "")
    ls.session.configuration.start(params.initialization_options)
    if ls.registers_outline:
        del ls.protocol.fm.features[_OUTLINE]  # or the editor would have two; see `initialized`


def initialized(ls: Server, params: types.InitializedParams) -> None:
    editor = ls.session.editor
    ls.session.configuration.change()
    if ls.registers_outline:
        ls.feature(_OUTLINE)(symbols)
        editor.register(_OUTLINE, _OUTLINE_REGISTRATION)
    if editor.can("workspace.did_change_watched_files.dynamic_registration"):
        editor.register(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, _WATCHED_FILES)
    editor.in_background(ls.protocol.prepare([*_HANDLERS, *_SENT]))
    warm_up(ls.session)


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    ls.session.configuration.change(params.settings)


def did_change_files(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    _notice_files(ls, [change.uri for change in params.changes])


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    uri = params.text_document.uri
    if ls.session.pages.get(uri):
        advice = "this result is in a temporary folder; save it elsewhere to keep your changes"
        ls.session.editor.say(advice, types.MessageType.Warning)
    else:
        _notice_files(ls, [uri])


def _notice_files(ls: Server, uris: list[str]) -> None:
    paths = [path for uri in uris if (path := path_of(uri))]
    for path in paths:
        ls.session.index.notice(path)
    if any(path.name in _PROJECT_FILES for path in paths):
        ls.apply_new_settings()


def shutdown(ls: Server, params: None) -> None:
    ls.shut_down = True
    ls.session.pages.remove_all()


def leave(ls: Server, params: None) -> None:
    ls.leave()


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    warm_up(ls.session, ls.session.put(opened.uri, opened.text, opened.version, opened.language_id))


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    changed = ls.workspace.get_text_document(params.text_document.uri)
    version = params.text_document.version
    if old := ls.session.get(changed.uri):
        editing.report_removal(ls.session.editor, old, changed.source)
    ls.session.put(changed.uri, changed.source, version, changed.language_id or "")


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.session.close(params.text_document.uri)


async def code_action(
    ls: Server, params: types.CodeActionParams
) -> list[types.Command | types.CodeAction]:
    return await actions.list_actions(ls.session, params)


async def resolve_code_action(ls: Server, action: types.CodeAction) -> types.CodeAction:
    return await actions.resolve_action(ls.session, action)


async def execute_command(ls: Server, params: types.ExecuteCommandParams) -> Any:
    return await commands.execute(ls.session, params)


async def show_hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    formats = ls.session.editor.can("text_document.hover.content_format") or ()
    preferred = next((each for each in formats if isinstance(each, types.MarkupKind)), None)
    work = partial(hover.hover, params.position, preferred is types.MarkupKind.Markdown)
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


async def workspace_symbols(
    ls: Server, params: types.WorkspaceSymbolParams
) -> list[types.SymbolInformation]:
    return await workspace.symbols(ls.session, params.query)


def definition(
    ls: Server, params: types.DefinitionParams
) -> types.Location | list[types.Location] | None:
    return links.definition(ls.session, params.text_document.uri, params.position)


def document_links(ls: Server, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    return links.document_links(ls.session, params.text_document.uri)


def malformed(ls: Server, method: str) -> None:
    raise JsonRpcInvalidParams(f"the parameters of {method} do not follow the protocol")


_HANDLERS: dict[str, Any] = {
    types.INITIALIZE: initialize,
    types.INITIALIZED: initialized,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: did_change_configuration,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: did_change_files,
    types.SHUTDOWN: shutdown,
    types.EXIT: leave,
    types.TEXT_DOCUMENT_DID_OPEN: did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: did_change,
    types.TEXT_DOCUMENT_DID_SAVE: did_save,
    types.TEXT_DOCUMENT_DID_CLOSE: did_close,
    types.TEXT_DOCUMENT_CODE_ACTION: code_action,
    types.CODE_ACTION_RESOLVE: resolve_code_action,
    types.WORKSPACE_EXECUTE_COMMAND: execute_command,
    types.TEXT_DOCUMENT_HOVER: show_hover,
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: highlight,
    _OUTLINE: symbols,
    types.TEXT_DOCUMENT_DEFINITION: definition,
    types.TEXT_DOCUMENT_DOCUMENT_LINK: document_links,
    types.WORKSPACE_SYMBOL: workspace_symbols,
    MALFORMED: malformed,
}
_SENT = types.WINDOW_SHOW_DOCUMENT, types.WINDOW_SHOW_MESSAGE, types.WORKSPACE_APPLY_EDIT
_OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions([actions.KIND], resolve_provider=True),
    _OUTLINE: types.DocumentSymbolOptions(label="nutgraf"),
}
