"""One pass over LaTeX. An unknown command is hidden, and its arguments are read as text."""

import re
import unicodedata
from functools import cached_property
from typing import Literal

from nutgraf import BlockKind, Document, InlineKind
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.citations import is_needed
from nutgraf_plugins.readers.extras import plain_text
from nutgraf_plugins.readers.latex import macros, quantities, vocabulary
from nutgraf_plugins.readers.latex.conditionals import Conditionals
from nutgraf_plugins.readers.latex.extras import extras_in
from nutgraf_plugins.readers.latex.groups import VERBATIM, Groups
from nutgraf_plugins.readers.latex.labels import label_numbers
from nutgraf_plugins.readers.latex.macros import Macro
from nutgraf_plugins.readers.scripts import read_script
from nutgraf_plugins.readers.text.lines import is_closed, with_line_feeds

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
_PREAMBLE = re.compile(r"%.*|\\([a-zA-Z@]++)\*?|\\.")
_CITATION = re.compile(r"\\(?:cite|citep|parencite|autocite)\b")
_GOES_ON = re.compile(r"\s*+[a-z]")
_LENGTH = re.compile(r"(?: ?=? ?-?[\d.]{1,8}(?:pt|em|ex|cm|mm|in)\b)?")
# apacite's note before a citation, or the slides on which Beamer shows something.
_ANGLED = re.compile(r"<(?:(?<=cite<)[^<>]*+|(?<=cite\w<)[^<>]*+|(?<=citeNP<)[^<>]*+|[\d+.,-]++)>")
_WORD = re.compile(r"[^\W\d]{3}|[^\W\x00-\x7f]")
_PROSE = re.compile(r"[^\W\d],?\s++[^\W\d][\w'-]*+,?\s++[^\W\d]|[a-z][.!?]\}|[，。]")
_ARGUMENT = re.compile(r"\{[^}]")
_SHORT_CALL = 80


