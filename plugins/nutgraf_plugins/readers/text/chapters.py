"""The lines that open a book's chapters, which plain text marks in no other way."""

import re

from nutgraf import Block

_NUMBER = (
    r"(?:\d{1,3}|[IVXLC]{1,8}|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|[a-z]{3,5}teen|(?:twen|thir|for|fif)ty(?:-[a-z]{3,5})?|(?:the )?(?:first|second|third)))\b"
)
_SMALL_WORD = r"(?:a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|with|etc\.)\s"
# "Chapter 2. The Carpet-Bag." is one, and "Chapter 2 describes the bag." is not.
_CHAPTER = re.compile(
    rf"(?:(?P<part>BOOK|Book|PART|Part|VOLUME|Volume)|CHAPTER|Chapter) {_NUMBER}"
    rf"[.:—–\s-]*+(?:[^\sa-z]\S*+\s*+(?:{_SMALL_WORD})*+)*+"
    rf"|CHAPTER {_NUMBER}[.:][\s\S]*"
    r"|第[\d一二三四五六七八九十百千零〇两]{1,8}(?:(?P<volume>[卷部篇])|[章回])(?:[\s：:、][^。；\n]{1,40})?"
)
_LONGEST_LINE = 160


def with_chapters(text: str, blocks: list[Block]) -> list[Block]:
    """The blocks, with each paragraph that is only such a line made a heading."""
    return [
        block._replace(kind="heading", level=1 if line.lastgroup else 2)
        if text[block.start : block.start + 1] in "BCPV第" and (line := _chapter_line(text, block))
        else block
        for block in blocks
    ]


def _chapter_line(text: str, block: Block) -> re.Match[str] | None:
    is_short = block.kind == "paragraph" and block.end - block.start <= _LONGEST_LINE
    return _CHAPTER.fullmatch(text, block.start, block.end) if is_short else None
