"""Covers what is not prose, so that nothing inside it can be taken for a paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from nutgraf import front_matter
from nutgraf_lsp.edits.plain.grammars import Grammar

#: Stands for each character of what must never be deleted.
PROTECTED = "\0"
#: Stands for each character of inline code and the like, which goes only with its sentence.
LITERAL = "\1"

_Span = tuple[int, int]
#: A name, whether it closes, and its span.
_Mark = tuple[str, bool, _Span]

# The ways in which languages name the two ends of a block: <x> </x>, [x] [/x], {{< x >}}
# {{< /x >}}, {% x %} {% endx %}, \begin{x} \end{x}, #+begin_x #+end_x, @startx @endx.
_NAMED_MARK = re.compile(
    r"(?:<%=?\s*+|\{[{%<#@-]*+ *+|[<\[@\\]|#\+)"
    r"(?:(?P<closes>/|end[_{-]?|stop)|begin[_{]?|start)?+(?P<name>[\w.:-]*+)(?: *+[-%>]*[}>\]]++)?",
    re.IGNORECASE,
)
#: A bare `end` closes any of these.
_CONTROL_WORDS = {"if", "unless", "for", "each", "range", "with", "block", "define"}
# TeX's conditionals, and the usual shorthands for an environment, such as \beq and \eeq.
_TEX_MARK = re.compile(
    r"\\(?:if(?!f\b|thenelse)[a-z]*+|(?P<fi>fi)|(?:b|(?P<ends>e))(?!ta\b)(?P<name>[a-z]{1,5}))\b"
)
# Lines that say in words where something starts and ends, as around generated text. Project
# Gutenberg's "START OF" stands before a whole book.
_BOUNDARY_LINE = re.compile(
    r"^(?:(?:<!--.{0,80}?\b|\\[a-z]{1,20}?)(?i:begin|start|(?P<end>end|stop))(?![a-z])"
    r"|[^\w\n]{0,20}+(?:BEGIN|START|(?P<END>END|STOP))(?![A-Za-z]| OF)).*",
    re.MULTILINE,
)
_MIRRORED = str.maketrans(">])", "<[(")
_BRACE = re.compile(r"(?:\\[a-zA-Z]++\*?(?:\[[^\[\]]*+\])*+)?\{|(?P<closes>\})")


def masked(source: str, grammar: Grammar) -> str:
    """A text as long as the source, with line feeds for line ends."""
    text = source.replace("\r\n", " \n").replace("\r", "\n").replace(LITERAL, PROTECTED)
    if text.startswith("\ufeff"):
        text = "\n" + text[1:]
    if matter := front_matter.find(source):
        text = _covered(text, [(len(text) - len(text.lstrip()), matter.end)])
    text = _covered(text, grammar.find_protected(text))
    boundaries = list(_paired(_boundary_lines(text)))
    known = re.compile(f"(?P<protected>{grammar.protected})|{grammar.literal}", re.MULTILINE)
    text = known.sub(lambda it: (PROTECTED if it["protected"] else LITERAL) * len(it[0]), text)
    transparent = re.compile(grammar.transparent)
    pairs = [
        *boundaries,
        *_paired(_named_marks(text)),
        *_paired(_tex_marks(text)),
        *_paired(("", bool(brace["closes"]), brace.span()) for brace in _BRACE.finditer(text)),
        *_paired(_fences(text, grammar.fence_characters)),
    ]
    return _covered(text, (span for span in pairs if not transparent.match(text, span[0])))


def _paired(marks: Iterable[_Mark]) -> Iterator[_Span]:
    """From each opening mark to its closing one."""
    open_marks: dict[str, list[int]] = defaultdict(list)
    for name, closes, (start, end) in marks:
        if not closes:
            open_marks[name].append(start)
        elif open_marks[name]:
            yield open_marks[name].pop(), end


def _named_marks(text: str) -> Iterator[_Mark]:
    for mark in _NAMED_MARK.finditer(text):
        name, closes = mark["name"].lower(), bool(mark["closes"])
        if name or (closes and mark["closes"] != "/"):
            yield mark[0][0] + ("" if name in _CONTROL_WORDS else name), closes, mark.span()


def _boundary_lines(text: str) -> Iterator[_Mark]:
    for line in _BOUNDARY_LINE.finditer(text):
        yield "", bool(line["end"] or line["END"]), line.span()


def _tex_marks(text: str) -> Iterator[_Mark]:
    for mark in _TEX_MARK.finditer(text):
        yield mark["name"] or "", bool(mark["fi"] or mark["ends"]), mark.span()


def _fences(text: str, characters: str) -> Iterator[_Mark]:
    """A run of one character opens at the start of a line, and closes at the end of one.

    A bracket is closed by its mirror image. Beyond three characters the lengths need not agree.
    """
    either = re.escape(characters + ">])")
    runs = re.compile(rf"(^[ \t]*+(?:> )*+)?(([{either}])\3++)( *+$)?", re.MULTILINE)
    depths: dict[str, int] = defaultdict(int)
    for found in runs.finditer(text):
        run = found[2][:3].translate(_MIRRORED)
        closes = found[4] is not None and depths[run] > 0
        above = text[max(found.start() - 3, 0) : found.start()]
        underlines = run[0] == "=" and not above.replace(" ", "").endswith("\n\n")
        if closes or (found[1] is not None and found[3] in characters and not underlines):
            depths[run] += -1 if closes else 1
            yield run, closes, found.span(2)


def _covered(text: str, spans: Iterable[_Span]) -> str:
    pieces, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            start = max(start, position)
            pieces += [text[position:start], PROTECTED * (end - start)]
            position = end
    return "".join([*pieces, text[position:]])
