"""CommonMark and GitHub's extensions, through pulldown-cmark's events and their source ranges."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pyromark

import nutgraf
from nutgraf import BlockKind, Document
from nutgraf_plugins.readers.builder import Builder, InlineKind
from nutgraf_plugins.readers.markdown_dialects import HIDDEN, as_commonmark

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_WIKILINKS
)
_NOT_PROSE = {"CodeBlock", "HtmlBlock", "Table", "FootnoteDefinition", "Image"}
_PAIRED: dict[str, InlineKind] = {
    "Emphasis": "emphasis",
    "Strong": "strong",
    "Strikethrough": "markup",
    "Link": "link",
}
_CONTAINERS: dict[str, BlockKind] = {
    "Item": "list_item",
    "BlockQuote": "quotation",
    "Heading": "heading",
}
_TAG = re.compile(r"<(/?)(\w++)")
_PAIRED_TAGS: dict[str, InlineKind] = {
    **dict.fromkeys("abbr cite mark q s small span sub sup u".split(), "markup"),
    "a": "link",
    "b": "strong",
    "strong": "strong",
    "i": "emphasis",
    "em": "emphasis",
    "code": "code",
    "kbd": "code",
}
_WORDS_OUTSIDE_TAGS = re.compile(r"(?:^|>)[^<>\w]*+\w")
_SHOWN = re.compile(f"[^{HIDDEN}]++")
_BATCH = 4096


class Markdown:
    """Markdown."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        builder = Builder(source)
        _Walk(builder, as_commonmark(source)).read()
        return builder.document()


def _events(text: str) -> Iterator[tuple[Any, list[int]]]:
    """Each event and its range, in code points where the parser counts bytes."""
    continuations = (np.frombuffer(text.encode(), np.uint8) & 0xC0 == 0x80).nonzero()[0]
    events = iter(pyromark.events_with_range(text, options=_OPTIONS))
    while batch := list(islice(events, _BATCH)):
        places = np.array([(span["start"], span["end"]) for _, span in batch], np.intp)
        places -= continuations.searchsorted(places)
        yield from zip([event for event, _ in batch], places.tolist(), strict=True)


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else event.popitem()


class _Walk:
    def __init__(self, builder: Builder, text: str) -> None:
        self._builder = builder
        self._text = text
        #: The open pairs of the block: an HTML tag's name, or nothing for Markdown's own.
        self._pairs: list[str] = []
        self._skipping = 0

    def read(self) -> None:
        builder = self._builder
        for event, (start, end) in _events(self._text):
            name, detail = _named(event)
            if name == "Start":
                self._open(*_named(detail), start, end)
            elif name == "End":
                self._close(_named(detail)[0], end)
            elif self._skipping:
                continue
            elif name == "Text" and detail != self._text[start:end]:
                builder.replace(start, end, detail)
            elif name == "Text" or name == "SoftBreak":
                self._words(start, end)
            elif name == "HardBreak":
                builder.replace(start, end, "\n")
            elif name == "InlineHtml":
                self._tag(detail, start, end)
            elif name == "Code" or name == "InlineMath":
                typed = self._text[start:end]
                fence = len(typed) - len(typed.lstrip(typed[0]))
                inner = start + fence, end - fence
                builder.literal(start, inner, end, "code" if name == "Code" else "math")
            elif name == "DisplayMath":
                builder.end_block()
            else:
                builder.omit(end)

    def _words(self, start: int, end: int) -> None:
        if self._text.find(HIDDEN, start, end) < 0:
            self._builder.text(start, end)
            return
        for shown in _SHOWN.finditer(self._text, start, end):
            if shown.start() > start:
                self._builder.omit(shown.start())
            self._builder.text(*shown.span())

    def _open(self, tag: str, attributes: Any, start: int, end: int) -> None:
        builder = self._builder
        if tag in _NOT_PROSE:
            if tag != "Image":
                builder.end_block()
            if tag == "HtmlBlock" and not self._skipping:
                self._html(start, end)
            self._skipping += 1
        elif self._skipping:
            return
        elif tag in _PAIRED:
            builder.open(start)
            self._pairs.append("")
        else:
            if tag in _CONTAINERS:
                builder.enter(
                    _CONTAINERS[tag], int(attributes["level"][1]) if tag == "Heading" else 0
                )
            else:
                builder.next_block()
            self._pairs.clear()

    def _close(self, tag: str, end: int) -> None:
        builder = self._builder
        if tag in _NOT_PROSE:
            self._skipping -= 1
            if tag == "Image":
                builder.omit(end)
        elif self._skipping:
            return
        elif tag in _PAIRED:
            while self._pairs and self._pairs.pop():
                builder.close(builder.end)
            builder.close(end, _PAIRED[tag])
        elif tag in _CONTAINERS:
            builder.leave()
        else:
            builder.next_block()

    def _tag(self, typed: str, start: int, end: int) -> None:
        found = _TAG.match(typed)
        name = found[2].lower() if found else ""
        if name == "br":
            self._builder.replace(start, end, "\n")
        elif not found or name not in _PAIRED_TAGS or typed.endswith("/>"):
            self._builder.omit(end)
        elif not found[1]:
            self._builder.open(start)
            self._pairs.append(name)
        elif self._pairs[-1:] == [name]:
            self._builder.close(end, _PAIRED_TAGS[self._pairs.pop()])

    def _html(self, start: int, end: int) -> None:
        if _WORDS_OUTSIDE_TAGS.search(self._text[start:end]):
            from nutgraf_plugins.readers.html.walk import Walk  # slow to import, and seldom needed

            Walk(self._builder).read(self._text, start, end)
