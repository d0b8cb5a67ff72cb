"""One pass over LaTeX. An unknown command is hidden, and its arguments are read as text."""

import re
import unicodedata
from functools import cached_property
from typing import Literal, NamedTuple

from nutgraf import BlockKind, Document, InlineKind, Prose
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.latex import vocabulary
from nutgraf_plugins.readers.latex.groups import VERBATIM, Groups
from nutgraf_plugins.readers.latex.labels import label_numbers
from nutgraf_plugins.readers.text.lines import with_line_feeds

_TOKEN = re.compile(
    rf"{VERBATIM}"
    r"|\\(?P<accent>[`'^~=.\"]|[urHvck](?![a-zA-Z]))(?: *+\\?[a-zA-Z]|\{\\?[a-zA-Z]\})"
    r"|\\\((?P<math>(?:[^\\]++|\\[^()])++)\\\)"
    r"|\\(?P<display>\[(?:[^\\]++|\\\\|\\[^\[\]])*+\\\])"
    r"|\\(?P<command>[a-zA-Z@]++)\*?"
    r"|\\(?P<escape>\\\*?(?:\[[^\[\]\n]{0,20}\])?|[\s\S])"
    r"|\$(?P<displayed>\$[^$]*+\$\$)"
    r"|\$(?P<formula>(?:[^$\\\n]++|\\[\s\S]|\n(?![ \t\r]*+\n))++)\$"
    r"|%(?P<comment>.*(?:\n(?![ \t\r]*+\n)[ \t]*+)?)"
    r"|\n(?P<blank>[ \t\r]*+(?=\n))"
    r"|\{(?P<open>)|\}(?P<close>)|~|---?|``?|''"
)
_DOCUMENT = re.compile(r"^[^%\n]{0,200}?\\begin ?\{document\}", re.MULTILINE)
_PREAMBLE = re.compile(rf"%.*|\\(title|{'|'.join(vocabulary.DEFINITIONS)})(?![a-zA-Z])\*?")
_DEFINED_NAME = re.compile(r"\s*+\{?\\([a-zA-Z@]++)\}?(?:\[(\d)\]|((?:#\d)++))?")
_CITATION = re.compile(r"\\(?:cite|citep|parencite|autocite)\b")
_GOES_ON = re.compile(r"\s*+[a-z]")
_PARAMETER = re.compile(r"#(\d)")
_LENGTH = re.compile(r"(?: ?=? ?-?[\d.]{1,8}(?:pt|em|ex|cm|mm|in)\b)?")
_LONGEST_MACRO = 500


class _Macro(NamedTuple):
    """What a user's command shows: its text, or some of its arguments, perhaps as a heading."""

    text: str
    arguments: int
    shown: frozenset[int]
    heading: tuple[BlockKind, int] | None


