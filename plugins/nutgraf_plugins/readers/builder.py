"""Turns a walk through markup into a document. Whatever the walk passes over is hidden."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from nutgraf import (
    Block,
    BlockKind,
    Document,
    Inline,
    InlineKind,
    NutgrafError,
    Replacement,
    files,
    front_matter,
)
from nutgraf.characters import WIDE_RANGES
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.extras import Deferred
from nutgraf_plugins.readers.text.clauses import with_clauses

_Span = TypeVar("_Span", Inline, Replacement)

_WORD = re.compile(r"[^\W_]+")
_VISIBLE = re.compile(r"\S")
_NEEDS_NO_SPACE = compile_on_first_use(rf"[.,;:!?)\s{WIDE_RANGES}]")


class Builder:
    """Takes the pieces of prose in order. `kind`, `level` and `speaker` go to the open block."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self.inlines: list[Inline] = []
        self.replacements: list[Replacement] = []
        self.extras = Deferred()
        self.kind: BlockKind = "paragraph"
        self.level = 0
        self.speaker = ""
        #: Whether the open block has anything to read yet.
        self.has_text = False
        #: Where the last piece ended.
        self.end = 0
        #: The last character that was read in the open block.
        self.last_character = ""
        self._room_to_grow = 10 * len(source) + 1_000_000
        self._has_stated_title = False
        self._start = -1
        self._plain_from = 0
        self._marks: list[list[int]] = []
        self._containers: list[tuple[BlockKind, int]] = []
        self._depths: defaultdict[BlockKind, int] = defaultdict(int)

    def text(self, start: int, end: int) -> None:
        """Source that reads as it is typed."""
        if not self.has_text:
            first = _VISIBLE.search(self.source, start, end)
            if not first:
                return
            start, self.has_text = first.start(), True
        if start < end:
            if start != self.end or self._marks or self._start < 0:
                self._take(start, end)
            self.end, self._plain_from = end, start
            self.last_character = self.source[end - 1]

    def replace(self, start: int, end: int, text: str) -> None:
        """Source that reads as `text`."""
        if self.has_text or text.strip():
            self.has_text = True
            self._take(start, end)
            self.replacements.append(Replacement(start, end, text))
            self.last_character = text[-1:]
            self._room_to_grow -= len(text)
            if self._room_to_grow < 0:
                raise NutgrafError("its macros expand to more than ten times its own size")

    def placeholder(self, start: int, end: int, text: str) -> None:
        """A reference that we cannot resolve. It reads as `text`, so that it leaves no hole."""
        self.replace(start, end, text)
        self.inlines.append(Inline(start, start, end, end, "placeholder"))

    def front_matter_title(self, matter: front_matter.FrontMatter) -> None:
        if title := front_matter.title(self.source, matter):
            self.blocks.append(Block("title", title.start, title.end, 1))
            self.replacements += title.escapes
            self._has_stated_title = True

    def omit(self, end: int) -> None:
        """Pass over a citation or the like, and leave no space before the punctuation after it."""
        if _NEEDS_NO_SPACE.match(self.source, end):
            self._trim()

    def open(self, start: int) -> None:
        """The start of paired markup."""
        self._take(start, start)
        self._marks.append([start, -1])
        files.check_nesting(len(self._marks))

    def close(self, end: int, kind: InlineKind = "markup") -> None:
        """The end of the innermost pair. One that was opened in an earlier block is ignored."""
        if self._marks:
            start, text_start = self._marks.pop()
            if text_start >= 0:
                end = end if end > self.end else self.end
                self.inlines.append(Inline(start, text_start, self.end, end, kind))
                self.end = self._plain_from = end

    def literal(self, start: int, inner: tuple[int, int], end: int, kind: InlineKind) -> None:
        """A pair with no markup inside."""
        self.open(start)
        self.text(*inner)
        self.close(end, kind)

    def end_block(self) -> None:
        if self._marks:
            self.replacements += [Replacement(a, b) for a, b in self._marks if a < b]
            self._marks.clear()
        if self.has_text:
            self._trim()
            self.blocks.append(Block(self.kind, self._start, self.end, self.level, self.speaker))
        self._start, self.has_text, self.last_character = -1, False, ""

    def start_block(self, kind: BlockKind = "paragraph", level: int = 0) -> None:
        self.end_block()
        self.kind, self.level = kind, level

    def enter(self, kind: BlockKind, level: int = 0) -> None:
        """Start a list item, quotation or heading, which gives its kind to the blocks in it."""
        if kind in ("list_item", "quotation"):
            self._depths[kind] += 1
            level = self._depths[kind]
        self._containers.append((kind, level))
        files.check_nesting(len(self._containers))
        self.next_block()

    def leave(self) -> None:
        """End what was last entered."""
        if self._containers:
            self._depths[self._containers.pop()[0]] -= 1
        self.next_block()

    def is_inside(self, kind: BlockKind) -> bool:
        return self._depths[kind] > 0

    def next_block(self) -> None:
        """Start a block of the kind that was last entered, or else a paragraph."""
        if self._start >= 0 or self._marks:
            self.end_block()
        self.kind, self.level = self._containers[-1] if self._containers else ("paragraph", 0)

    def document(self, blocks: Sequence[Block] | None = None) -> Document:
        """All that was found, or only these of its blocks."""
        self.end_block()
        inlines, replacements = self.inlines, self.replacements
        if blocks is None:
            blocks = self._with_one_title() if self._has_stated_title else self.blocks
        else:
            inlines, replacements = _inside(inlines, blocks), _inside(replacements, blocks)
        document = Document(
            self.source, tuple(blocks), tuple(inlines), tuple(replacements), extras=self.extras
        )
        return with_clauses(document)

    def _with_one_title(self) -> list[Block]:
        """A first heading that repeats the front matter's title takes its place."""
        title, *body = self.blocks
        first = next((block for block in body if block.is_heading), None)
        if first is None or self._words_of(first) != self._words_of(title):
            return self.blocks
        return [b._replace(kind="title", level=1) if b is first else b for b in body]

    def _words_of(self, block: Block) -> list[str]:
        typed = self.source[block.start : block.end]
        return _WORD.findall(typed.casefold())

    def _trim(self) -> None:
        while self.end > self._plain_from and self.source[self.end - 1].isspace():
            self.end -= 1

    def _take(self, start: int, end: int) -> None:
        if self._marks and self._marks[-1][1] < 0:
            self._marks[-1][1] = start
        elif self._start < 0:
            self._start = start
        elif self.end < start:
            self.replacements.append(Replacement(self.end, start))
        self.end = self._plain_from = end


def _inside(spans: Sequence[_Span], blocks: Sequence[Block]) -> list[_Span]:
    edges = [edge for block in blocks for edge in (block.start, block.end)]
    return [span for span in spans if bisect_right(edges, span.start) % 2]
