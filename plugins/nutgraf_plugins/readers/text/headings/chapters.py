"""The lines that open a book's chapters, and the list of contents that repeats them."""

import re
from collections.abc import Sequence
from itertools import groupby

from nutgraf import Block
from nutgraf.patterns import compile_on_first_use

_NUMBER = (
    r"(?:\d{1,3}|[IVXLC]{1,8}|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|[a-z]{3,5}teen|(?:twen|thir|for|fif)ty(?:-[a-z]{3,5})?|(?:the )?(?:first|second|third)))\b"
)
_SMALL_WORD = r"(?:a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|with|etc\.)\s"
# "Chapter 2. The Carpet-Bag." is one, and "Chapter 2 describes the bag." is not.
_CHAPTER = compile_on_first_use(
    rf"(?:(?P<part>BOOK|Book|PART|Part|VOLUME|Volume)|CHAPTER|Chapter) {_NUMBER}"
    rf"[.:—–\s-]*+(?:[^\sa-z]\S*+\s*+(?:{_SMALL_WORD})*+)*+"
    rf"|CHAPTER {_NUMBER}[.:][\s\S]*"
    r"|第[\d一二三四五六七八九十百千零〇两]{1,8}"
    r"(?:(?P<volume>部分|[卷部篇编編])|[章回]|(?P<section>[节節]))(?:[\s：:、][^。；\n]{1,40})?"
)
_STYLES = {"part": "part", "volume": "part", "section": "section", None: "chapter"}
_NOT_LETTERS = re.compile(r"[\W_]+")
LONGEST_LINE = 160
_FEWEST_ENTRIES = 3


def chapter_style(line: str) -> str:
    """`part`, `chapter` or `section` for a line that opens one, and otherwise nothing."""
    found = _CHAPTER.fullmatch(line)
    return _STYLES[found.lastgroup] if found else ""


def without_contents(text: str, blocks: Sequence[Block]) -> list[Block]:
    """Leaves out each run of lines that come again as headings."""
    last_headings = {_key(text, block): n for n, block in enumerate(blocks) if block.is_heading}
    last_headings.pop("", None)
    longest = 2 * max(map(len, last_headings), default=0) + 10
    repeated = {
        index
        for index, block in enumerate(blocks)
        if block.end - block.start <= longest and last_headings.get(_key(text, block), 0) > index
    }
    kept: list[Block] = []
    for is_repeated, run in groupby(range(len(blocks)), repeated.__contains__):
        entries = [blocks[index] for index in run]
        if not is_repeated or len(entries) < _FEWEST_ENTRIES:
            kept += entries
    return kept


def _key(text: str, block: Block) -> str:
    """Without the number that an entry loses as a list item."""
    return _NOT_LETTERS.sub("", text[block.start : block.end]).casefold().lstrip("0123456789")
