"""What is known so far of a piece of LaTeX that is being read."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Literal

from nutgraf import BlockKind, Document, InlineKind
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.extras import plain_text
from nutgraf_plugins.readers.latex.conditionals import Conditionals
from nutgraf_plugins.readers.latex.glossary import Entry, entries
from nutgraf_plugins.readers.latex.groups import Groups
from nutgraf_plugins.readers.latex.labels import label_numbers
from nutgraf_plugins.readers.latex.macros import Macro
from nutgraf_plugins.readers.text.lines import with_line_feeds

#: In characters. The arguments of a longer call are read where they stand.
SHORT_CALL = 80

_PROSE = re.compile(r"[^\W\d],?\s++[^\W\d][\w'-]*+,?\s++[^\W\d]|[a-z][.!?]\}|[，。]")


class Reading:
    """Of a file, or of a piece of one, such as a macro's body or a table's cell.

    Methods that read something return the position at which to go on.
    """

    def __init__(
        self, source: str, scan: Callable[["Reading"], Document], file: "Reading | None" = None
    ) -> None:
        self.text = with_line_feeds(source)
        self.builder = Builder(source)
        self.groups = Groups(self.text)
        self.conditionals = Conditionals(self.text)
        #: The reading of the whole file. A piece starts no further pieces, so none can recur.
        self.file = file or self
        self.is_piece = file is not None
        self.macros: dict[str, Macro] = file.macros if file else {}
        #: By the end of a group, where reading goes on if arguments after it are not shown.
        self.skips: dict[int, int] = {}
        #: The ends of environments that were searched for in vain.
        self.never_closed: set[str] = set()
        self._scan = scan
        #: By the end of each open group, what closes there.
        self._closing: dict[int, InlineKind | Literal["block"]] = {}

    @cached_property
    def labels(self) -> dict[str, tuple[str, str]]:
        return label_numbers(self.text)

    @cached_property
    def glossary(self) -> dict[str, Entry]:
        return entries(self.text)

    def read_piece(self, source: str) -> Document:
        """Other text, read with this file's macros and labels."""
        return self._scan(Reading(source, self._scan, self.file))

    def words_of(self, source: str) -> str:
        return plain_text(self.read_piece(source))

    def contents(self, groups: list[tuple[int, int]]) -> list[str]:
        """Each group as typed, without its braces."""
        return [self.text[start + 1 : end - 1] for start, end in groups]

    def is_prose(self, start: int, end: int) -> bool:
        return bool(_PROSE.search(self.text, start, min(end, start + 200)))

    def open_group(self, start: int, brace: int, kind: InlineKind) -> int:
        """`start` is that of the command whose argument the group is, or else the brace."""
        if end := self.groups.ends.get(brace):
            self.builder.open(start)
            self._closing[end] = kind
            # Two arguments of an unknown command must not run together, as 20 and 80 would.
            follows_group = start == brace and self.text[brace - 1 : brace] == "}"
            if follows_group and self.builder.last_character.strip("(["):
                self.builder.replace(brace, brace + 1, " ")
        return brace + 1

    def open_heading(self, style: tuple[BlockKind, int], group: tuple[int, int]) -> int:
        self.builder.start_block(*style)
        self._closing[group[1]] = "block"
        return group[0] + 1

    def close_group(self, end: int) -> int:
        if end not in self._closing:
            return end
        kind, resume = self._closing.pop(end), self.skips.pop(end, end)
        if kind == "block":
            self.builder.next_block()
        else:
            self.builder.close(resume, kind)
        return resume
