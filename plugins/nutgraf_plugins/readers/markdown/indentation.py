"""Keeps the indented body of an admonition or a component from being taken for code."""

import re
from collections.abc import Collection

_LINE = re.compile(r"\n([ \t]*+)(.*)")


def outdented(text: str, masked: str, openers: Collection[int]) -> str:
    """`masked`, with what is indented below each opener moved out to the opener's own depth.

    `text` is the same before masking, and `openers` are the line feeds before the opening lines.
    A line's indent is moved to the end of the line above, so that every offset stays as it was.
    """
    pieces: list[str] = []
    copied = position = 0
    for opener in sorted(openers):
        #: For each open container: its own indent, and how far its body moves once that is known.
        containers: list[tuple[int, int | None]] = []
        for line in _LINE.finditer(text, opener) if opener >= position else ():
            if not line[2].strip():
                continue
            indent, position = len(line[1].expandtabs(4)), line.start()
            while containers and indent <= containers[-1][0]:
                containers.pop()
            if not containers and position != opener:
                break
            if containers and containers[-1][1] is None:
                outer_shift = containers[-2][1] if len(containers) > 1 else 0
                own_indent = containers.pop()[0]
                containers.append((own_indent, (outer_shift or 0) + indent - own_indent))
            shift = (containers[-1][1] or 0) if containers else 0
            if shift and masked[position : line.end(1)].isspace():
                moved = _characters_in(line[1], shift)
                pieces += masked[copied:position].removesuffix("\r"), " " * moved
                pieces.append(" \n" if masked.endswith("\r", copied, position) else "\n")
                copied = position + 1 + moved
            if position in openers:
                containers.append((indent, None))
            position = line.end()
    return "".join([*pieces, masked[copied:]])


def _characters_in(indent: str, columns: int) -> int:
    """How many characters of an indent make up its first columns."""
    width = 0
    for count, character in enumerate(indent):
        if width >= columns:
            return count
        width += 4 - width % 4 if character == "\t" else 1
    return len(indent)
