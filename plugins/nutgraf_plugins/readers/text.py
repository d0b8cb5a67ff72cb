"""Plain text as people type it: hard wraps, one paragraph a line, bullets, headings, fences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import nutgraf
from nutgraf import Block, BlockKind, Document

_MARKER = re.compile(
    r"(?P<fence>`{3,}(?!.*`)|~{3,})"
    r"|(?P<heading>#{1,6}) +"
    r"|(?P<rule>(?:[-=*_~] ?){3,}$)"
    r"|(?P<bullet>[-*+•·‣◦▪–]\s+|[•‣◦▪]|\(?\d{1,2}[.)]\s+)"
)
_ENDS_SENTENCE = re.compile(r"[.!?…。！？:：][\"'”’)）」』]*$")
_WIDEST_WRAP = 160


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int
    bullet: bool


class Text:
    """Plain text."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        return Document(source, tuple(_blocks(source)))


def _blocks(source: str) -> Iterator[Block]:
    group: list[_Line] = []
    position, fence = 0, ""
    for raw in source.splitlines(keepends=True):
        start, position = position, position + len(raw)
        text = raw.lstrip().removeprefix("\ufeff")
        indent, text = len(raw) - len(text), text.rstrip()
        start += indent
        end = start + len(text)
        marker = _MARKER.match(text)
        kind = marker.lastgroup if marker else None
        if fence:
            fence = "" if text.startswith(fence) else fence
        elif text and kind in (None, "bullet"):
            skipped = marker.end() if marker else 0
            group.append(_Line(start + skipped, end, text, indent, bool(marker)))
        else:
            if kind == "rule" and len(group) == 1 and len(group[0].text) <= _WIDEST_WRAP:
                yield Block("heading", group[0].start, group[0].end, 1 if text[0] == "=" else 2)
            elif group:
                yield from _paragraphs(group)
            group = []
            if marker and kind == "heading":
                yield Block("heading", start + marker.end(), end, len(marker[kind]))
            elif marker and kind == "fence" and source.find(marker[kind], position) >= 0:
                fence = marker[kind]
    yield from _paragraphs(group)


def _paragraphs(lines: list[_Line]) -> Iterator[Block]:
    """The blocks in a run of lines with no blank one between them."""
    width = max([len(line.text) for line in lines], default=0)
    first = 0
    for number, line in enumerate(lines):
        if number + 1 == len(lines) or _ends_paragraph(line, lines[number + 1], width):
            kind: BlockKind = "list_item" if lines[first].bullet else "paragraph"
            yield Block(kind, lines[first].start, line.end)
            first = number + 1


def _ends_paragraph(line: _Line, following: _Line, width: int) -> bool:
    if following.bullet:
        return True
    if following.text[0].islower():
        return False
    if width > _WIDEST_WRAP:
        return True
    room = width - len(line.text) - len(following.text.split(" ", 1)[0][:20])
    if _ENDS_SENTENCE.search(line.text[-4:]):
        return room > 0 or following.indent > line.indent
    return room > width // 3 and line.text[-1] not in ",，、"