class Scanner:
    def __init__(self, source: str, defines: bool = True) -> None:
        self._text = with_line_feeds(source)
        self._builder = Builder(source)
        self._groups = Groups(self._text)
        self._defines = defines
        self._macros: dict[str, _Macro] = {}
        #: By the end of each open group: what closes there, and where reading goes on.
        self._closing: dict[int, tuple[InlineKind | Literal["block"], int]] = {}
        self._unclosed: set[str] = set()

    def document(self) -> Document:
        position = int(self._builder.source.startswith("\ufeff"))
        if body := _DOCUMENT.search(self._text):
            while found := _PREAMBLE.search(self._text, position, body.end()):
                position = found.end()
                if found[1] == "title":
                    end = self._groups.after_arguments(position, 1)
                    position = self._read(found.start(), end)
                elif found[1]:
                    position = self._define(position)
            position = max(position, body.end())
        self._read(position, len(self._text))
        return self._builder.document()

    @cached_property
    def _labels(self) -> dict[str, tuple[str, str]]:
        return label_numbers(self._text)

    def _read(self, position: int, end: int) -> int:
        builder = self._builder
        while token := _TOKEN.search(self._text, position, end):
            builder.text(position, token.start())
            (start, position), kind = token.span(), token.lastgroup
            if kind == "command":
                position = self._command(token[kind], start, position)
            elif kind == "open":
                self._open(start, start, "markup")
            elif kind == "close":
                position = self._close(position)
            elif kind in ("blank", "display", "displayed"):
                builder.end_block()
            elif kind in ("math", "formula"):
                builder.literal(start, token.span(kind), position, "math")
            elif kind in ("verb", "url"):
                builder.literal(start, token.span(kind), position, "code")
            elif kind == "accent":
                letter = token[0].rstrip("}")[-1] + vocabulary.ACCENTS[token[kind]]
                builder.replace(start, position, unicodedata.normalize("NFC", letter))
            elif kind == "escape":
                self._escape(token[kind][0], start, position)
            elif kind is None and not (token[0] == "~" and _CITATION.match(self._text, position)):
                builder.replace(start, position, vocabulary.PUNCTUATION[token[0]])
        builder.text(position, end)
        return max(position, end)

    def _escape(self, character: str, start: int, end: int) -> None:
        if character in "%&$#_{}":
            self._builder.replace(start, end, character)
        elif character == "\\":
            self._line_break(start, end)
        elif character in ",;:" or character.isspace():
            self._builder.replace(start, end, " ")

    def _line_break(self, start: int, end: int) -> None:
        if self._builder.kind in ("title", "heading") or _GOES_ON.match(self._text, end):
            self._builder.replace(start, end, "\n")
        else:
            self._builder.end_block()

    def _command(self, name: str, start: int, end: int) -> int:
        """Reads a command, and returns where to go on."""
        builder, groups = self._builder, self._groups
        argument = groups.argument(end)
        words = (
            self._text[argument[0] + 1 : min(argument[1] - 1, argument[0] + 200)]
            if argument
            else ""
        )
        if name in vocabulary.DEFINITIONS:
            return self._define(end)
        if argument and name in ("begin", "end"):
            return (self._begin if name == "begin" else self._end)(words, argument[1])
        if argument and name in vocabulary.HEADINGS:
            return self._heading(vocabulary.HEADINGS[name], argument, argument[1])
        if argument and name in vocabulary.REFERENCES:
            builder.replace(start, argument[1], self._reference(name, words))
            return argument[1]
        if argument and name in vocabulary.NAMING_CITATIONS:
            builder.replace(start, argument[1], words.partition(",")[0])
            return argument[1]
        if name in vocabulary.HIDDEN_ARGUMENTS or "cite" in name.lower():
            end = groups.after_arguments(end, vocabulary.HIDDEN_ARGUMENTS.get(name, 1))
            if name in ("href", "textcolor") and end in groups.ends:
                return self._open(start, end, "link" if name == "href" else "markup")
            builder.omit(end)
            return end
        if name in self._macros:
            return self._expand(name, start, end)
        if name in vocabulary.SYMBOLS:
            builder.replace(start, end, vocabulary.SYMBOLS[name])
        elif name == "newline":
            self._line_break(start, end)
        elif name == "item" or name in vocabulary.BLOCK_ENDS:
            builder.end_block()
            return groups.after_options(end) if name == "item" else end
        elif name in ("iffalse", "endinput"):
            return self._after("\\fi", end) if name == "iffalse" else len(self._text)
        elif argument and self._text[end] in "[{":
            return self._open(start, argument[0], vocabulary.INLINE_KINDS.get(name, "markup"))
        elif length := _LENGTH.match(self._text, end):
            return length.end()
        return end

    def _open(self, start: int, brace: int, kind: InlineKind, resume: int = 0) -> int:
        if end := self._groups.ends.get(brace):
            self._builder.open(start)
            self._closing[end] = (kind, max(resume, end))
        return brace + 1

    def _close(self, end: int) -> int:
        if end not in self._closing:
            return end
        kind, resume = self._closing.pop(end)
        if kind == "block":
            self._builder.next_block()
        else:
            self._builder.close(resume, kind)
        return resume

    def _heading(self, style: tuple[BlockKind, int], group: tuple[int, int], resume: int) -> int:
        self._builder.start_block(*style)
        self._closing[group[1]] = ("block", resume)
        return group[0] + 1

    def _begin(self, name: str, end: int) -> int:
        self._builder.end_block()
        if name.rstrip("*") in vocabulary.HIDDEN_ENVIRONMENTS:
            return self._after(f"\\end{{{name}}}", end)
        if name in vocabulary.ENVIRONMENT_KINDS:
            self._builder.enter(vocabulary.ENVIRONMENT_KINDS[name])
        end = self._groups.after_options(end)
        if name == "frame" and end in self._groups.ends:
            group = end, self._groups.ends[end]
            return self._heading(vocabulary.HEADINGS["frametitle"], group, group[1])
        while end in self._groups.ends:
            end = self._groups.ends[end]
        return end

    def _end(self, name: str, end: int) -> int:
        if name in vocabulary.ENVIRONMENT_KINDS:
            self._builder.leave()
        self._builder.next_block()
        return len(self._text) if name == "document" else end

    def _after(self, closer: str, position: int) -> int:
        """What is never closed hides nothing."""
        if closer not in self._unclosed:
            if (found := self._text.find(closer, position)) >= 0:
                return found + len(closer)
            self._unclosed.add(closer)
        return position

    def _reference(self, command: str, label: str) -> str:
        noun, number = self._labels.get(label.partition(",")[0], ("", label.rpartition(":")[2]))
        if command in ("ref", "pageref"):
            return number
        return f"({number})" if command == "eqref" else f"{noun} {number}".strip()

    def _define(self, position: int) -> int:
        """Learns what a macro shows by reading its body. Macros within that are not expanded."""
        defined = _DEFINED_NAME.match(self._text, position)
        body = defined and self._groups.argument(defined.end())
        if not defined or not body:
            return position
        if self._defines and body[1] - body[0] < _LONGEST_MACRO:
            document = Scanner(self._text[body[0] : body[1]], defines=False).document()
            text = Prose([document]).text.strip()
            heading = next(((b.kind, b.level) for b in document.blocks if b.is_heading), None)
            count = int(defined[2] or 0) or len(defined[3] or "") // 2
            count -= self._text.startswith("[", defined.end())  # the first one is optional
            optional = int(defined[2] or count) - count
            shown = frozenset(int(number) - optional for number in _PARAMETER.findall(text))
            self._macros[defined[1]] = _Macro(text, count, shown, heading)
        return body[1]

    def _expand(self, name: str, start: int, end: int) -> int:
        macro = self._macros[name]
        if macro.arguments <= 0:
            if macro.text:
                # A replacement cannot outgrow its source, so there the macro's name stands in.
                fits = len(macro.text) <= end - start
                self._builder.replace(start, end, macro.text if fits else name)
            return end
        shown = []
        for number in range(1, macro.arguments + 1):
            if argument := self._groups.argument(end):
                end = argument[1]
                shown += [argument] if number in macro.shown else []
        if not shown:
            self._builder.omit(end)
            return end
        # The longest argument is the prose; any other that is shown is a tag or a number.
        longest = max(shown, key=lambda span: span[1] - span[0])
        if macro.heading:
            return self._heading(macro.heading, longest, end)
        return self._open(start, longest[0], "markup", end)
