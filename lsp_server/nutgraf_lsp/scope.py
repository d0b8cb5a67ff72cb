"""The part of a document that an action works on."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from lsprotocol import types

from nutgraf import Prose, Section, find_sections
from nutgraf.cli import printable
from nutgraf_lsp.snapshot import Snapshot

Span = tuple[int, int]


class Scope(NamedTuple):
    kind: Literal["selection", "section", "document"]
    #: None for the whole document.
    span: Span | None = None
    heading: str = ""

    @property
    def name(self) -> str:
        """What the titles of actions call it."""
        if self.kind == "section":
            return f"section {quoted(self.heading)}"
        return "whole document" if self.kind == "document" else self.kind

    def describe(self, snapshot: Snapshot) -> str:
        """What the title of a result calls it."""
        if self.span is None:
            return snapshot.name
        if self.kind == "section":
            return f"{snapshot.name}, {self.name}"
        start, end = (min(offset, len(snapshot.text)) for offset in self.span)
        first, last = (snapshot.lines.position(at).line + 1 for at in (start, max(start, end - 1)))
        lines = f"line {first}" if first == last else f"lines {first}–{last}"
        return f"{snapshot.name}, selection in {lines}"


WHOLE_DOCUMENT = Scope("document")


def scope_at(snapshot: Snapshot, range: types.Range | None, prose: Callable[[], Prose]) -> Scope:
    """The selection; for a bare cursor, its section. `prose` is called only for the latter."""
    if range is None:
        return WHOLE_DOCUMENT
    start, end = snapshot.lines.span(range)
    if start < end:
        return Scope("selection", (start, end))
    read = prose()
    section = section_at(find_sections(read), start)
    if section is None or (section.heading == read.blocks[0] and section.end == len(snapshot.text)):
        return WHOLE_DOCUMENT
    return Scope("section", section.span, section.title)


def section_at(sections: Sequence[Section], offset: int) -> Section | None:
    """The innermost section that holds an offset."""
    begun = bisect_right(sections, offset, key=lambda section: section.start)
    return sections[begun - 1] if begun else None


def quoted(text: str, width: int = 60) -> str:
    """The user's words, cut to fit into a title."""
    line = printable(" ".join(text.split()))
    return f"“{line}”" if len(line) <= width else f"“{line[: width - 1]}…”"
