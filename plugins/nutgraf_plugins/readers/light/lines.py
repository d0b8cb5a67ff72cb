"""Reads the blocks of a light markup by a table of rules for the starts of lines."""

import re
from collections.abc import Callable, Iterable
from typing import ClassVar, Literal, NamedTuple

import nutgraf
from nutgraf import BlockKind, Document, Extra, front_matter
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.extras import Read
from nutgraf_plugins.readers.light.inline import InlineReader, InlineRules
from nutgraf_plugins.readers.text.lines import with_line_feeds

#: The rest of a line, and any lines below that are blank or indented beyond the first group.
WITH_INDENTED = r".*\n(?:[ \t]*+\n|\1[ \t].*\n)*+"

_INDENT = re.compile(r"[ \t]*+")
_BLANK_LINES = re.compile(r"(?:[^\S\n]*+\n)++")


class Rule(NamedTuple):
    """What a line starts with, and what follows from that.

    `skip` passes over the match, and over all up to the line `closer`, a template, if there is
    one. `container` passes over the match, and keeps what is indented below it as paragraphs.
    `quote` turns quotation on or off. A kind of block starts one after the match or, if the
    pattern has a group named `text`, makes that a whole block, whose depth the group `level` gives.
    Only a rule that `interrupts` applies in the middle of a paragraph, and only if `holds`
    is true of the match. `extras` finds table rows or code in the span that a rule has skipped.
    """

    pattern: str
    action: BlockKind | Literal["skip", "container", "quote"]
    interrupts: bool = False
    closer: str = ""
    extras: Callable[[str, int, int, Read], Iterable[Extra]] | None = None
    holds: Callable[[re.Match[str]], bool] = bool


class LineRules:
    def __init__(self, *rules: Rule, continuation: str = "(?!)") -> None:
        """`continuation` starts a line that is sure to go on a paragraph, so no rule is tried."""
        self.rest_of_paragraph = re.compile(rf".*\n(?:{continuation}.*\n)*+")
        self.at_start = [(re.compile(rule.pattern), rule) for rule in rules]
        self.in_paragraph = [(pattern, rule) for pattern, rule in self.at_start if rule.interrupts]
        self.in_item = [
            (pattern, rule)
            for pattern, rule in self.at_start
            if rule.interrupts or rule.action == "list_item"
        ]


class LightMarkup:
    """A reader that its two tables define."""

    lines: ClassVar[LineRules]
    inline: ClassVar[InlineRules]
    #: Whether a paragraph is a quotation merely for being indented.
    indenting_quotes: ClassVar[bool] = False

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        return _Reading(self, source).document()

    def prepare(self, text: str, builder: Builder) -> str:
        """The text that the rules see, with every offset as it was."""
        return text

    def definitions(self, text: str) -> Iterable[tuple[str, int, str]]:
        """Each variable's name, the place where it is defined, and its value as typed."""
        return ()

    def section_titles(self, text: str) -> Iterable[tuple[str, str]]:
        """Each label that a cross-reference may name, and the title that it stands for."""
        return ()

    def title_from_label(self, label: str) -> str:
        """The title of a section in another file, if its label tells; or else nothing."""
        return ""

    def heading_level(self, heading: re.Match[str], seen: list[str]) -> int:
        """`seen` is this reading's own, for markups in which the order of first use decides."""
        return len(heading["level"])

    def rank_of_item(self, mark: str, indent: int) -> int:
        """A list item lies inside the last one that has a lower rank."""
        return indent


