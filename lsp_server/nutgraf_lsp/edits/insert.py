"""A new paragraph above some prose."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

import nutgraf
from nutgraf import Block, Corpus, Document, NutgrafError, Summary
from nutgraf_lsp.edits import (
    Edit,
    Reader,
    applied,
    line_above,
    line_start,
    newline_of,
    squeezed,
    written_line_above,
)
from nutgraf_lsp.edits.syntax import Syntax

_TRIES = 6
_PARAGRAPH_START = re.compile(r"(?:\r\n|\r(?!\n)|\n)(?:[ \t]*(?:\r\n|\r(?!\n)|\n))+(?=\S)")
_BLOCK_TAG = re.compile(r"<(?:p|h[1-6]|[uod]l|blockquote|section)\b", re.IGNORECASE)


def quote(corpus: Corpus, summary: Summary, syntax: Syntax) -> str:
    """A summary as one line of source: escaped, but with its code and formulas as typed."""
    document, prose = corpus.documents[0], corpus.prose
    literals = sorted(
        (start, end, inline)
        for kind, (starts, ends) in prose.literals.items()
        for start, end, inline in zip(
            starts.tolist(),
            ends.tolist(),
            sorted(each for each in document.inlines if each.kind == kind),
            strict=True,
        )
    )
    pieces = []
    for sentence in summary.sentences:
        position, stop = corpus.prose_starts[sentence.index], corpus.prose_ends[sentence.index]
        for start, end, inline in literals:
            if position <= start < end <= stop:
                code = prose.text[start:end]
                pieces += [
                    syntax.escape(prose.text[position:start]),
                    document.source[inline.start : inline.text_start],
                    syntax.escape(code) if syntax.tagged else code,
                    document.source[inline.text_end : inline.end],
                ]
                position = end
        pieces.append(syntax.escape(prose.text[position:stop]))
        if sentence is not summary.sentences[-1]:
            pieces.append(_separator(sentence.text))
    return " ".join("".join(pieces).split())


def _separator(sentence: str) -> str:
    """A list item with no full stop must not run into what follows."""
    ending = sentence.rstrip("\"')]”’」』）")[-1:]
    return "" if ending in "。！？；：" else " " if ending in ".!?…:;" else "; "


def insert_paragraph(
    document: Document, span: tuple[int, int], label: str, text: str, syntax: Syntax, read: Reader
) -> list[Edit]:
    """Put a paragraph above the span, or under its heading if it begins with one."""
    source, newline = document.source, newline_of(document.source)
    paragraph = syntax.paragraph.format(label=label, text=text)
    for place in islice(_places(document, span, syntax), _TRIES):
        start = line_start(source, place)
        if syntax.tagged:
            indent = source[start:place]
            edit = Edit(place, place, paragraph + ("" if indent.strip() else newline + indent))
        else:
            lead = newline if line_above(source, start)[1].strip() else ""
            indent = "".join(takewhile(" \t\u3000".__contains__, source[place : place + 40]))
            edit = Edit(place, place, lead + indent + paragraph + newline * 2)
        if _stands_alone(document, read(applied(source, [edit])), edit, label):
            return [edit]
    raise NutgrafError("there is no safe place for a new paragraph here, so nothing was changed")


def _places(document: Document, span: tuple[int, int], syntax: Syntax) -> Iterator[int]:
    """Where the paragraph might go, the best first."""
    source, blocks = document.source, document.blocks
    number = next(number for number, block in enumerate(blocks) if block.end > span[0])
    under_heading = blocks[number].is_heading and number + 1 < len(blocks)
    number += under_heading
    while number and _continues(blocks[number - 1], blocks[number]):
        number -= 1
    for index in range(number, -1, -1):
        block, floor = blocks[index], blocks[index - 1].end if index else 0
        if syntax.tagged:
            found = [tag.start() for tag in _BLOCK_TAG.finditer(source, floor, block.start)]
            yield from reversed(found[-2:] or [block.start])
            continue
        found = [gap.end() for gap in _PARAGRAPH_START.finditer(source, floor, block.start + 1)]
        outside = [
            place
            for place in found
            if not re.match(syntax.container_start, written_line_above(source, place)[1])
        ]
        yield from outside[:2] if under_heading else reversed(outside[-2:])
        own_line = line_start(source, block.start)
        above, line = written_line_above(source, own_line)
        if own_line >= floor and own_line not in outside:
            yield from [above, own_line][:: 1 if re.match(syntax.container_start, line) else -1]


def _continues(above: Block, block: Block) -> bool:
    return above.kind == block.kind and block.kind in ("list_item", "quotation")


def _stands_alone(before: Document, after: Document, edit: Edit, label: str) -> bool:
    """Whether the edit made one new paragraph, and left all other prose as it was."""
    new = [b for b in after.blocks if edit.start <= b.start < edit.start + len(edit.text)]
    if len(new) != 1 or new[0].kind == "list_item" or new[0].end > edit.start + len(edit.text):
        return False
    number = after.blocks.index(new[0])
    old_text, new_prose = nutgraf.Prose([before]).text, nutgraf.Prose([after])
    start, end = new_prose.block_starts[number : number + 2]
    others = new_prose.text[:start] + new_prose.text[end:]
    return new_prose.text.startswith(label, start) and squeezed(others) == squeezed(old_text)
