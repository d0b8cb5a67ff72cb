"""From a line of a result back to its source: go to definition, and document links."""

from collections.abc import Sequence

from lsprotocol import types

from nutgraf_lsp.edits import NEWLINE
from nutgraf_lsp.pages import Link
from nutgraf_lsp.session import Session

_START = types.Range(types.Position(0, 0), types.Position(0, 0))


def definition(
    session: Session, uri: str, position: types.Position
) -> types.Location | list[types.Location] | None:
    for range, links in _links(session, uri):
        if range.start.line == position.line:
            places = [
                types.Location(link.uri, _range_now(session, link) or _START) for link in links
            ]
            return places if len(places) > 1 else places[0]
    return None


def document_links(session: Session, uri: str) -> list[types.DocumentLink]:
    return [
        types.DocumentLink(range, _target(link.uri, _range_now(session, link)), "Go to the source")
        for range, (link, *_) in _links(session, uri)
    ]


def _links(session: Session, uri: str) -> list[tuple[types.Range, Sequence[Link]]]:
    """Lines are known by their text, since a buffer can be typed in even if it cannot be saved."""
    page = session.pages.get(uri)
    if page is None:
        return []
    shown, links = session.get(uri) or session.snapshot(uri, page.text), page.links
    found = []
    for number, line in enumerate(NEWLINE.split(shown.text)):
        if line in links:
            start = shown.lines.offset(types.Position(number, 0))
            found.append((shown.lines.range(start, start + len(line)), links[line]))
    return found


def _range_now(session: Session, link: Link) -> types.Range | None:
    """If the source has been edited, the nearest place where the same words stand."""
    source = session.get(link.uri)
    if source is None or link.range is None:
        return link.range
    before = source.text.rfind(link.typed, 0, link.offset + len(link.typed))
    after = source.text.find(link.typed, link.offset)
    starts = [start for start in (before, after) if start >= 0]
    if not starts:
        return link.range
    start = min(starts, key=lambda start: abs(start - link.offset))
    return source.lines.range(start, start + len(link.typed))


def _target(uri: str, range: types.Range | None) -> str:
    """The protocol has no position in a link. This fragment is the one that editors know."""
    if range is None or "#" in uri:
        return uri
    return f"{uri}#L{range.start.line + 1},{range.start.character + 1}"
