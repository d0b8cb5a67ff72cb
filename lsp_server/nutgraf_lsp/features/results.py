"""The commands that show a summary or keywords, and change nothing."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from nutgraf import Analysis, Budget, NutgrafError, Summary
from nutgraf_lsp.analyzer import why_empty
from nutgraf_lsp.features.sources import Sources, work_on_sources
from nutgraf_lsp.pages import Line, Link, Page
from nutgraf_lsp.request import Request
from nutgraf_lsp.scope import quoted
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import Snapshot

Record = dict[str, Any]


class Subject(NamedTuple):
    """What a summary is drawn from, and the title of its page."""

    analysis: Analysis
    title: str


#: Ranks the sources' sentences for a budget, or for that of the settings.
FindSubject = Callable[[Sources, Budget | None], Subject]


def _whole_scope(sources: Sources, budget: Budget | None) -> Subject:
    analyzer, corpus = sources.analyzer, sources.corpus
    title = f"Summary of {sources.description}"
    if query := analyzer.options.get("query"):
        title += f", about {quoted(query, 200)}"
        # A question that was typed into the text and selected is not its own answer.
        if query in corpus.texts and len(corpus) > 1:
            corpus = corpus.subset([row for row, text in enumerate(corpus.texts) if text != query])
    return Subject(analyzer.analyze(corpus, sources.scope.span, budget), title)


async def summarize(
    session: Session,
    request: Request,
    find: FindSubject = _whole_scope,
    factor: float = 1,
    usual: int | None = None,
) -> Record:
    """With a `factor`, the summary has that many times the `usual` number of sentences."""

    def work(sources: Sources) -> tuple[Record, Page | str]:
        budget, before = None, 0
        if factor != 1:
            before = usual or len(find(sources, None).analysis.extract())
            budget = Budget(math.ceil(before * factor)) if before else None
        sources = replace(sources, analyzer=sources.analyzer.with_rewriter())
        analysis, title = find(sources, budget)
        if before and len(analysis.extract()) == before:
            raise NutgrafError(
                f"this summary cannot be any {'longer' if factor > 1 else 'shorter'}"
            )
        summary = sources.analyzer.summary(analysis)
        record = record_of(summary, sources.snapshots)
        if not summary:
            return record, why_empty(summary)
        length = len(analysis.extract() if summary.rewritten else summary)
        return record, Page("summary", title, _lines(summary, sources), partial(resize, length))

    async def resize(length: int, factor: float) -> Record:
        return await summarize(session, again, find, factor, length)

    # A whole document is the same subject after an edit. A range may no longer be.
    opened = session.get(request.uris[0]) if request.range or request.span else None
    again = replace(request, version=opened.version if opened else None)
    record, outcome = await work_on_sources(session, request, "Summarizing", work)
    if request.show and isinstance(outcome, Page):
        session.pages.show(outcome, record["text"])
    elif request.show:
        session.editor.say(outcome)
    return record


async def summarize_resized(factor: float, session: Session, request: Request) -> Record:
    """Longer or shorter than usual; on a summary's page, than that summary."""
    page = session.pages.get(request.uris[0])
    if page is None:
        return await summarize(session, request, factor=factor)
    if page.resize is None:
        raise NutgrafError("only a summary can be made longer or shorter")
    return await page.resize(factor)


async def keywords(session: Session, request: Request) -> list[Record]:
    def work(sources: Sources) -> tuple[list[Record], Page]:
        records, lines, snapshots = [], [], sources.snapshots
        found = sources.analyzer.keywords(sources.corpus, sources.scope.span)
        for rank, keyword in enumerate(found, 1):
            ranges = [snapshots[number].lines.range(*span) for number, *span in keyword.spans]
            records.append({**keyword.to_dict(), "ranges": ranges})
            links = [Link.to(snapshots[number], *span) for number, *span in keyword.spans[:1]]
            lines.append(Line(f"{rank}. {keyword.text}", links))
        return records, Page("keywords", f"Keywords of {sources.description}", lines)

    records, page = await work_on_sources(session, request, "Finding keywords", work)
    if request.show and records:
        session.pages.show(page, ", ".join(record["text"] for record in records))
    elif request.show:
        session.editor.say("there are no keywords here")
    return records


def record_of(summary: Summary, snapshots: Sequence[Snapshot]) -> Record:
    """What a command returns for a summary."""
    record = summary.to_dict()
    for holder in (record, *record.get("statements", ())):
        for sentence in holder["sentences"]:
            source = snapshots[sentence["document"]]
            range = source.lines.range(sentence["start"], sentence["end"])
            sentence |= {"uri": source.uri, "range": range}
    return record


def _lines(summary: Summary, sources: Sources) -> list[Line]:
    lines, snapshots = [], sources.snapshots
    for statement in summary.statements:
        text, sentences = " ".join(statement.text.split()), statement.sentences
        if len(snapshots) > 1:
            names = dict.fromkeys(sources.names[each.document] for each in sentences)
            text += f" ({', '.join(names)})"
        links = [Link.to(snapshots[each.document], each.start, each.end) for each in sentences]
        lines += [Line(text, links), Line()]
    return lines[:-1]
