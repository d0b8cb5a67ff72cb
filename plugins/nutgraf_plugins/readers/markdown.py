"""CommonMark and GitHub's extensions, through pulldown-cmark's events and their source ranges."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyromark

import nutgraf
from nutgraf import Block, BlockKind, Document, Inline, Replacement

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | pyromark.Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_WIKILINKS
)
_NOT_PROSE = {"CodeBlock", "HtmlBlock", "Table", "MetadataBlock", "FootnoteDefinition", "Image"}
_PAIRED = {"Emphasis", "Strong", "Strikethrough", "Link"}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Markdown:
    """Markdown."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        walk = _Walk(source)
        for name, detail, start, end in _events(source):
            walk.visit(name, detail, start, end)
        walk.close_block()
        return Document(source, tuple(walk.blocks), tuple(walk.inlines), tuple(walk.replacements))


def _events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    """Each event's name, detail and range, in code points where the parser counts bytes."""
    skipped = int(source.startswith("\ufeff"))
    text = _SURROGATE.sub("\ufffd", source[skipped:])
    events = list(pyromark.events_with_range(text, options=_OPTIONS))
    places = np.array([(span["start"], span["end"]) for _, span in events], np.intp)
    continuations = (np.frombuffer(text.encode(), np.uint8) & 0xC0 == 0x80).nonzero()[0]
    places += skipped - continuations.searchsorted(places)
    for (event, _), (start, end) in zip(events, places.tolist(), strict=True):
        yield (*_named(event), start, end)


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Walk:
    def __init__(self, source: str) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self.inlines: list[Inline] = []
        self.replacements: list[Replacement] = []
        self._containers: list[BlockKind] = ["paragraph"]
        self._level = 0
        self._skipping = 0
        self._start: int | None = None
        self._end = 0
        self._text_starts: list[int | None] = []

    def visit(self, name: str, detail: Any, start: int, end: int) -> None:
        if name in ("Start", "End"):
            tag, attributes = _named(detail)
            if tag in _NOT_PROSE:
                self._skipping += 1 if name == "Start" else -1
                if tag != "Image" and not self._skipping:
                    self.close_block()
            elif not self._skipping:
                (self._open if name == "Start" else self._close)(tag, attributes, start, end)
        elif self._skipping:
            return
        elif name == "Text":
            self._extend(start, end)
            if detail != self.source[start:end]:
                self.replacements.append(Replacement(start, end, detail))
        elif name == "SoftBreak":
            self._extend(start, end)
        elif name == "HardBreak" or (name == "InlineHtml" and detail.lower().startswith("<br")):
            self._extend(start, end)
            self.replacements.append(Replacement(start, end, "\n"))
        elif name == "InlineMath" and self.source[end : end + 1].isdigit():
            self._extend(start, end)  # two prices, as in $5和$10
        elif name in ("Code", "InlineMath"):
            self._extend(start, end)
            typed = self.source[start:end]
            fence = len(typed) - len(typed.lstrip(typed[0]))
            kind: Any = "code" if name == "Code" else "math"
            self.inlines.append(Inline(start, start + fence, end - fence, end, kind))
        elif name in ("DisplayMath", "Rule"):
            self.close_block()

    def close_block(self) -> None:
        if self._start is not None:
            self.blocks.append(Block(self._containers[-1], self._start, self._end, self._level))
        self._start = None

    def _open(self, tag: str, attributes: Any, start: int, end: int) -> None:
        if tag in _PAIRED:
            self._extend(start, start)
            self._text_starts.append(None)
            return
        self.close_block()
        if tag == "Heading":
            self._level = int(attributes["level"][1])
            self._containers.append("heading")
        elif tag in ("Item", "BlockQuote"):
            self._containers.append("list_item" if tag == "Item" else "quotation")

    def _close(self, tag: str, attributes: Any, start: int, end: int) -> None:
        if tag in _PAIRED:
            text_start = self._text_starts.pop()
            if text_start is not None:
                self.inlines.append(Inline(start, text_start, self._end, end))
            else:
                self.replacements.append(Replacement(start, end))
            self._end = end
            return
        self.close_block()
        if tag in ("Heading", "Item", "BlockQuote"):
            self._containers.pop()
            self._level = 0

    def _extend(self, start: int, end: int) -> None:
        """Take a piece into the block. What the parser passed over since the last is hidden."""
        if self._text_starts and self._text_starts[-1] is None:
            self._text_starts[-1] = start
        elif self._start is not None and self._end < start:
            self.replacements.append(Replacement(self._end, start))
        if self._start is None:
            self._start = start
        self._end = end
