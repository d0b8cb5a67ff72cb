"""One pass over LaTeX. An unknown command is hidden, and its arguments are read as text."""

import re
import unicodedata

from nutgraf import Document
from nutgraf_plugins.readers.citations import is_needed
from nutgraf_plugins.readers.latex import environments, macros, vocabulary
from nutgraf_plugins.readers.latex.calls import read_call
from nutgraf_plugins.readers.latex.commands import read_known
from nutgraf_plugins.readers.latex.groups import VERBATIM
from nutgraf_plugins.readers.latex.reading import Reading
from nutgraf_plugins.readers.text.lines import is_closed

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
_LENGTH = re.compile(r"(?: ?=? ?-?[\d.]{1,8}(?:pt|em|ex|cm|mm|in)\b)?")
# apacite's note before a citation, or the slides on which Beamer shows something.
_ANGLED = re.compile(r"<(?:(?<=cite<)[^<>]*+|(?<=cite\w<)[^<>]*+|(?<=citeNP<)[^<>]*+|[\d+.,-]++)>")
_ARGUMENT = re.compile(r"\{[^}]")


def scan(reading: Reading) -> Document:
    position = int(reading.builder.source.startswith("\ufeff"))
    if body := _DOCUMENT.search(reading.text):
        position = _preamble(reading, position, body.end())
    _read(reading, position, len(reading.text))
    return reading.builder.document()


def _preamble(reading: Reading, position: int, end: int) -> int:
    while found := _PREAMBLE.search(reading.text, position, end):
        name, position = found[1] or "", found.end()
        if name in ("title", "abstract"):
            position = _read(reading, found.start(), reading.groups.after_arguments(position, 1))
            reading.builder.next_block()
        elif name in vocabulary.DEFINITIONS:
            position = _define(reading, position)
        else:
            position = reading.conditionals.follow(name, position, reading.macros) or position
    return max(position, end)


def _read(reading: Reading, position: int, end: int) -> int:
    builder = reading.builder
    while token := _TOKEN.search(reading.text, position, end):
        builder.text(position, token.start())
        (start, position), kind = token.span(), token.lastgroup
        if kind == "command":
            position = _command(reading, token[kind], start, position)
        elif kind == "open":
            reading.open_group(start, start, "markup")
        elif kind == "close":
            position = reading.close_group(position)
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
            _escape(reading, token[kind][0], start, position)
        elif kind is None and not (token[0] == "~" and _is_citation_aside(reading, position)):
            builder.replace(start, position, vocabulary.PUNCTUATION[token[0]])
    builder.text(position, end)
    return max(position, end)


def _is_citation_aside(reading: Reading, start: int) -> bool:
    return bool(_CITATION.match(reading.text, start)) and not is_needed(reading.text, start, start)


def _escape(reading: Reading, character: str, start: int, end: int) -> None:
    if character in "%&$#_{}":
        reading.builder.replace(start, end, character)
    elif character == "\\":
        _line_break(reading, start, end)
    elif character in ",;:" or character.isspace():
        reading.builder.replace(start, end, " ")


def _line_break(reading: Reading, start: int, end: int) -> None:
    if reading.builder.kind in ("title", "heading") or environments.GOES_ON.match(
        reading.text, end
    ):
        reading.builder.replace(start, end, "\n")
    else:
        reading.builder.end_block()


def _command(reading: Reading, name: str, start: int, end: int) -> int:
    """Reads a command, and returns where to go on."""
    if name in vocabulary.DEFINITIONS:
        return _define(reading, end)
    if (resume := reading.conditionals.follow(name, end, reading.macros)) is not None:
        return resume
    if angled := _ANGLED.match(reading.text, end):
        end = angled.end()
    argument = reading.groups.argument(end)
    if argument and (resume := read_known(reading, name, start, argument)):
        return resume
    if name in reading.macros:
        return read_call(reading, reading.macros[name], start, end)
    if name in vocabulary.SYMBOLS:
        reading.builder.replace(start, end, vocabulary.SYMBOLS[name])
    elif name == "newline":
        _line_break(reading, start, end)
    elif name == "item":
        return environments.item(reading, end)
    elif name in vocabulary.BLOCK_ENDS:
        reading.builder.end_block()
    elif name == "endinput":
        return len(reading.text)
    elif argument and reading.text[end] in "[{" and argument[1] - argument[0] > 2:
        if name in vocabulary.FIRST_ARGUMENT_ONLY:
            reading.skips[argument[1]] = reading.groups.after_arguments(argument[1], 1)
        return reading.open_group(start, argument[0], vocabulary.INLINE_KINDS.get(name, "markup"))
    elif (length := _LENGTH.match(reading.text, end)) and length[0]:
        return length.end()
    elif _stands_for_words(reading, name, start, end):
        reading.builder.placeholder(start, end, name)
    return end


def _stands_for_words(reading: Reading, name: str, start: int, end: int) -> bool:
    """Whether a command that we do not know is part of a sentence, as a name often is."""
    if vocabulary.prints_nothing(name) or _ARGUMENT.match(reading.text, end):
        return False
    before = reading.text[max(start - 20, 0) : start]
    after_words = (
        reading.builder.has_text and before[-1:] in " ~(\n" and not is_closed(before.rstrip())
    )
    return after_words or reading.text.startswith(("{} ", "\\ "), end)


def _define(reading: Reading, position: int) -> int:
    if reading.is_piece:
        return position
    defined, end = macros.define(reading.text, reading.groups, position, reading.read_piece)
    reading.macros.update(defined)
    return end
