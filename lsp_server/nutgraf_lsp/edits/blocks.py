"""Deletes a whole block, unless the markup around it needs it."""

import re

from nutgraf_lsp.edits import Edit, line_above, line_start, newline_of, written_line_above
from nutgraf_lsp.edits.syntax import Syntax

_REACH = 200
_REST_OF_LINE = re.compile(r"[ \t>]*(?:\r\n|\r|\n|\Z)")
_NEXT_WRITTEN_LINE = re.compile(r"(?:[ \t>]*(?:\r\n|\r|\n))*+([^\r\n]*)")
_NUMBERED = re.compile(r"[ \t>]*\d+[.)]")
_UNDERLINE = re.compile(r"[-=]{2,}\s*$")


def delete_block(
    source: str, syntax: Syntax, start: int, end: int, following: Edit | None
) -> Edit | None:
    """Take with a block its bullet or tags, its line and one blank line. None if it must stay.

    `following` is the next edit further down.
    """
    outer_start, outer_end = _with_wrapping(source, syntax, start, end)
    first, rest = line_start(source, outer_start), _REST_OF_LINE.match(source, outer_end)
    shares_line = source[first:outer_start].strip()
    if syntax.tagged and (shares_line or not rest):
        return Edit(outer_start, outer_end)
    if not rest:
        return Edit(start, end) if source[end].isspace() and not shares_line else None
    last = rest.end()
    at_once, line_below = _next_line(source, last, following)
    if shares_line or (not syntax.tagged and _is_needed(source, syntax, first, start, line_below)):
        return None

    above, line = line_above(source, first)
    if line.strip(" \t>"):
        # An underline would make a heading of the line above, and `2.` cannot begin a list.
        starts_list = _NUMBERED.match(line_below) and not (_NUMBERED.match(line) or line[0] == " ")
        apart = at_once and (starts_list or _UNDERLINE.match(line_below))
        return Edit(first, last, newline_of(source) if apart else "")
    gap = _REST_OF_LINE.match(source, last)
    if not line_below or (gap and ">" in line and ">" not in gap[0]):
        return Edit(above, last)
    return Edit(first, gap.end() if gap else last)


def _with_wrapping(source: str, syntax: Syntax, start: int, end: int) -> tuple[int, int]:
    opening = re.compile(rf"(?:{syntax.opening})\Z").search(source, max(start - _REACH, 0), start)
    before = opening[0] if opening else ""
    both = re.match(
        f"(?:{syntax.opening})\0{syntax.closing}", f"{before}\0{source[end : end + _REACH]}"
    )
    if not (before and both):
        return start, end
    span = start - len(before), end + both.end() - len(before) - 1
    return _with_wrapping(source, syntax, *span) if syntax.tagged else span


def _next_line(source: str, start: int, following: Edit | None) -> tuple[bool, str]:
    """Whether the next line with writing comes at once, and that line, after `following`."""
    found = _NEXT_WRITTEN_LINE.match(source, start)
    assert found
    if following and following.start <= found.start(1) and found.end() <= following.end:
        at_once, line = _next_line(source, following.end, None)
        return at_once and following.start <= start and not following.text, line
    return found.start(1) == start, found[1]


def _is_needed(source: str, syntax: Syntax, line: int, start: int, line_below: str) -> bool:
    """Whether the block is all that a container holds, or an item with more beneath it."""
    prefix = source[line:start]
    is_item = prefix.strip(" \t>") and not prefix.endswith(": ")
    new_quotation = line_below.startswith(">") and not prefix.startswith(">")
    if is_item and not new_quotation and syntax.depth(line_below) > syntax.depth(prefix):
        return True
    is_last = not line_below or syntax.depth(line_below) < syntax.depth(prefix)
    is_last = is_last or bool(re.match(syntax.container_end, line_below))
    return is_last and bool(re.match(syntax.container_start, written_line_above(source, line)[1]))
