"""The commands that show a result and change nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from lsprotocol import types

import nutgraf
from nutgraf import Corpus, NutgrafError, Summary
from nutgraf_lsp.analyzer import Analyzer, Span, why_empty
from nutgraf_lsp.features.request import Request
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import Snapshot

_Result = TypeVar("_Result")


async def summarize(session: Session, request: Request) -> dict[str, Any]:
    def work(analyzer: Analyzer, corpus: Corpus, span: Span | None) -> tuple[Summary, str]:
        analysis = analyzer.analyze(corpus, span)
        summary = analysis.summary()
        return summary, "" if summary.sentences else why_empty(analysis)

    (summary, problem), sources = await _run_together(session, request, "Summarizing", work)
    record = summary.to_dict()
    for fields, sentence in zip(record["sentences"], summary.sentences, strict=True):
        source = sources[sentence.document]
        fields |= {"uri": source.uri, "range": source.lines.range(sentence.start, sentence.end)}
    if request.show and problem:
        session.editor.say(problem)
    elif request.show:
        texts = [
            f"{sentence.text} ({sources[sentence.document].name})" if sources[1:] else sentence.text
            for sentence in summary.sentences
        ]
        page = "\n\n".join([f"Summary of {_names(sources)}", *texts])
        session.editor.show("summary", page, summary.text)
    return record


async def summarize_with(session: Session, request: Request) -> dict[str, Any] | None:
    """Ask which ranker, and then summarize."""
    choices = [types.MessageActionItem(name) for name in nutgraf.installed("rankers")]
    question = types.ShowMessageRequestParams(types.MessageType.Info, "Summarize with", choices)
    choice = await session.editor.server.window_show_message_request_async(question)
    if not choice:
        return None
    options = {**request.options, "ranker": choice.title}
    return await summarize(session, replace(request, options=options))


async def keywords(session: Session, request: Request) -> list[dict[str, Any]]:
    found, sources = await _run_together(session, request, "Finding keywords", Analyzer.keywords)
    if request.show and not found:
        session.editor.say("there are no keywords here")
    elif request.show:
        texts = [keyword.text for keyword in found]
        numbered = (f"{rank}. {text}" for rank, text in enumerate(texts, 1))
        page = "\n".join([f"Keywords of {_names(sources)}", "", *numbered])
        session.editor.show("keywords", page, ", ".join(texts))
    return [
        {
            **keyword.to_dict(),
            "ranges": [sources[number].lines.range(*span) for number, *span in keyword.spans],
        }
        for keyword in found
    ]


async def mark(session: Session, request: Request) -> dict[str, Any]:
    """Mark the key sentences where they stand, until the text changes."""
    uri = request.uris[0]
    snapshot = current(session, request)
    record = await summarize(session, replace(request, uris=[uri], show=False))
    if session.get(uri) is not snapshot:
        raise NutgrafError(CHANGED)
    ranked = sorted(record["sentences"], key=lambda sentence: -sentence["score"])
    if not ranked:
        raise NutgrafError("there is no key sentence to mark here")
    marks = [
        types.Diagnostic(
            sentence["range"],
            f"Key sentence {rank} of {len(ranked)}",
            types.DiagnosticSeverity.Information,
            source="nutgraf",
        )
        for rank, sentence in enumerate(ranked, 1)
    ]
    session.mark(snapshot.uri, marks)
    return record


async def clear_marks(session: Session, request: Request) -> None:
    for uri in request.uris:
        session.mark(uri, [])


CHANGED = "the document changed meanwhile, so nothing was done; try again"


def current(session: Session, request: Request) -> Snapshot:
    """The open document that a request is about, which must be as the sender saw it."""
    snapshot = session.get(request.uris[0])
    if snapshot is None:
        raise NutgrafError(f"{request.uris[0]} is not open in the editor")
    if request.version not in (None, snapshot.version):
        raise NutgrafError(CHANGED)
    return snapshot


async def _run_together(
    session: Session,
    request: Request,
    title: str,
    work: Callable[[Analyzer, Corpus, Span | None], _Result],
) -> tuple[_Result, list[Snapshot]]:
    """Work on one corpus of all the request's documents. Those not open are read from disk."""
    if request.version is not None:
        current(session, request)
    sources = [session.get(uri) or session.snapshot(uri, "") for uri in request.uris]

    def begin(first: Analyzer) -> tuple[_Result, list[Snapshot]]:
        analyzers = [_loaded(session, Analyzer(source, first.options)) for source in sources]
        analyzer = analyzers[0]
        corpus = (
            analyzer.tokenize([s.document for s in analyzers]) if analyzers[1:] else analyzer.corpus
        )
        return work(analyzer, corpus, request.scope(analyzer)), [
            each.snapshot for each in analyzers
        ]

    return await session.run(sources[0], title, begin, request.options)


def _loaded(session: Session, analyzer: Analyzer) -> Analyzer:
    snapshot = analyzer.snapshot
    if snapshot.version is not None:
        return analyzer
    if not (snapshot.path and snapshot.path.is_file()):
        raise NutgrafError(f"{snapshot.path or snapshot.uri} is neither open nor a file")
    document = analyzer.read(snapshot.path)
    loaded = session.snapshot(snapshot.uri, document.source)
    loaded.remember(analyzer.format, lambda: document)
    return Analyzer(loaded, analyzer.options)


def _names(sources: Sequence[Snapshot]) -> str:
    return ", ".join(source.name for source in sources)
