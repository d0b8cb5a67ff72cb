"""Sending an edit to the editor, and telling the user how much it removes."""

from typing import NamedTuple

from lsprotocol import types

from nutgraf import NutgrafError, count_words
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.edits import applied, squeezed
from nutgraf_lsp.edits.syntax import SYNTAXES
from nutgraf_lsp.features.rewrites import Rewrite
from nutgraf_lsp.request import Request
from nutgraf_lsp.runtime.editor import Editor
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import Snapshot

#: A deletion of more words than this, which is about a screenful, must be confirmed.
_LARGE_DELETION = 200
_ANNOTATION = "deletion"


class _Change(NamedTuple):
    title: str
    edits: list[types.TextEdit]
    new_text: str
    removed_words: int
    #: Such as "40 of 90 words from the selection".
    removal: str


def can_edit(snapshot: Snapshot) -> bool:
    return snapshot.format in SYNTAXES and snapshot.is_prose


async def resolve(
    rewrite: Rewrite, session: Session, request: Request
) -> types.WorkspaceEdit | None:
    """The edit of a code action. The editor may apply it later, or only preview it."""
    change, edit = await _confirmed_edit(rewrite, session, request)
    if edit and change.removed_words:
        if edit.change_annotations:
            session.editor.say(f"confirm to remove {change.removal}")
        session.current(request).offered_removals[squeezed(change.new_text)] = change.removal
    return edit


def report_removal(editor: Editor, old: Snapshot, new_text: str) -> None:
    """An editor never says that it applied a code action, so its next text has to show it."""
    # White space does not count, as an editor may put in its own line ends.
    if old.offered_removals and (removal := old.offered_removals.get(squeezed(new_text))):
        editor.say(f"removed {removal}")


async def apply(rewrite: Rewrite, session: Session, request: Request) -> None:
    change, edit = await _confirmed_edit(rewrite, session, request)
    if edit is None:
        return
    asked = types.ApplyWorkspaceEditParams(edit, change.title)
    answer = await session.editor.server.workspace_apply_edit_async(asked)
    if answer and not answer.applied:
        if edit.change_annotations and not answer.failure_reason:
            return  # the user said no
        raise NutgrafError(f"the editor refused the edit: {answer.failure_reason or 'no reason'}")
    if request.show and change.removed_words:
        session.editor.say(f"removed {change.removal}")


async def _confirmed_edit(
    rewrite: Rewrite, session: Session, request: Request
) -> tuple[_Change, types.WorkspaceEdit | None]:
    """There is no edit if the user declines. It may also be the editor that is left to ask."""
    editor, snapshot = session.editor, session.current(request)
    change = await session.run(
        snapshot,
        rewrite.progress,
        lambda analyzer: _change(rewrite, request, analyzer),
        request.options,
        perishable=True,
    )
    is_large = request.show and change.removed_words > _LARGE_DELETION
    annotate = is_large and _previews_edits(editor)
    if is_large and not annotate and editor.can_ask:
        question = f"Remove {change.removal}?"
        if await editor.ask(question, ["Remove", "Cancel"], types.MessageType.Warning) != "Remove":
            return change, None
    session.check_unchanged(snapshot)
    return change, _workspace_edit(editor, snapshot, change, annotate)


def _change(rewrite: Rewrite, request: Request, analyzer: Analyzer) -> _Change:
    snapshot = analyzer.snapshot
    if analyzer.format != snapshot.format or not can_edit(snapshot):
        raise NutgrafError(f"editing this as {analyzer.format} could damage it")
    scope, text = request.scope(analyzer), snapshot.text
    edits = rewrite.edits(analyzer, scope)
    removed = 0
    if rewrite.deletes:
        removed = sum(count_words(text[start:end]) - count_words(new) for start, end, new in edits)
    whole = count_words(text[slice(*scope.span)] if scope.span else text)
    where = scope.name if scope.kind == "section" else f"the {scope.kind}"
    return _Change(
        rewrite.title(scope),
        [types.TextEdit(snapshot.lines.range(start, end), new) for start, end, new in edits],
        applied(text, edits),
        removed,
        f"{removed:,} of {whole:,} words from {where}",
    )


def _previews_edits(editor: Editor) -> bool:
    return editor.can("workspace.workspace_edit.change_annotation_support") is not None and bool(
        editor.can("workspace.workspace_edit.document_changes")
    )


def _workspace_edit(
    editor: Editor, snapshot: Snapshot, change: _Change, annotate: bool
) -> types.WorkspaceEdit:
    """All the changes as one edit, which is one step to undo."""
    if not editor.can("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={snapshot.uri: change.edits})
    document = types.OptionalVersionedTextDocumentIdentifier(snapshot.uri, snapshot.version)
    if not annotate:
        return types.WorkspaceEdit(
            document_changes=[types.TextDocumentEdit(document, change.edits)]
        )
    edits = [
        types.AnnotatedTextEdit(annotation_id=_ANNOTATION, range=edit.range, new_text=edit.new_text)
        for edit in change.edits
    ]
    annotation = types.ChangeAnnotation(f"Remove {change.removal}", needs_confirmation=True)
    return types.WorkspaceEdit(
        document_changes=[types.TextDocumentEdit(document, edits)],
        change_annotations={_ANNOTATION: annotation},
    )
