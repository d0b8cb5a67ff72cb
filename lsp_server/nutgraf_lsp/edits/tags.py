"""Keywords as `tags` in Markdown's front matter."""

from collections.abc import Sequence
from itertools import takewhile

from nutgraf import NutgrafError, front_matter
from nutgraf_lsp.edits import Edit


def merge_tags(source: str, keywords: Sequence[str]) -> list[Edit]:
    try:
        changed = front_matter.with_keywords(source, keywords)
    except NutgrafError as error:
        raise NutgrafError(f"{error}, so no tags were changed") from error
    if changed == source:
        raise NutgrafError("the tags already hold these keywords")
    return [_difference(source, changed)]


def _difference(old: str, new: str) -> Edit:
    """One edit of whole lines, so that the cursor and the marks elsewhere stay put."""
    old_lines, new_lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    first = _same_at_start(old_lines, new_lines)
    same_end = _same_at_start(old_lines[first:][::-1], new_lines[first:][::-1])
    start = sum(map(len, old_lines[:first]))
    kept = sum(map(len, old_lines[len(old_lines) - same_end :]))
    return Edit(start, len(old) - kept, new[start : len(new) - kept])


def _same_at_start(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))
