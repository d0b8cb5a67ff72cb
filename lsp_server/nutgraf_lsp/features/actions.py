"""Code actions. Listing them does no analysis."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types

import nutgraf
from nutgraf import NutgrafError
from nutgraf_lsp.edits.syntax import SYNTAXES
from nutgraf_lsp.features import commands, rewrites
from nutgraf_lsp.features.commands import REWRITES
from nutgraf_lsp.features.request import Request
from nutgraf_lsp.runtime.quirks import Quirks
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import Snapshot

KIND = types.CodeActionKind.RefactorRewrite


def list_actions(
    session: Session, params: types.CodeActionParams
) -> list[types.Command | types.CodeAction]:
    editor, snapshot = session.editor, session.get(params.text_document.uri)
    kinds = params.context.only or [KIND]
    if snapshot is None or not any(f"{KIND.value}.".startswith(kind + ".") for kind in kinds):
        return []
    range = _selection(editor.quirks, snapshot, params.range)
    automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    if automatic and range.start == range.end:
        return []  # or a light bulb would follow the cursor everywhere
    offers = list(_offers(session, snapshot, range))
    if not editor.can("text_document.code_action.code_action_literal_support"):
        return list(offers)
    resolvable = editor.can("text_document.code_action.resolve_support.properties") or ()
    resolves = "edit" in resolvable and editor.can("text_document.code_action.data_support")
    resolves = resolves and not editor.quirks.freezes_on_resolve
    return [
        types.CodeAction(offer.title, KIND, data=[offer.command, *(offer.arguments or ())])
        if resolves and offer.command in REWRITES
        else types.CodeAction(offer.title, KIND, command=offer)
        for offer in offers
    ]


async def resolve_action(session: Session, action: types.CodeAction) -> types.CodeAction:
    # Eglot resolves for ever an action that still has data, and neither edit nor command.
    data, action.data = action.data, None
    match data:
        case [str(name), argument] if name in REWRITES:
            try:
                request = Request.parse(argument)
                action.edit = await rewrites.workspace_edit(session, request, *REWRITES[name])
            except NutgrafError as error:
                commands.report(session, error)
    return action


def _selection(quirks: Quirks, snapshot: Snapshot, range: types.Range) -> types.Range:
    cursor = quirks.bare_cursor
    if cursor and cursor.fullmatch(snapshot.text, *snapshot.lines.span(range)):
        return types.Range(range.start, range.start)
    return range


def _offers(session: Session, snapshot: Snapshot, range: types.Range) -> Iterator[types.Command]:
    here = {"uri": snapshot.uri, "version": snapshot.version, "range": range}

    def offer(title: str, command: str, **options: Any) -> types.Command:
        return types.Command(title=title, command=command, arguments=[{**here, **options}])

    def rewrite(*names: str) -> list[types.Command]:
        return [offer(REWRITES[name][0], name) for name in names if snapshot.format in SYNTAXES]

    yield offer("Summarize selection", "nutgraf.summarize")
    yield from rewrite("nutgraf.insertSummary", "nutgraf.replaceWithSummary", "nutgraf.shorten")
    yield offer("Show keywords", "nutgraf.keywords")
    yield from rewrite("nutgraf.insertKeywords")
    yield offer("Mark key sentences", "nutgraf.markKeySentences")
    if session.is_marked(snapshot.uri):
        yield offer("Clear marks", "nutgraf.clearMarks")
    if len(uris := [each.uri for each in session.users_documents()]) > 1:
        title = f"Summarize {len(uris)} open files together"
        yield types.Command(title=title, command="nutgraf.summarize", arguments=[{"uris": uris}])
    if session.editor.can("window.show_message"):
        yield offer("Summarize with…", "nutgraf.summarizeWith")
    else:
        for name in nutgraf.installed("rankers"):
            yield offer(f"Summarize with… {name}", "nutgraf.summarize", ranker=name)
