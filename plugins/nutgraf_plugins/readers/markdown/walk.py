"""From pulldown-cmark's events and their source ranges to a document."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyromark

from nutgraf import BlockKind, Document, InlineKind, front_matter
from nutgraf.characters import WIDE_RANGES
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers import extras
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.markdown.dialects import as_commonmark
from nutgraf_plugins.readers.markdown.hard_breaks import ends_statement, usual_trailing_spaces
from nutgraf_plugins.readers.markdown.inline_html import InlineHtml
from nutgraf_plugins.readers.markdown.masks import CARET, HIDDEN, PLACEHOLDER, Masks
from nutgraf_plugins.readers.markdown.references import label_in, section_titles
from nutgraf_plugins.readers.text.lines import with_line_feeds

_OPTIONS = (
    pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_WIKILINKS
)
_SKIPPED_BLOCKS = {"CodeBlock", "HtmlBlock", "FootnoteDefinition"}
_SKIPPED_INLINES = {"Image", "Strikethrough"}
_SKIPPED = _SKIPPED_BLOCKS | _SKIPPED_INLINES
_PAIRED: dict[str, InlineKind] = {"Emphasis": "emphasis", "Strong": "strong", "Link": "link"}
_CONTAINERS: dict[str, BlockKind] = {"Item": "list_item", "BlockQuote": "quotation"}
_WORDS_OUTSIDE_TAGS = re.compile(r"(?:^|>)[^<>\w]*+\w")
_MASK = re.compile(f"{HIDDEN}++|{PLACEHOLDER}++|{CARET}")
_CLOSING_FENCE = re.compile(r"[\s>]*+(?:```|~~~)[`~]*+\s*+")
_NOT_CODE = re.compile(
    r"\{(?:toctree|figure|image|math|include|raw|bibliography|.*table)|math|mermaid"
)
_NUMBERED_REFERENCE = re.compile(r"numref|[@\\]\Z")
# Sentences, with none of the signs that code is full of.
_INDENTED_PROSE = compile_on_first_use(
    r"(?=[A-Z][a-z]*+(?:,? [a-z']++){2})(?=(?:\S++\s++){11})"
    r"[\w\s,.;:'’\"“”()%$£€?!–—-]++(?<=[.?!]\n)"
    rf"|(?=.*，)[{WIDE_RANGES}][{WIDE_RANGES}\w\s“”%.—…]++(?<=[。？！]\n)"
)
_NO_DETAIL: Any = None


def read_page(source: str) -> Document:
    builder = Builder(source)
    text = with_line_feeds(source)
    start = int(source.startswith("\ufeff"))
    if matter := front_matter.find(source, or_json=True):
        builder.front_matter_title(matter)
        start = matter.end
    _Walk(builder, "\n" * start + text[start:]).read()
    return builder.document()


def _read_cell(cell: str) -> Document:
    """Marks that would start a block, as in "- 5" or "# of rows", are only text in a cell."""
    source = HIDDEN + " " + cell.replace("\\|", "|")
    builder = Builder(source)
    _Walk(builder, source).read()
    return builder.document()


def _places_of_bytes(text: str) -> Sequence[int]:
    """The parser counts in the bytes of UTF-8. This gives the place in `text` of each."""
    if text.isascii():
        return range(len(text) + 1)
    is_first_byte = np.frombuffer(text.encode(), np.uint8) & 0xC0 != 0x80
    places = np.zeros(len(is_first_byte) + 1, np.int32)
    places[1:] = is_first_byte
    return np.add.accumulate(places, dtype=np.int32, out=places).data


class _Walk:
    def __init__(self, builder: Builder, text: str) -> None:
        self._builder = builder
        # Every line is then between two line feeds, which keeps the patterns simple.
        masks = Masks(f"\n{text}\n")
        self._text = as_commonmark(masks)[1:-1]
        self._html = InlineHtml(builder, self._text)
        self._skipping = 0
        for start, end in masks.tables:
            builder.extras.add(extras.pipe_table, builder.source, start, end - 1, _read_cell)
        for start, end in masks.code:
            builder.extras.add(extras.code_block, builder.source, start - 1, end - 1)

    def read(self) -> None:
        builder, html, text = self._builder, self._html, self._text
        places = _places_of_bytes(text)
        events: Iterable[Any] = pyromark.events_with_range(text, options=_OPTIONS)
        for event, span in events:
            start, end = places[span["start"]], places[span["end"]]
            if start in html.read_whole:
                continue
            # An event is a name, or a dict of one name and its details. So is a tag.
            name, detail = (event, _NO_DETAIL) if type(event) is str else event.popitem()
            if name == "Start":
                tag, attributes = (detail, None) if type(detail) is str else detail.popitem()
                self._open(tag, attributes, start, end)
            elif name == "End":
                self._close(detail if type(detail) is str else detail.popitem()[0], end)
            elif self._skipping:
                continue
            elif name == "InlineHtml":
                html.tag(detail, start, end)
            elif html.hiding:
                continue
            elif name == "Text":
                if detail != text[start:end]:
                    builder.replace(start, end, detail)
                elif HIDDEN in detail or PLACEHOLDER in detail or CARET in detail:
                    self._words(start, end)
                else:
                    builder.text(start, end)
            elif name == "SoftBreak" and builder.source[start] in "\r\n":
                builder.text(start, end)
            elif name == "HardBreak" and self._parts_statements(start, end):
                builder.next_block()
            elif name == "SoftBreak" or name == "HardBreak":
                builder.replace(start, end, "\n")
            elif name == "Code" or name == "InlineMath":
                typed = text[start:end]
                fence = len(typed) - len(typed.lstrip(typed[0]))
                inner = start + fence, end - fence
                builder.literal(start, inner, end, "code" if name == "Code" else "math")
            elif name == "DisplayMath":
                builder.end_block()
            else:
                builder.omit(end)

    def _parts_statements(self, start: int, end: int) -> bool:
        if self._html.pairs or self._builder.kind == "heading":
            return False
        # The source decides, since a mask may have left the spaces.
        is_typed = self._builder.source.startswith((self._spaces_of_a_break, "\\"), start)
        return is_typed and ends_statement(self._text, start, end)

    @cached_property
    def _spaces_of_a_break(self) -> str:
        return " " * (usual_trailing_spaces(self._builder.source) + 2)

    def _words(self, start: int, end: int) -> None:
        builder = self._builder
        for mask in _MASK.finditer(self._text, start, end):
            builder.text(start, mask.start())
            start = mask.end()
            if mask[0][0] == HIDDEN:
                builder.omit(start)
            elif mask[0][0] == PLACEHOLDER:
                self._placeholder(*mask.span())
            else:
                builder.replace(mask.start(), start, "^")
        builder.text(start, end)

    def _placeholder(self, start: int, end: int) -> None:
        """A reference to a section of this page reads as its title, and all else as typed."""
        builder = self._builder
        title = self._section_titles.get(label_in(builder.source[start:end]))
        if not title:
            builder.literal(start, (start, end), end, "placeholder")
            return
        words = extras.plain_text(_read_cell(title))
        # Where the page would show a number, the title is no part of the sentence's grammar.
        is_numbered = _NUMBERED_REFERENCE.search(builder.source, max(start - 8, 0), start + 1)
        builder.replace(start, end, f"“{words}”" if is_numbered else words)

    @cached_property
    def _section_titles(self) -> dict[str, str]:
        return section_titles(with_line_feeds(self._builder.source).lstrip())

    def _open(self, tag: str, attributes: Any, start: int, end: int) -> None:
        builder = self._builder
        if tag in _SKIPPED:
            if tag in _SKIPPED_BLOCKS and not self._skipping:
                builder.end_block()
                if tag == "HtmlBlock":
                    self._html_block(start, end)
                elif tag == "CodeBlock":
                    language = None if attributes == "Indented" else attributes["Fenced"]
                    self._code_block(language, start, end)
            self._skipping += 1
        elif self._skipping:
            return
        elif tag in _PAIRED:
            builder.open(start)
            self._html.pairs.append("")
        else:
            self._html.end_block()
            if tag in _CONTAINERS:
                builder.enter(_CONTAINERS[tag])
            elif tag == "Heading":
                self._heading(int(attributes["level"][1]), start)
            else:
                builder.next_block()

    def _close(self, tag: str, end: int) -> None:
        builder = self._builder
        if tag in _SKIPPED:
            self._skipping -= 1
            if tag in _SKIPPED_INLINES:
                builder.omit(end)
        elif self._skipping:
            return
        elif tag in _PAIRED:
            while self._html.pairs and self._html.pairs.pop():
                builder.close(builder.end)
            builder.close(end, _PAIRED[tag])
        elif tag in _CONTAINERS:
            builder.leave()
        else:
            builder.next_block()

    def _heading(self, level: int, start: int) -> None:
        if self._text[start] != "#":
            self._builder.start_block("heading", level)
        elif self._builder.source[start] == "#":
            typed = self._builder.source[start : start + 6]
            self._builder.start_block("heading", len(typed) - len(typed.lstrip("#")))
        else:
            self._builder.next_block()  # see OWN_PARAGRAPH

    def _code_block(self, language: str | None, start: int, end: int) -> None:
        """`language` is None for indented code, which may be a paragraph typed with an indent."""
        if language is None and _INDENTED_PROSE.fullmatch(self._text[start:end].rstrip() + "\n"):
            self._builder.next_block()
            self._words(start, end)
            self._builder.end_block()
            return
        if language is not None:
            start = self._text.find("\n", start, end) + 1 or end
            last_line = max(self._text.rfind("\n", start, end - 1), start)
            if _CLOSING_FENCE.fullmatch(self._text, last_line, end):
                end = last_line
        if not _NOT_CODE.match(language or ""):
            margin = r"(?:[ \t]*+>)++" if self._builder.is_inside("quotation") else ""
            self._builder.extras.add(extras.code_block, self._builder.source, start, end, margin)

    def _html_block(self, start: int, end: int) -> None:
        if _WORDS_OUTSIDE_TAGS.search(self._text[start:end]):
            from nutgraf_plugins.readers.html import read_fragment  # slow, and seldom needed

            read_fragment(self._builder, self._words, self._text, start, end)
