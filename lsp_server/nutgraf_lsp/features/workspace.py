"""Notes of the workspace: found by keyword as symbols, or by their likeness to a document."""

from collections.abc import Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

from lsprotocol import types

from nutgraf import Budget, Document, NutgrafError
from nutgraf.cli import printable
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.features.results import Record
from nutgraf_lsp.features.sources import Sources, load, work_on_sources
from nutgraf_lsp.index.keeper import settings_uri
from nutgraf_lsp.index.table import Hit, Note
from nutgraf_lsp.pages import Line, Link, Page
from nutgraf_lsp.request import Request
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import path_of

_MOST_SYMBOLS = 50
_MOST_RELATED = 5

# A key sentence costs more than indexing its note, so it is found only when it is shown.
_key_sentences: WeakKeyDictionary[Note, tuple[str, Line]] = WeakKeyDictionary()


async def symbols(session: Session, query: str) -> list[types.SymbolInformation]:
    folders = _folders(session, [each.uri for each in session.users_documents()])
    table, query = await session.index.table(folders), " ".join(query.split())

    def search(analyzer: Analyzer) -> list[Hit]:
        if not (query and table.notes):
            return [Hit(note, "", 0, 0) for note in table.notes[:_MOST_SYMBOLS]]
        words = analyzer.tokenize([Document.from_sentences([query])])
        return table.search(query, words, _MOST_SYMBOLS)

    try:
        hits = await session.run(session.snapshot(settings_uri(folders), ""), "Searching", search)
    except NutgrafError as error:
        session.editor.warn_once(error)
        return []
    return [_symbol(hit, folders) for hit in hits]


async def related_notes(session: Session, request: Request) -> list[Record]:
    folders = _folders(session, request.uris)
    if not folders:
        raise NutgrafError("open a folder, or save this in one, to find related notes")
    table = await session.index.table(folders)

    def work(sources: Sources) -> tuple[list[tuple[Note, float, Line]], str]:
        corpus, span = sources.corpus, sources.scope.span
        own = {each.path for each in sources.snapshots}
        text = (corpus.within(*span) if span else corpus).with_headings
        nearest = table.nearest(text, _MOST_RELATED + len(own))
        others = [(note, score) for note, score in nearest if note.path not in own][:_MOST_RELATED]
        found = [(note, score, _key_sentence(session, sources, note)) for note, score in others]
        return found, sources.description

    found, description = await work_on_sources(
        session, request.widened(), "Finding related notes", work
    )
    if request.show and found:
        lines = []
        for note, _, sentence in found:
            heading = f"{note.title} ({_relative(note.path, folders)})"
            lines += [Line(heading, [Link(note.path.as_uri())]), sentence, Line()]
        page = Page("related", f"Notes related to {description}", lines[:-1])
        session.pages.show(page, ", ".join(_relative(note.path, folders) for note, *_ in found))
    elif request.show:
        session.editor.say(f"no note in the workspace resembles {description}")
    return [
        {
            "uri": note.path.as_uri(),
            "title": note.title,
            "score": score,
            "sentence": sentence.text,
            "range": sentence.links[0].range if sentence.links else None,
        }
        for note, score, sentence in found
    ]


def _key_sentence(session: Session, sources: Sources, note: Note) -> Line:
    options = sources.analyzer.options.settings_only().without_models()
    known = _key_sentences.get(note)
    if known and known[0] == options.key:
        return known[1]
    if not note.path.is_file():  # deleted since the last scan
        return Line()
    analyzer = load(session, Analyzer(session.snapshot(note.path.as_uri(), ""), options))
    line = Line()
    for sentence in analyzer.analyze(analyzer.corpus, None, Budget(1)).extract():
        line = Line(sentence.text, [Link.to(analyzer.snapshot, sentence.start, sentence.end)])
    _key_sentences[note] = options.key, line
    return line


def _folders(session: Session, uris: Sequence[str]) -> list[Path]:
    """The workspace's folders; if it has none, those that hold these documents."""
    own = {path.parent for uri in uris if (path := path_of(uri))}
    return session.editor.folders or sorted(own)


def _relative(path: Path, folders: Sequence[Path]) -> str:
    inside = (path.relative_to(folder) for folder in folders if path.is_relative_to(folder))
    return printable(next(inside, path).as_posix())


def _symbol(hit: Hit, folders: Sequence[Path]) -> types.SymbolInformation:
    place = types.Position(hit.line, hit.column)
    return types.SymbolInformation(
        name=printable(f"{hit.keyword} — {hit.note.title}" if hit.keyword else hit.note.title),
        kind=types.SymbolKind.File,
        location=types.Location(hit.note.path.as_uri(), types.Range(place, place)),
        container_name=_relative(hit.note.path, folders),
    )
