"""Key sentences, marked where they stand until the text changes."""

from lsprotocol import types

from nutgraf import NutgrafError
from nutgraf_lsp.analyzer import Analyzer, why_empty
from nutgraf_lsp.features.results import Record, record_of
from nutgraf_lsp.request import Request
from nutgraf_lsp.scope import Span
from nutgraf_lsp.session import Session


async def mark(session: Session, request: Request) -> Record:
    snapshot = session.current(request)

    def work(analyzer: Analyzer) -> tuple[Record, Span]:
        span = request.scope(analyzer).span
        summary = analyzer.analyze(analyzer.corpus, span).extract()
        if not summary:
            raise NutgrafError(f"there is no key sentence to mark: {why_empty(summary)}")
        return record_of(summary, [snapshot]), span or (0, len(snapshot.text))

    record, (start, end) = await session.run(
        snapshot, "Marking", work, request.options, perishable=True
    )
    session.check_unchanged(snapshot)
    ranked = sorted(record["sentences"], key=lambda sentence: -sentence["score"])
    # Editors do not count a hint among a file's problems.
    new = [
        types.Diagnostic(
            sentence["range"],
            f"Key sentence {rank} of {len(ranked)}",
            types.DiagnosticSeverity.Hint,
            source="nutgraf",
        )
        for rank, sentence in enumerate(ranked, 1)
    ]

    def is_elsewhere(mark: types.Diagnostic) -> bool:
        mark_start, mark_end = snapshot.lines.span(mark.range)
        return mark_start < start or mark_end > end

    session.set_marks(snapshot.uri, [*filter(is_elsewhere, session.marks(snapshot.uri)), *new])
    return record


async def clear_marks(session: Session, request: Request) -> None:
    for uri in request.uris:
        session.set_marks(uri, [])
