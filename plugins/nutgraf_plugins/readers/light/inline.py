"""Reads the inline markup of a stretch of text by a table of rules."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from nutgraf import Document, InlineKind
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.citations import is_needed
from nutgraf_plugins.readers.extras import plain_text
from nutgraf_plugins.readers.scripts import read_script

if TYPE_CHECKING:
    from nutgraf_plugins.readers.light.lines import LightMarkup

#: What becomes of a match. A kind of inline shows the rule's one group, and a function says what
#: that group reads as. `variable` looks it up among the document's own definitions, and
#: `reference` among the labels of its sections.
Action = (
    InlineKind
    | Literal["omit", "citation", "variable", "reference", "superscript", "subscript"]
    | Callable[[str], str]
)

_DEEPEST = 8
_LONGEST_VALUE = 2000
_LONGEST_TITLE = 200


class InlineRules:
    """The first rule that matches wins.

    Each pattern starts with a plain character, which lets the search skip quickly, and stops at
    the next mark like its first, which keeps unclosed marks from costing quadratic time.
    """

    def __init__(self, *rules: tuple[str, Action]) -> None:
        self._pattern = re.compile("|".join(f"{pattern}()" for pattern, _ in rules))
        #: By the number of the empty group that ends a rule: its first group, and its action.
        self._actions: dict[int | None, tuple[int, Action]] = {}
        groups = 0
        for pattern, action in rules:
            first = groups + 1
            groups = first + re.compile(pattern).groups
            self._actions[groups] = (first, action)

    def read(
        self,
        builder: Builder,
        text: str,
        start: int,
        end: int,
        reader: "InlineReader | None" = None,
        depth: int = 0,
    ) -> None:
        for found in self._pattern.finditer(text, start, end) if depth < _DEEPEST else ():
            builder.text(start, found.start())
            start = found.end()
            group, action = self._actions[found.lastindex]
            if callable(action):
                builder.replace(*found.span(), action(found[group]))
            elif action == "omit" or (action == "citation" and not is_needed(text, *found.span())):
                builder.omit(start)
            elif action == "citation":
                builder.placeholder(*found.span(), f"[{found[group]}]")
            elif action == "variable":
                if reader:
                    reader.read_variable(builder, found, found[group], depth)
            elif action == "reference":
                if reader:
                    reader.read_reference(builder, found, found[group], depth)
            elif action == "superscript" or action == "subscript":
                read_script(builder, *found.span(), found[group], action == "superscript")
            elif action == "code" or action == "math" or action == "placeholder":
                builder.literal(found.start(), found.span(group), start, action)
            else:
                builder.open(found.start())
                self.read(builder, text, *found.span(group), reader, depth + 1)
                builder.close(start, action)
        builder.text(start, end)


class InlineReader:
    """Applies the rules within one document, which may define variables of its own."""

    def __init__(self, markup: "LightMarkup", text: str) -> None:
        self._markup = markup
        self._text = text
        self._definitions: dict[str, list[tuple[int, str]]] = {}
        self._is_reading_a_title = False
        self._values: dict[tuple[int, str], str | None] = {}
        for name, position, typed in markup.definitions(text):
            if len(typed) <= _LONGEST_VALUE:
                self._definitions.setdefault(name.lower(), []).append((position, typed))

    def read(self, builder: Builder, text: str, start: int, end: int, depth: int = 0) -> None:
        self._markup.inline.read(builder, text, start, end, self, depth)

    def read_alone(self, text: str, depth: int = 0) -> Document:
        """A piece with no blocks in it, such as a table's cell."""
        builder = Builder(text)
        self.read(builder, text, 0, len(text), depth)
        return builder.document()

    def read_variable(self, builder: Builder, use: re.Match[str], name: str, depth: int) -> None:
        value = None
        if definitions := self._definitions.get(name.lower()):
            latest = bisect_right(definitions, use.start(), key=lambda each: each[0]) - 1
            definition = definitions[max(latest, 0)]
            if definition not in self._values:
                self._values[definition] = None  # in case it is defined by itself
                self._values[definition] = plain_text(self.read_alone(definition[1], depth + 1))
            value = self._values[definition]
        if value is None or len(value) > _LONGEST_VALUE:
            builder.placeholder(*use.span(), use[0])
        elif value:
            builder.replace(*use.span(), value)
        else:
            builder.omit(use.end())

    def read_reference(self, builder: Builder, use: re.Match[str], label: str, depth: int) -> None:
        title = self._section_titles.get(label.lower())
        # Within a title, it could be a reference to that title itself.
        if title and len(title) <= _LONGEST_TITLE and not self._is_reading_a_title:
            self._is_reading_a_title = True
            builder.replace(*use.span(), plain_text(self.read_alone(title, depth + 1)))
            self._is_reading_a_title = False
        elif words := self._markup.title_from_label(label):
            builder.replace(*use.span(), words)
        else:
            builder.placeholder(*use.span(), label)

    @cached_property
    def _section_titles(self) -> dict[str, str]:
        return {label.lower(): title for label, title in self._markup.section_titles(self._text)}


def paired(mark: str, before: str = "", after: str = "") -> str:
    """The pattern of text between two marks, which touch it and stand outside words.

    Chinese has no spaces, so only Latin letters and digits count as a word here.
    """
    mark, one = re.escape(mark), re.escape(mark[0])
    return (
        rf"{mark}(?<![A-Za-z0-9À-ɏ{one}{before}]{mark})(?!\s)"
        rf"((?:[^{one}]++|(?<=[A-Za-z0-9]){one}(?=[A-Za-z0-9]))++)(?<!\s)"
        rf"{mark}(?![A-Za-z0-9À-ɏ{after}])"
    )
