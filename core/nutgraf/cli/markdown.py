"""A result as Markdown: a list whose items link to their file and line."""

import os
import re
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import quote

from nutgraf.cli.output import printable

_LINE_END = re.compile(r"\r\n?|\n")
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#{}]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


class Subheading(NamedTuple):
    title: str


#: A text, with the number of its document and its start there.
Quote = tuple[str, int, int]


def markdown_section(
    title: str,
    names: Sequence[str],
    sources: Sequence[str | None],
    items: Sequence[Quote | Subheading | str],
) -> list[str]:
    """The source of a file that has no lines, such as a PDF, is None."""
    line_starts = [[end.end() for end in _LINE_END.finditer(source or "")] for source in sources]
    lines = [f"## {_escaped(title)}", ""]
    for item in items:
        if isinstance(item, Subheading):
            lines += [""] if lines[-1] else []
            lines += f"### {_escaped(item.title)}", ""
        elif isinstance(item, str):
            lines.append(f"- {_escaped(item)}")
        else:
            text, document, start = item
            line = bisect_right(line_starts[document], start) + 1 if sources[document] else None
            lines.append(f"- {_escaped(text)} ({_link(names[document], line)})")
    return [*lines, ""]


def _link(name: str, line: int | None) -> str:
    if name == "-":
        return f"line {line}" if line else "standard input"
    path = PurePath(name).as_posix()
    address = quote(os.fsencode(path))
    if line is None:
        return f"[{_escaped(path)}]({address})"
    return f"[{_escaped(path)}:{line}]({address}#L{line})"


def _escaped(text: str) -> str:
    """The user's text stays text: no link, tag, emphasis or list starts in it."""
    escaped = _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)
