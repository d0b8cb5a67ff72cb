"""Styles that inherit from one another, and what they say about a paragraph."""

import re
from typing import NamedTuple

from nutgraf_plugins.readers.extracted import Paragraph, is_caption

_LEFT_OUT = re.compile(
    r"(?:toc|contents|index) ?(?:\d|heading)|table of (?:figures|contents|authorities)"
    r"|(?:table |image |figure )?caption|(?:endnote ?)?bibliography(?: ?\d| ?title)?"
)
_CODE = re.compile(
    r"(?:source ?|html ?|program ?)?code(?: ?(?:block|listing|sample|example|snippet|text|\d))?"
    r"|verbatim|html preformatted|preformatted text"
)
_PLAIN_SENTENCE = re.compile(r"[A-Z][\w,;'’ -]++\.")
_HEADING = re.compile(r"heading ?(\d)")
_STOPS = tuple(".!?;。！？；")
_LONGEST_HEADING = 120
_DEEPEST_INHERITANCE = 50


class Style(NamedTuple):
    """`name` is in lower case, and `parent` is the id of the style that this one is based on."""

    name: str
    parent: str
    properties: dict[str, str]


class Styles:
    def __init__(self) -> None:
        self._own: dict[str, Style] = {}
        self._whole: dict[str, Style] = {}

    def add(self, id: str, style: Style) -> None:
        if heading := _HEADING.fullmatch(style.name):
            style.properties.setdefault("outline", heading[1])
        self._own[id] = style

    def __getitem__(self, id: str) -> Style:
        """A style with all that it inherits, a name included if it has none."""
        if id not in self._whole:
            if id not in self._own:
                self.add(id, Style(id.lower(), "", {}))
            name, parent, properties = self._own[id]
            for _ in range(_DEEPEST_INHERITANCE):
                if parent not in self._own:
                    break
                base = self._own[parent]
                name, parent = name or base.name, base.parent
                properties = base.properties | properties
            self._whole[id] = Style(name, "", properties)
        return self._whole[id]


def styled(text: str, style: str, outline: int, is_listed: bool, is_bold: bool) -> list[Paragraph]:
    """The paragraph, unless it is to be left out. `outline` is a heading's level, or else 0."""
    if _CODE.fullmatch(style) and not _PLAIN_SENTENCE.fullmatch(text):
        return [Paragraph(text, "code")]
    if _LEFT_OUT.fullmatch(style) or is_caption(text):
        return []
    if style == "title":
        return [Paragraph(text, "title", 1)]
    is_sentence = text.rstrip().endswith(_STOPS)
    # Contracts set whole clauses in the styles of headings, for their numbering.
    is_clause = is_sentence and len(text.encode(errors="replace")) > _LONGEST_HEADING / 2
    if outline and not (is_clause and text.rstrip()[-1] not in "?？"):
        return [Paragraph(text, "heading", outline)]
    if is_listed or style.startswith("list"):
        return [Paragraph(text, "list_item")]
    # Many writers make a heading by setting a short line in bold.
    if is_bold and len(text) < _LONGEST_HEADING and not is_sentence:
        return [Paragraph(text, "heading", 2)]
    return [Paragraph(text, "quotation" if "quot" in style else "paragraph")]
