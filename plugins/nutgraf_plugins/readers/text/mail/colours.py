"""The colours in which HTML mail shows its text, since people answer "in red"."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import turbohtml
from turbohtml import Element, Node, Text

from nutgraf_plugins.readers.html.elements import BLOCKS
from nutgraf_plugins.readers.text.lines import is_closed

_COLOUR = re.compile(r"(?<![-\w])color\s*+:\s*+([^;!]++)")
_HIGHLIGHT = re.compile(r"background(?:-color)?\s*+:\s*+([^;!]++)")
_BOLD = re.compile(r"font-weight\s*+:\s*+(?:bold|[6-9]00)")
_PLAIN = ("black", "white", "gray", "grey", "windowtext", "auto", "transparent", "initial", "none")
#: How far apart the red, green and blue of a grey may be.
_GREY_SPREAD = 24


class Run(NamedTuple):
    """Text in one `colour`, which is empty for black and grey."""

    text: str
    colour: str
    ends_sentence: bool


def coloured_runs(page: str, counts_bold: bool) -> Iterator[Run]:
    """With `counts_bold`, bold type is a colour too."""
    pieces = _pieces(turbohtml.parse(page), counts_bold)
    for _, line in groupby(pieces, lambda piece: piece is None):
        # A space takes any colour, so it parts no run.
        runs: list[tuple[str, list[str]]] = []
        for text, colour in filter(None, line):
            if runs and (text.isspace() or colour == runs[-1][0]):
                runs[-1][1].append(text)
            else:
                runs.append((colour, [text]))
        for colour, texts in runs:
            words = " ".join("".join(texts).split())
            yield Run(words, colour, texts is runs[-1][1] or is_closed(words))


def _pieces(root: Node, counts_bold: bool) -> Iterator[tuple[str, str] | None]:
    """Each piece of text with its colour, and None where a line ends."""
    pending: list[tuple[Node | None, str]] = [(root, "")]
    while pending:
        node, colour = pending.pop()
        if node is None:
            yield None
        elif isinstance(node, Text):
            yield node.data, colour
        else:
            if isinstance(node, Element):
                colour = _colour_of(node, colour, counts_bold)
                if node.tag in BLOCKS or node.tag == "br":
                    yield None
                    pending.append((None, ""))
            pending += ((child, colour) for child in reversed(node.children))


def _colour_of(element: Element, inherited: str, counts_bold: bool) -> str:
    style = (element.attr("style") or "").lower()
    if counts_bold and (element.tag in ("b", "strong") or _BOLD.search(style)):
        return "bold"
    if inherited == "bold" or element.closest("a"):
        return inherited
    highlight = _HIGHLIGHT.search(style) if element.tag not in BLOCKS else None
    if highlight and not _is_plain(highlight[1]):
        return f"on {highlight[1]}"
    colour = found[1] if (found := _COLOUR.search(style)) else (element.attr("color") or "").lower()
    if colour in ("", "inherit"):
        return inherited
    return "" if _is_plain(colour) else colour.replace(" ", "")


def _is_plain(colour: str) -> bool:
    colour = colour.strip()
    if re.fullmatch(r"#[\da-f]{3}", colour):
        levels = [17 * int(digit, 16) for digit in colour[1:]]
    elif re.fullmatch(r"#[\da-f]{6}", colour):
        levels = list(bytes.fromhex(colour[1:]))
    else:
        levels = [int(level) for level in re.findall(r"\d{1,3}", colour)[:3]]
    return max(levels) - min(levels) <= _GREY_SPREAD if levels else colour in _PLAIN
