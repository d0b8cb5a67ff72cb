"""A new paragraph above some prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

import nutgraf
from nutgraf import Block, Corpus, Document, NutgrafError, Summary, front_matter, inserted
from nutgraf.cli import printable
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
from nutgraf_lsp.edits.escapes import CODE, MATH
from nutgraf_lsp.edits.syntax import Syntax

_TRIES = 6
_TRIAL_LABEL = "Trial"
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
    pieces, typed = [], []
    for statement in summary.statements:
        sentence = statement.sentences[0]
        if statement.text != sentence.text:  # a rewriter's words, which are only ever text
            pieces += [_plain(statement.text), _separator(statement.text)]
            continue
        position, stop = corpus.prose_starts[sentence.index], corpus.prose_ends[sentence.index]
        for start, end, inline in literals:
            if position <= start < end <= stop:
                code = prose.text[start:end]
                pieces += [prose.text[position:start], MATH if inline.kind == "math" else CODE]
                typed.append(
                    document.source[inline.start : inline.text_start]
                    + (syntax.escape(code) if syntax.grammar.tagged else code)
                    + document.source[inline.text_end : inline.end]
                )
                position = end
        pieces += [prose.text[position:stop], _separator(sentence.text)]
    # The summary may open with a TL;DR of the author's own.
    text = syntax.escape("".join(pieces[:-1]).removeprefix(f"{inserted.SUMMARY_LABEL} "))
    originals = iter(typed)
    return " ".join(re.sub(f"[{CODE}{MATH}]", lambda _: next(originals), text).split())


def _plain(text: str) -> str:
    return printable(" ".join(re.sub(f"[{CODE}{MATH}]", "", text).split()))


def _separator(sentence: str) -> str:
    """All is on one line, so a semicolon stands where a summary's text would break the line."""
    separator = nutgraf.separator_after(sentence)
    return separator.replace("\n", " " if sentence.endswith((":", ";")) else "; ")


def insert_paragraph(
    document: Document, span: tuple[int, int], label: str, text: str, syntax: Syntax, read: Reader
) -> list[Edit]:
    """Replace our paragraph for this span. The first goes above the span, or under its heading."""
    newline = newline_of(document.source)

    def paragraph(label: str, seal: str) -> str:
        return syntax.paragraph.format(label=label, text=text, seal=seal).replace("\n", newline)

    for start, end, before, after in islice(_slots(document, span, label, syntax), _TRIES):
        # The reader passes over a line of ours, so the place is tried with one that is not.
        trial = Edit(start, end, before + paragraph(_TRIAL_LABEL, "trial") + after)
        if _stands_alone(document, read(applied(document.source, [trial])), trial):
            return [Edit(start, end, before + paragraph(label, inserted.seal(text)) + after)]
    raise NutgrafError("there is no safe place for a new paragraph here, so nothing was changed")


def _slots(
    document: Document, span: tuple[int, int], label: str, syntax: Syntax
) -> Iterator[tuple[int, int, str, str]]:
    """Spans that the paragraph might replace, with the white space to put before and after it."""
    source, newline = document.source, newline_of(document.source)
    matter = front_matter.find(source)
    body_start = matter.end if matter else 0
    # The front matter's title may be a block, but nothing can go near it.
    blocks = [block for block in document.blocks if block.start >= body_start]
    first = next((number for number, block in enumerate(blocks) if block.end > span[0]), None)
    if first is None:
        return
    under_heading = blocks[first].is_heading and first + 1 < len(blocks)
    number = first + under_heading
    while number and _continues(blocks[number - 1], blocks[number]):
        number -= 1

    # Ours may be anywhere up to the next heading, since the author may have written above it.
    highest = first if under_heading else number - 1
    top = blocks[highest].end if highest >= 0 else 0
    next_heading = next((b.start for b in blocks[number:] if b.is_heading), len(source))
    bottom = max(min(next_heading, span[1]), blocks[number].start)
    opening = syntax.paragraph.partition("{text}")[0].format(label=label).rstrip()
    for line in inserted.find(document):
        is_above_all = first == 0 and line.end <= blocks[0].start
        if (is_above_all or top <= line.start < bottom) and source.startswith(opening, line.start):
            yield line.start, line.end, "", ""

    for place in _places(source, blocks[: number + 1], body_start, under_heading, syntax):
        start = line_start(source, place)
        if syntax.grammar.tagged:
            indent = source[start:place]
            yield place, place, "", "" if indent.strip() else newline + indent
        else:
            lead = newline if line_above(source, start)[1].strip() else ""
            indent = "".join(takewhile(" \t\u3000".__contains__, source[place : place + 40]))
            yield place, place, lead + indent, newline * 2


def _places(
    source: str, blocks: Sequence[Block], body_start: int, under_heading: bool, syntax: Syntax
) -> Iterator[int]:
    """Where a paragraph might go above the last of these blocks, the best first."""
    for index in reversed(range(len(blocks))):
        block, floor = blocks[index], blocks[index - 1].end if index else body_start
        if syntax.grammar.tagged:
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


def _stands_alone(before: Document, after: Document, edit: Edit) -> bool:
    """Whether the edit made one new paragraph, and left all other prose as it was."""
    new = [b for b in after.blocks if edit.start <= b.start < edit.start + len(edit.text)]
    if len(new) != 1 or new[0].kind == "list_item" or new[0].end > edit.start + len(edit.text):
        return False
    number = after.blocks.index(new[0])
    old_text, new_prose = nutgraf.Prose([before]).text, nutgraf.Prose([after])
    start, end = new_prose.block_starts[number : number + 2]
    others = new_prose.text[:start] + new_prose.text[end:]
    return new_prose.text.startswith(_TRIAL_LABEL, start) and squeezed(others) == squeezed(old_text)
