"""Running heads, running feet and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from nutgraf_plugins.readers.text.lines import is_closed

_LINES_AT_EDGE = 3
_LONGEST = 120
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:page |p\. ?|第 ?)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:of|/) ?\d+)?(?: ?[页頁])?[-–—\]) ]*"
    r"|.*\[page \d+\]",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+")


def body_ranges(pages: Sequence[Sequence[str]]) -> Iterator[tuple[int, int]]:
    """For each page, given as its lines that are not blank, the range of those that are its own."""
    heads = Counter(key for page in pages for key in set(map(_pattern_of, page[:_LINES_AT_EDGE])))
    feet = Counter(key for page in pages for key in set(map(_pattern_of, page[-_LINES_AT_EDGE:])))
    often = max(2, min(len(pages) // 3, 4))
    for page in pages:
        first = _furniture(page[:_LINES_AT_EDGE], heads, often)
        yield first, len(page) - _furniture(page[first:][: -_LINES_AT_EDGE - 1 : -1], feet, often)


def _pattern_of(line: str) -> str:
    """The line with its numbers made alike, since they change from page to page."""
    return " ".join(_NUMBER.sub("0", line[: 2 * _LONGEST]).split())


def _furniture(lines: Sequence[str], seen: Counter[str], often: int) -> int:
    """How many of the lines, counted from the edge of the page, are running heads or numbers."""
    for count, line in enumerate(lines):
        key = _pattern_of(line)
        recurs = seen[key] >= often and not (is_closed(key) or key[:1].islower())
        if len(key) > _LONGEST or not (recurs or _PAGE_NUMBER.fullmatch(key)):
            return count
    return len(lines)