class _Reading:
    def __init__(self, markup: LightMarkup, source: str) -> None:
        self._markup = markup
        self._builder = Builder(source)
        text = with_line_feeds(source).replace("\r", " ") + "\n"
        if matter := front_matter.find(source):
            self._builder.front_matter_title(matter)
            text = "\n" * matter.end + text[matter.end :]
        self._text = markup.prepare(text, self._builder)
        self._inline = InlineReader(markup, self._text)
        self._paragraph = -1
        self._quoting = False
        #: The indent or rank of each open list item and container.
        self._ranks: list[int] = []
        self._marks: list[str] = []
        self._unclosed: set[str] = set()

    def document(self) -> Document:
        text, rules = self._text, self._markup.lines
        position = int(self._builder.source.startswith("\ufeff"))
        while position < len(text):
            if blank := _BLANK_LINES.match(text, position):
                self._end_paragraph(position)
                position = blank.end()
                continue
            applicable = rules.in_item if self._builder.kind == "list_item" else rules.in_paragraph
            if self._paragraph < 0:
                applicable = rules.at_start
            for pattern, rule in applicable:
                if (found := pattern.match(text, position)) and rule.holds(found):
                    self._end_paragraph(position)
                    position = self._apply(rule, found)
                    break
            else:
                if self._paragraph < 0:
                    self._start_paragraph(position)
                    self._paragraph = position
                position = self._after_plain_lines(position)
        self._end_paragraph(position)
        return self._builder.document()

    def _apply(self, rule: Rule, found: re.Match[str]) -> int:
        """Returns where the next line to look at starts."""
        indent = self._indent(found.start())
        if rule.action == "quote":
            self._quoting = not self._quoting
        elif rule.action == "container":
            self._enter("paragraph", indent)
        elif rule.action == "skip":
            if self._markup.indenting_quotes:
                self._leave(indent)
            end = self._after_closer(rule, found) if rule.closer else found.end()
            if rule.extras:
                source, read = self._builder.source, self._inline.read_alone
                self._builder.extras.add(rule.extras, source, found.start(), end - 1, read)
            return end
        elif "text" in (groups := found.groupdict()):
            level = self._markup.heading_level(found, self._marks) if "level" in groups else 0
            self._enter("paragraph", indent)
            self._builder.start_block(rule.action, level or int(rule.action == "title"))
            self._inline.read(self._builder, self._text, *found.span("text"))
            if rule.action != "paragraph":
                self._leave(0)
        else:
            is_item = rule.action == "list_item"
            self._enter(
                rule.action, self._markup.rank_of_item(found[0], indent) if is_item else indent
            )
            self._paragraph = found.end()
            return self._after_plain_lines(found.end())
        return found.end()

    def _after_plain_lines(self, position: int) -> int:
        lines = self._markup.lines.rest_of_paragraph.match(self._text, position)
        return lines.end() if lines else len(self._text)

    def _indent(self, line: int) -> int:
        indent = _INDENT.match(self._text, line)
        return len(indent[0].expandtabs()) if indent else 0

    def _enter(self, kind: BlockKind, rank: int) -> None:
        self._leave(rank)
        self._ranks.append(rank)
        self._builder.enter(kind)

    def _leave(self, rank: int) -> None:
        """Ends all that is open at this rank or deeper."""
        while self._ranks and self._ranks[-1] >= rank:
            self._ranks.pop()
            self._builder.leave()

    def _start_paragraph(self, line: int) -> None:
        indent = self._indent(line)
        self._leave(indent)
        self._builder.next_block()
        is_indented = indent > 0 and not self._ranks
        if self._quoting or (is_indented and self._markup.indenting_quotes):
            self._builder.start_block("quotation", 1)

    def _after_closer(self, rule: Rule, opening: re.Match[str]) -> int:
        """A block that is never closed hides nothing."""
        closer = re.escape(opening.expand(rule.closer).lower())
        if closer not in self._unclosed:
            pattern = re.compile(rf"\n[ \t]*+{closer}[ \t]*+\n", re.IGNORECASE)
            if closing := pattern.search(self._text, opening.end() - 1):
                return closing.end()
            self._unclosed.add(closer)
        return opening.end()

    def _end_paragraph(self, next_line: int) -> None:
        if self._paragraph >= 0:
            self._inline.read(self._builder, self._text, self._paragraph, next_line - 1)
        self._paragraph = -1
