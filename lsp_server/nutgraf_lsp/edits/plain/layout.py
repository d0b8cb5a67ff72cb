"""Divides a masked text into its paragraphs, list items, headings and other parts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from nutgraf_lsp.edits.plain.grammars import Grammar
from nutgraf_lsp.edits.plain.inline import PlainText
from nutgraf_lsp.edits.plain.masking import PROTECTED

_UNDERLINE = r"[-=~^\"'`*+#_.:]{2,}+ *+"
_UNDERLINED = re.compile(rf"(?:{_UNDERLINE}\n *+)?\S.*\n{_UNDERLINE}$", re.MULTILINE)
_BLOCK_TAGS = "article|blockquote|body|center|div|form|html|li|main|[uo]l|p|section"
_HTML_TEXT = re.compile(
    rf"(?P<tag><(?P<name>p|li|div|blockquote)\b[^<>]*+>)\s*+"
    rf"(?P<text>(?:[^<]++|<(?!/?(?:{_BLOCK_TAGS})\b))++)(?P<closed></(?P=name)>)?",
    re.IGNORECASE,
)


@dataclass
class Part:
    """`start:end` is its whole lines, or its element. The text is without bullet or tags."""

    kind: Literal["text", "heading", "other"]
    start: int
    end: int
    text_start: int
    text_end: int
    #: The column where it starts, counting the marks of a quotation.
    margin: int = 0
    bullet: str = ""
    #: Whether the markup would be incomplete, or a link lead nowhere, without it.
    is_required: bool = False
    plain: PlainText | None = None


def parts_of(text: str, grammar: Grammar) -> list[Part]:
    return list(_elements(text, grammar)) if grammar.tagged else _LineScanner(text, grammar).scan()


class _LineScanner:
    def __init__(self, text: str, grammar: Grammar) -> None:
        self._text, self._grammar = text, grammar
        self._line = re.compile(rf"(?P<indent>{grammar.indent})(?P<bullet>{grammar.bullet})?.*")
        self._bullet = re.compile(grammar.bullet)
        self._heading = re.compile(grammar.heading, re.MULTILINE)
        own_line = rf"{PROTECTED}[{PROTECTED} \t]*+$|{grammar.own_line}"
        self._own_line = re.compile(own_line, re.MULTILINE)
        self._last_line = re.compile(grammar.last_line, re.MULTILINE)
        self._parts: list[Part] = []
        #: The column of the text of each list item that is open.
        self._item_columns: list[int] = []
        #: The paragraph that the next line may continue, with the first line's prefix.
        self._open: tuple[Part, str] | None = None

    def scan(self) -> list[Part]:
        position = 0
        while position < len(self._text):
            line = self._line.match(self._text, position)
            assert line
            position = self._take(line) + 1
        return self._parts

    def _take(self, line: re.Match[str]) -> int:
        """Add the line to a part, and return where the last line taken ends."""
        text, (start, end), after_indent = self._text, line.span(), line.end("indent")
        if not text[after_indent:end].strip(" \t\f"):
            self._open = None
            return end
        underlined = not (self._open or line["bullet"]) and _UNDERLINED.match(text, start)
        if self._heading.match(text, start) or underlined:
            end = underlined.end() if underlined else end
            self._begin("heading", line, end)
        elif self._own_line.match(text, after_indent):
            self._begin("other", line, end)
        elif self._open and self._continues(line, *self._open):
            part, prefix = self._open
            part.end = part.text_end = end
            is_aligned = _width(line["indent"]) == _width(prefix) and not line["bullet"]
            if self._grammar.strict_layout and not is_aligned:
                part.kind = "other"
                self._item_columns.clear()
        else:
            part = self._begin("text", line, end)
            self._open = part, text[start : part.text_start]
        if self._last_line.match(text, after_indent):
            self._open = None
        return end

    def _continues(self, line: re.Match[str], paragraph: Part, prefix: str) -> bool:
        if line["bullet"]:
            return self._grammar.strict_layout and not paragraph.bullet
        return line["indent"].count(">") <= prefix.count(">")  # or it starts a quotation

    def _begin(
        self, kind: Literal["text", "heading", "other"], line: re.Match[str], end: int
    ) -> Part:
        indent, bullet = line["indent"], line["bullet"] or ""
        margin, columns = _width(indent), self._item_columns
        while columns and columns[-1] > margin:
            columns.pop()
        quoted = _width(indent[: indent.rfind(">") + 2]) if ">" in indent else 0
        excess = margin - max([quoted, *columns[-1:]])
        allowed = self._grammar.spare_indent
        if allowed is not None and excess > (allowed if bullet or columns else 0):
            kind = "other"  # code, or the body of something that we do not know
        elif bullet and self._bullet.match(self._text, line.end("bullet")):
            kind = "other"  # a list that starts in the first line of an item
        elif bullet:
            columns.append(_width(indent + bullet))
        text_start = line.end("indent") + len(bullet)
        part = Part(kind, line.start(), end, text_start, end, margin, bullet.strip())
        self._parts.append(part)
        self._open = None
        return part


def _width(prefix: str) -> int:
    return len(prefix.expandtabs(4))


def _elements(text: str, grammar: Grammar) -> Iterator[Part]:
    """The elements that hold text, and as other parts all that is between them."""
    position = 0
    for element in _HTML_TEXT.finditer(text):
        if not element["text"].strip(f"{PROTECTED} \t\n"):
            continue
        yield from _between(text, position, element.start())
        position = element.end()
        bullet = "<li>" if element["name"].lower() == "li" else ""
        is_required = not (element["closed"] and re.fullmatch(grammar.bullet, element["tag"]))
        yield Part("text", *element.span(), *element.span("text"), 0, bullet, is_required)
    yield from _between(text, position, len(text))


def _between(text: str, start: int, end: int) -> Iterator[Part]:
    stretch = text[start:end]
    if stretch.strip():
        start, end = end - len(stretch.lstrip()), start + len(stretch.rstrip())
        yield Part("other", start, end, start, end)
