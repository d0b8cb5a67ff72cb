"""The sections that a document's headings divide it into."""

from collections.abc import Iterator
from dataclasses import dataclass

from nutgraf.document import Block
from nutgraf.text.prose import Prose


@dataclass(frozen=True)
class Section:
    """A heading and all that stands under it, its subsections included.

    `start:end` runs from the heading's line to the next heading that is no deeper. `parent` is
    the index of the section that holds this one, or None.
    """

    title: str
    level: int
    start: int
    end: int
    document: int
    parent: int | None
    heading: Block

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


def find_sections(prose: Prose) -> tuple[Section, ...]:
    """A section for each title and heading of the prose, in reading order."""
    headings = list(_headings(prose))
    ends = [len(prose.documents[document].source) for _, document, _, _ in headings]
    parents: list[int | None] = []
    unfinished: list[int] = []
    for index, (block, document, start, _) in enumerate(headings):
        if index and headings[index - 1][1] != document:
            unfinished.clear()
        while unfinished and _depth(headings[unfinished[-1]][0]) >= _depth(block):
            ends[unfinished.pop()] = start
        parents.append(unfinished[-1] if unfinished else None)
        unfinished.append(index)
    return tuple(
        Section(title, block.level, start, end, document, parent, block)
        for (block, document, start, title), end, parent in zip(
            headings, ends, parents, strict=True
        )
    )


def _headings(prose: Prose) -> Iterator[tuple[Block, int, int, str]]:
    """Each heading's block, its document's number, where its line starts, and its text."""
    documents, starts = prose.block_documents.tolist(), prose.block_starts.tolist()
    for number, block in enumerate(prose.blocks):
        if not block.is_heading:
            continue
        document = documents[number]
        is_first = number == 0 or documents[number - 1] != document
        previous_end = 0 if is_first else prose.blocks[number - 1].end
        start = _line_start(prose.documents[document].source, previous_end, block.start)
        yield block, document, start, prose.text[starts[number] : starts[number + 1]].strip()


def _line_start(source: str, previous_end: int, offset: int) -> int:
    """Where the line of `offset` starts; `offset` itself if the block before shares that line."""
    line_break = max(source.rfind(ending, previous_end, offset) for ending in "\r\n")
    if line_break >= 0:
        return line_break + 1
    return offset if previous_end else 0


def _depth(heading: Block) -> int:
    return 0 if heading.kind == "title" else heading.level
