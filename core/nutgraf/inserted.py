"""The TL;DR and keyword lines that nutgraf inserted, which are no part of the author's text.

A line is ours only if that can be shown. It ends in a seal, a comment with a checksum of its text,
so that it becomes the author's once they reword it. A TL;DR with no seal is ours if it only
repeats sentences of the document.
"""

import html
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nutgraf.document import Block, Document
from nutgraf.patterns import compile_on_first_use
from nutgraf.text.prose import Prose

SUMMARY_LABEL = "TL;DR:"
KEYWORDS_LABEL = "Keywords:"

_LABEL = f"(?:{SUMMARY_LABEL}|{KEYWORDS_LABEL})"
_LINE_END = r"(?:\r\n?+|\n)"
_OPENING = (
    r"(?:(?<![^\r\n\ufeff])[ \t\u3000]*+(?:> \*\*|\*\*?|\\textbf\{)?|<p>\s*+<strong>)"
    rf"(?P<label>{_LABEL})(?:\*\*?|\}}|</strong>)?\s"
)
_IN_LINE = r"(?!</?p>)[^\r\n]"
# A formatter may have wrapped the line, but it is still one paragraph.
_IN_PARAGRAPH = rf"(?:{_IN_LINE}|{_LINE_END}(?![ \t]*+(?:[\r\n]|[>* \\]*+(?:textbf.)?{_LABEL})))"
_SEAL = (
    r"(?:<!--|\{/\*|%|\.\.|//|#|\[)[\s>]*+nutgraf[\s>]++(?P<checksum>[0-9a-f]{4})"
    r"(?:[\s>]++-->| \*/\}|\])?"
)
_SEALED = compile_on_first_use(
    rf"{_OPENING}(?P<text>{_IN_PARAGRAPH}*?)(?<!\s)(?:\s*+</p>)?[\s>]{{0,80}}+{_SEAL}"
)
_UNSEALED = compile_on_first_use(
    rf"{_OPENING}(?P<text>(?:{_IN_LINE})++)(?:</p>|(?={_LINE_END}{{2}}))"
)
#: What a formatter may add or take away.
_LAYOUT = re.compile(r"[\s>\\]+")
_STOP = re.compile(r"[.!?;…。！？；\n]")
_ESCAPE_OR_TAG = compile_on_first_use(
    r"\\text\w+\{\}?|\\verb|(?<!\\)</?(?:code|kbd|tt|samp)\b[^<>]*>|:[\w:]{1,40}:(?=`)"
)


class InsertedLine(NamedTuple):
    """A line's label, and its span with the markup and the seal."""

    label: str
    start: int
    end: int


def seal(text: str) -> str:
    """What a comment must say after `text`, as typed in the source, to show that it is ours."""
    return f"nutgraf {_checksum(text)}"


def find(document: Document) -> list[InsertedLine]:
    """Our lines, in order."""
    source = document.source
    if SUMMARY_LABEL not in source and KEYWORDS_LABEL not in source:
        return []
    sealed = list(_SEALED.finditer(source)) if "nutgraf" in source else []
    lines = [_line(found) for found in sealed if found["checksum"] == _checksum(found["text"])]
    seen = {found.start() for found in sealed}
    unsealed = [
        found
        for found in (_UNSEALED.finditer(source) if SUMMARY_LABEL in source else ())
        if found["label"] == SUMMARY_LABEL and found.start() not in seen
    ]
    if unsealed:
        others = _without(document, [*map(_line, sealed), *map(_line, unsealed)])
        said = _sentences(Prose([others]).text)
        for found in unsealed:
            repeated = _sentences(html.unescape(_ESCAPE_OR_TAG.sub("", found["text"])))
            if repeated and repeated <= said:
                lines.append(_line(found))
    return sorted(lines, key=lambda line: line.start)


def hide(document: Document) -> Document:
    """The document without our lines in its prose."""
    lines = find(document)
    return _without(document, lines) if lines else document


def _checksum(text: str) -> str:
    words = _LAYOUT.sub("", text).encode(errors="replace")
    return f"{zlib.crc32(words) & 0xFFFF:04x}"


def _line(found: re.Match[str]) -> InsertedLine:
    return InsertedLine(found["label"], found.end() - len(found[0].lstrip()), found.end())


def _sentences(text: str) -> set[str]:
    """Only their letters and digits, which are the same whatever the escapes."""
    return {re.sub(r"[\W_]+", "", sentence) for sentence in _STOP.split(text)} - {""}


def _without(document: Document, lines: list[InsertedLine]) -> Document:
    edges = sorted(edge for line in lines for edge in (line.start, line.end))

    def is_outside(offset: int) -> bool:
        return bisect_right(edges, offset) % 2 == 0

    def remains(block: Block) -> Iterator[Block]:
        """The author may have typed straight on, within the same block."""
        inside = edges[bisect_right(edges, block.start) : bisect_right(edges, block.end)]
        for start, end in zip([block.start, *inside], [*inside, block.end], strict=True):
            if is_outside(start) and document.source[start:end].strip():
                yield block._replace(start=start, end=end)

    return replace(
        document,
        blocks=tuple(rest for block in document.blocks for rest in remains(block)),
        inlines=tuple(each for each in document.inlines if is_outside(each.start)),
        replacements=tuple(each for each in document.replacements if is_outside(each.start)),
    )
