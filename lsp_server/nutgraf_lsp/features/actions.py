"""Code actions. Listing them ranks nothing: at most, it reads the headings."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from lsprotocol import types

from nutgraf import NutgrafError, Prose
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.features import commands, editing
from nutgraf_lsp.features.choices import describe_rankers
from nutgraf_lsp.features.rewrites import REWRITES
from nutgraf_lsp.request import Request
from nutgraf_lsp.runtime.quirks import Quirks
from nutgraf_lsp.scope import Scope, quoted, scope_at
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import Snapshot

KIND = types.CodeActionKind.RefactorRewrite

# A selection of at most so many characters, on one line, may be meant as a question.
_LONGEST_QUESTION = 120


async def list_actions(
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
    if page := session.pages.get(snapshot.uri):
        offers = _resizing({"uri": snapshot.uri}) if page.resize else []
    else:
        offers = list(_offers(session, snapshot, range, await _scope(session, snapshot, range)))
    if not editor.can("text_document.code_action.code_action_literal_support"):
        return list(offers)
    resolves = (
        "edit" in (editor.can("text_document.code_action.resolve_support.properties") or ())
        and editor.can("text_document.code_action.data_support")
        and not editor.quirks.freezes_on_resolve
    )
    return [
        types.CodeAction(offer.title, KIND, data=[offer.command, *(offer.arguments or ())])
        if resolves and offer.command in REWRITES
        else types.CodeAction(offer.title, KIND, command=offer)
        for offer in offers
    ]


async def resolve_action(session: Session, action: types.CodeAction) -> types.CodeAction:
    # An editor may resolve for ever an action that still has data, and neither edit nor command.
    data, action.data = action.data, None
    match data:
        case [str(name), argument] if name in REWRITES:
            try:
                action.edit = await editing.resolve(
                    REWRITES[name], session, Request.parse(argument)
                )
            except NutgrafError as error:
                commands.report(session, error)
    return action


def _selection(quirks: Quirks, snapshot: Snapshot, range: types.Range) -> types.Range:
    cursor = quirks.bare_cursor
    if cursor and cursor.fullmatch(snapshot.text, *snapshot.lines.span(range)):
        return types.Range(range.start, range.start)
    return range


async def _scope(session: Session, snapshot: Snapshot, range: types.Range) -> Scope:
    def find(analyzer: Analyzer) -> Scope:
        return scope_at(snapshot, range, lambda: Prose([analyzer.document]))

    if range.start != range.end:
        return Scope("selection", snapshot.lines.span(range))
    try:
        return await session.run(snapshot, "Reading", find)
    except NutgrafError:  # the action that is chosen will report it
        return Scope("document")


def _offers(
    session: Session, snapshot: Snapshot, range: types.Range, scope: Scope
) -> Iterator[types.Command]:
    whole = {"uri": snapshot.uri, "version": snapshot.version}
    here = {**whole, "range": range}

    def rewrites(*names: str) -> Iterator[types.Command]:
        for name in names if editing.can_edit(snapshot) else ():
            yield _offer(REWRITES[f"nutgraf.{name}"].title(scope), name, here)

    yield _offer(f"Summarize {scope.name}", "summarize", here)
    yield from rewrites("insertSummary", "replaceWithSummary", "shorten")
    yield _offer("Show keywords", "keywords", here)
    yield from rewrites("insertKeywords")
    yield _offer("Mark key sentences", "markKeySentences", here)
    if session.marks(snapshot.uri):
        yield _offer("Clear marks", "clearMarks", here)
    yield from _resizing(here)
    if question := _question(snapshot, scope):
        title = f"Summarize document about {quoted(question)}"
        yield _offer(title, "summarize", {**whole, "query": question})
    yield _offer("Summarize about…", "summarizeAbout", here)
    if snapshot.path:
        yield _offer("Summarize what changed", "summarizeChanges", whole)
    yield _offer("Related notes", "relatedNotes", here)
    if len(uris := _open_files(session)) > 1:
        yield _offer(f"Summarize {len(uris)} open files together", "summarize", {"uris": uris})
    if session.editor.can_ask:
        yield _offer("Summarize with…", "summarizeWith", here)
    else:
        for name, line in describe_rankers(import_others=False).items():
            yield _offer(f"Summarize with… {line}", "summarize", {**here, "ranker": name})


def _offer(title: str, command: str, argument: dict[str, Any]) -> types.Command:
    return types.Command(title=title, command=f"nutgraf.{command}", arguments=[argument])


def _resizing(argument: dict[str, Any]) -> list[types.Command]:
    return [
        _offer("Longer summary", "summarizeLonger", argument),
        _offer("Shorter summary", "summarizeShorter", argument),
    ]


def _question(snapshot: Snapshot, scope: Scope) -> str:
    """The selected words, if they are few."""
    if scope.kind != "selection" or scope.span is None:
        return ""
    start, end = scope.span
    words = snapshot.text[start:end].strip() if end - start <= _LONGEST_QUESTION else ""
    return words if len(words.splitlines()) == 1 else ""


def _open_files(session: Session) -> list[str]:
    """A notebook counts once for all its cells, and the old side of a diff not at all."""
    uris = []
    for snapshot in session.users_documents():
        parts = urlsplit(snapshot.uri)
        if parts.scheme.endswith("notebook-cell") and parts.path.startswith("/"):
            uris.append(f"file://{parts.path}")
        elif parts.scheme in ("file", "untitled") and snapshot.is_prose:
            uris.append(snapshot.uri)
    return list(dict.fromkeys(uris))
