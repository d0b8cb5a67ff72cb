"""The commands that edit a document."""

from collections.abc import Callable

from lsprotocol import types

from nutgraf import Budget, NutgrafError, Summary, count_words
from nutgraf_lsp.analyzer import Analyzer, Span, why_empty
from nutgraf_lsp.edits import Edit
from nutgraf_lsp.edits.insert import insert_paragraph, quote
from nutgraf_lsp.edits.prune import prune
from nutgraf_lsp.edits.syntax import SYNTAXES
from nutgraf_lsp.edits.tags import merge_tags
from nutgraf_lsp.features.request import Request
from nutgraf_lsp.features.results import CHANGED, current
from nutgraf_lsp.session import Session

Rewrite = Callable[[Analyzer, Span], list[Edit]]


def insert_summary(analyzer: Analyzer, span: Span) -> list[Edit]:
    syntax = SYNTAXES[analyzer.format]
    text = quote(analyzer.corpus, _summary(analyzer, span), syntax)
    return insert_paragraph(analyzer.document, span, "TL;DR:", text, syntax, analyzer.read)


def replace_with_summary(
    analyzer: Analyzer, span: Span, budget: Budget | None = None
) -> list[Edit]:
    kept = {sentence.index for sentence in _summary(analyzer, span, budget).sentences}
    corpus = analyzer.corpus
    inside = ((corpus.starts >= span[0]) & (corpus.ends <= span[1])).nonzero()[0].tolist()
    dropped = [row for row in inside if row not in kept]
    if not dropped:
        raise NutgrafError("this is no longer than its summary, so nothing was changed")
    return prune(corpus, dropped, SYNTAXES[analyzer.format], analyzer.read)


def shorten(analyzer: Analyzer, span: Span) -> list[Edit]:
    words = sum(map(count_words, analyzer.corpus.within(*span).texts))
    return replace_with_summary(analyzer, span, Budget(max(words // 2, 1), "words"))


def insert_keywords(analyzer: Analyzer, span: Span) -> list[Edit]:
    texts = [keyword.text for keyword in analyzer.keywords(analyzer.corpus, span)]
    if not texts:
        raise NutgrafError("there are no keywords here")
    if analyzer.format == "markdown":
        return merge_tags(analyzer.snapshot.text, texts)
    syntax = SYNTAXES[analyzer.format]
    text = syntax.escape(", ".join(texts))
    return insert_paragraph(analyzer.document, span, "Keywords:", text, syntax, analyzer.read)


async def workspace_edit(
    session: Session, request: Request, title: str, rewrite: Rewrite
) -> types.WorkspaceEdit:
    """All the changes as one edit, which is one step to undo."""
    snapshot = current(session, request)

    def work(analyzer: Analyzer) -> list[types.TextEdit]:
        if analyzer.format not in SYNTAXES or analyzer.format != snapshot.format:
            raise NutgrafError(f"editing this as {analyzer.format} could damage it")
        edits = rewrite(analyzer, request.scope(analyzer) or (0, len(snapshot.text)))
        return [types.TextEdit(snapshot.lines.range(*span), text) for *span, text in edits]

    edits = await session.run(snapshot, title, work, request.options)
    if session.get(snapshot.uri) is not snapshot:
        raise NutgrafError(CHANGED)
    if not session.editor.can("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={snapshot.uri: edits})
    document = types.OptionalVersionedTextDocumentIdentifier(snapshot.uri, snapshot.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])


async def apply(title: str, rewrite: Rewrite, session: Session, request: Request) -> None:
    edit = await workspace_edit(session, request, title, rewrite)
    asked = types.ApplyWorkspaceEditParams(edit, title)
    answer = await session.editor.server.workspace_apply_edit_async(asked)
    if answer and not answer.applied:
        raise NutgrafError(f"the editor refused the edit: {answer.failure_reason or 'no reason'}")


def _summary(analyzer: Analyzer, span: Span, budget: Budget | None = None) -> Summary:
    analysis = analyzer.analyze(analyzer.corpus, span, budget)
    summary = analysis.summary()
    if not summary.sentences:
        raise NutgrafError(f"{why_empty(analysis)}, so nothing was changed")
    return summary