class Scanner:
    def __init__(self, source: str, outer: "Scanner | None" = None) -> None:
        """`outer` is the scanner of the file, if this one reads a macro's body or a cell of it."""
        self._text = with_line_feeds(source)
        self._builder = Builder(source)
        self._groups = Groups(self._text)
        self._conditionals = Conditionals(self._text)
        self._outer = outer
        self._macros: dict[str, Macro] = outer._macros if outer else {}
        #: By the end of each open group, what closes there.
        self._closing: dict[int, InlineKind | Literal["block"]] = {}
        #: By the end of a group, where reading goes on if arguments after it are not shown.
        self._skips: dict[int, int] = {}
        self._unclosed: set[str] = set()

    def document(self) -> Document:
        position = int(self._builder.source.startswith("\ufeff"))
        if body := _DOCUMENT.search(self._text):
            position = self._preamble(position, body.end())
        self._read(position, len(self._text))
        return self._builder.document()

    def read_piece(self, source: str) -> Document:
        """Other text, read with this file's macros and labels."""
        return Scanner(source, self._outer or self).document()

    @cached_property
    def _labels(self) -> dict[str, tuple[str, str]]:
        return self._outer._labels if self._outer else label_numbers(self._text)

    def _preamble(self, position: int, end: int) -> int:
        while found := _PREAMBLE.search(self._text, position, end):
            name, position = found[1] or "", found.end()
            if name in ("title", "abstract"):
                position = self._read(found.start(), self._groups.after_arguments(position, 1))
                self._builder.next_block()
            elif name in vocabulary.DEFINITIONS:
                position = self._define(position)
            else:
                position = self._conditionals.follow(name, position, self._macros) or position
        return max(position, end)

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
            elif kind is None and not (token[0] == "~" and self._is_citation_aside(position)):
                builder.replace(start, position, vocabulary.PUNCTUATION[token[0]])
        builder.text(position, end)
        return max(position, end)

    def _is_citation_aside(self, start: int) -> bool:
        return bool(_CITATION.match(self._text, start)) and not is_needed(self._text, start, start)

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
        if name in vocabulary.DEFINITIONS:
            return self._define(end)
        if (resume := self._conditionals.follow(name, end, self._macros)) is not None:
            return resume
        if angled := _ANGLED.match(self._text, end):
            end = angled.end()
        argument = self._groups.argument(end)
        if argument and (resume := self._known_command(name, start, argument)):
            return resume
        if name in self._macros:
            return self._expand(self._macros[name], start, end)
        if name in vocabulary.SYMBOLS:
            self._builder.replace(start, end, vocabulary.SYMBOLS[name])
        elif name == "newline":
            self._line_break(start, end)
        elif name == "item":
            return self._item(end)
        elif name in vocabulary.BLOCK_ENDS:
            self._builder.end_block()
        elif name == "endinput":
            return len(self._text)
        elif argument and self._text[end] in "[{" and argument[1] - argument[0] > 2:
            if name in vocabulary.FIRST_ARGUMENT_ONLY:
                self._skips[argument[1]] = self._groups.after_arguments(argument[1], 1)
            return self._open(start, argument[0], vocabulary.INLINE_KINDS.get(name, "markup"))
        elif (length := _LENGTH.match(self._text, end)) and length[0]:
            return length.end()
        elif self._stands_for_words(name, start, end):
            self._builder.placeholder(start, end, name)
        return end

    def _known_command(self, name: str, start: int, argument: tuple[int, int]) -> int | None:
        """Reads a command whose arguments are more than text. None if it is no such command."""
        builder, end = self._builder, argument[1]
        words = self._text[argument[0] + 1 : min(end - 1, argument[0] + 200)]
        if name in ("begin", "end"):
            return self._begin(words, start, end) if name == "begin" else self._end(words, end)
        if name in vocabulary.HEADINGS:
            return self._heading(vocabulary.HEADINGS[name], argument)
        if name in vocabulary.REFERENCES:
            self._reference(name, words, start, end)
        elif name in vocabulary.NAMING_CITATIONS:
            builder.placeholder(start, end, words.partition(",")[0])
        elif "cite" in name.lower() and name != "nocite" and is_needed(self._text, start, end):
            builder.placeholder(start, end, f"[{words}]")
        elif name in vocabulary.HIDDEN_ARGUMENTS or "cite" in name.lower():
            end = self._groups.after_arguments(end, vocabulary.HIDDEN_ARGUMENTS.get(name, 1) - 1)
            if name in ("href", "textcolor") and end in self._groups.ends:
                return self._open(start, end, "link" if name == "href" else "markup")
            builder.omit(end)
        elif name in self._macros or end - start > _SHORT_CALL:
            return None
        elif name in ("textsuperscript", "textsubscript") and not self._outer:
            text = plain_text(self.read_piece(words))
            read_script(builder, start, end, text, name == "textsuperscript")
        elif name in quantities.ARGUMENT_COUNTS:
            return self._quantity(name, start, argument[0])
        else:
            return None
        return end

    def _stands_for_words(self, name: str, start: int, end: int) -> bool:
        """Whether a command that we do not know is part of a sentence, as a name often is."""
        if vocabulary.prints_nothing(name) or _ARGUMENT.match(self._text, end):
            return False
        before = self._text[max(start - 20, 0) : start]
        after_words = (
            self._builder.has_text and before[-1:] in " ~(\n" and not is_closed(before.rstrip())
        )
        return after_words or self._text.startswith(("{} ", "\\ "), end)

    def _item(self, end: int) -> int:
        """The label of a description's item is read, but not a mere bullet or letter."""
        self._builder.end_block()
        after_label = self._groups.after_options(end)
        label = self._text[end:after_label].strip()[1:-1]
        if self._outer or not _WORD.search(
            words := plain_text(self.read_piece(label)) if label else ""
        ):
            return after_label
        ending = "" if is_closed(words) or _GOES_ON.match(self._text, after_label) else ":"
        self._builder.replace(self._text.index("[", end), after_label, f"{words}{ending} ")
        return after_label

    def _quantity(self, name: str, start: int, first: int) -> int | None:
        arguments = self._groups.arguments(first, quantities.ARGUMENT_COUNTS[name])
        if len(arguments) < quantities.ARGUMENT_COUNTS[name] or arguments[-1][1] - start > 500:
            return None
        typed = [self._text[left + 1 : right - 1] for left, right in arguments]
        self._builder.replace(start, arguments[-1][1], quantities.quantity(name, typed))
        return arguments[-1][1]

    def _open(self, start: int, brace: int, kind: InlineKind) -> int:
        if end := self._groups.ends.get(brace):
            self._builder.open(start)
            self._closing[end] = kind
            # Two arguments of an unknown command must not run together, as 20 and 80 would.
            follows_group = start == brace and self._text[brace - 1 : brace] == "}"
            if follows_group and self._builder.last_character.strip("(["):
                self._builder.replace(brace, brace + 1, " ")
        return brace + 1

    def _close(self, end: int) -> int:
        if end not in self._closing:
            return end
        kind, resume = self._closing.pop(end), self._skips.pop(end, end)
        if kind == "block":
            self._builder.next_block()
        else:
            self._builder.close(resume, kind)
        return resume

    def _heading(self, style: tuple[BlockKind, int], group: tuple[int, int]) -> int:
        self._builder.start_block(*style)
        self._closing[group[1]] = "block"
        return group[0] + 1

    def _begin(self, name: str, start: int, end: int) -> int:
        self._builder.end_block()
        if name.rstrip("*") in vocabulary.HIDDEN_ENVIRONMENTS:
            end = self._after(f"\\end{{{name}}}", end)
            if name != "comment":
                self._builder.extras.add(
                    extras_in, self._builder.source, start, end, self.read_piece
                )
            return end
        if name in vocabulary.ENVIRONMENT_KINDS:
            self._builder.enter(vocabulary.ENVIRONMENT_KINDS[name])
        end = self._groups.after_options(end)
        if name == "frame" and end in self._groups.ends:
            group = end, self._groups.ends[end]
            return self._heading(vocabulary.HEADINGS["frametitle"], group)
        while end in self._groups.ends and not self._is_prose(end, self._groups.ends[end]):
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

    def _reference(self, command: str, labels: str, start: int, end: int) -> None:
        found = [self._labels.get(label.strip()) for label in labels.split(",")]
        known = [each for each in found if each]
        if command == "pageref" or len(known) < len(found):
            self._builder.placeholder(start, end, labels)
        elif command in ("ref", "eqref"):
            self._builder.replace(
                start, end, known[0][1] if command == "ref" else f"({known[0][1]})"
            )
        else:
            self._builder.replace(start, end, " and ".join(map(" ".join, known)))

    def _define(self, position: int) -> int:
        if self._outer:
            return position
        defined, end = macros.define(self._text, self._groups, position, self.read_piece)
        self._macros.update(defined)
        return end

    def _expand(self, macro: Macro, start: int, end: int) -> int:
        """A call reads as its expansion, but arguments that are prose are read where they stand."""
        arguments = self._groups.arguments(end, macro.arguments)
        end = arguments[-1][1] if arguments else end
        shown = [span for number, span in enumerate(arguments, 1) if number in macro.shown]
        prose = [span for span in shown if self._is_prose(*span)]
        # Beside prose, any other argument that is shown is a tag or a number.
        longest = max(shown, key=lambda span: span[1] - span[0], default=None)
        if longest and macro.heading:
            self._skips[longest[1]] = end
            return self._heading(macro.heading, longest)
        can_expand = end - start <= _SHORT_CALL and not self._outer
        if longest and (prose or macro.only_wraps or not can_expand):
            return self._read_arguments(start, prose or shown, end)
        text = "" if macro.arguments > 0 else macro.text
        if arguments and can_expand:
            typed = [self._text[left + 1 : right - 1] for left, right in arguments]
            text = plain_text(self.read_piece(macro.body_with(typed)))
        if text:
            self._builder.replace(start, end, text)
        else:
            self._builder.omit(end)
        return end

    def _read_arguments(self, start: int, groups: list[tuple[int, int]], end: int) -> int:
        for (_, right), resume in zip(
            groups, [*(left for left, _ in groups[1:]), end], strict=True
        ):
            self._skips[right] = resume
        return self._open(start, groups[0][0], "markup")

    def _is_prose(self, start: int, end: int) -> bool:
        return bool(_PROSE.search(self._text, start, min(end, start + 200)))
