"""From the tokens of HTML to blocks, and to the regions of the page that hold them."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import turbohtml
from turbohtml import Token, TokenType

from nutgraf import files
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.html import elements
from nutgraf_plugins.readers.html.elements import BLOCKS, Role
from nutgraf_plugins.readers.text.lines import is_closed

_CITATION_MARK = re.compile(
    r"<sup[^<>]*+>\s*+(?:<a [^<>]*href=[\"']?#|(?:<\w[^<>]*+>)*+\[)", re.IGNORECASE
)


class Region(NamedTuple):
    """An element with a role, and the range of the blocks in it."""

    role: Role
    first: int
    end: int


class _Open(NamedTuple):
    tag: str
    role: Role
    first_block: int


class Walk:
    """Feeds a builder. `sizes` has each block's length, and how much of that is outside links."""

    def __init__(self, builder: Builder, words: Callable[[int, int], None] | None = None) -> None:
        self._words = words or builder.text
        self.builder = builder
        self.regions: list[Region] = []
        self.sizes: list[tuple[int, int]] = []
        self._stack: list[_Open] = []
        self._open_tags: Counter[str] = Counter()
        self._tables_have_headers: list[bool] = []
        self._skipping = 0
        self._size = self._unlinked = 0
        self._last_words = ""

    def read(self, text: str, start: int, end: int) -> None:
        # On a single line, a token's column is its offset.
        line = text[start:end].replace("\r", " ").replace("\n", " ")
        tokens = turbohtml.tokenize(line, resolve_references=False)
        token = next(tokens, None)
        while token:
            following = next(tokens, None)
            stop = start + following.col if following else end
            kind = token.type
            if kind is TokenType.START_TAG:
                self._start_tag(token, start + token.col, stop)
            elif kind is TokenType.END_TAG:
                self._end_tag(token.tag or "", stop)
            elif self._skipping:
                pass
            elif kind is TokenType.TEXT:
                self._text(token.data or "", start + token.col, stop)
            elif kind is TokenType.CHARACTER_REFERENCE:
                self.builder.replace(start + token.col, stop, token.data or "")
                self._count(token.data or "")
            token = following
        while self._stack:
            self._pop(self.builder.end)
        self._end_block()

    def _text(self, text: str, start: int, end: int) -> None:
        self._words(start, min(start + len(text), end))
        self._count(text)

    def _count(self, text: str) -> None:
        if words := text.strip():
            self._last_words = words
            self._size += len(words)
            self._unlinked += 0 if self._open_tags["a"] else len(words)

    def _start_tag(self, token: Token, start: int, end: int) -> None:
        tag, stack, builder = token.tag or "", self._stack, self.builder
        if ended := elements.IMPLIED_ENDS.get(tag):
            while stack and stack[-1].tag in ended:
                self._pop(builder.end)
        if not self._skipping:
            if tag in BLOCKS or (tag == "br" and is_closed(self._last_words)):
                self._end_block()
            elif tag == "br":
                builder.replace(start, end, "\n")
                self._last_words = "."  # a second one ends the block
        if tag in elements.VOID or token.self_closing:
            return
        role: Role = "never"
        if not self._skipping:
            role = elements.role_of(tag, dict(token.attrs or ()))
            if tag == "sup" and _CITATION_MARK.match(builder.source, start, start + 500):
                role = "never"
        stack.append(_Open(tag, role, len(builder.blocks)))
        files.check_nesting(len(stack))
        self._open_tags[tag] += 1
        if role == "never":
            self._skipping += 1
        elif tag not in BLOCKS:
            builder.open(start)
        elif tag in elements.KINDS:
            builder.enter(*elements.KINDS[tag])
        elif role == "table":
            self._tables_have_headers.append(False)
        elif tag == "th" and self._tables_have_headers:
            self._tables_have_headers[-1] = True

    def _end_tag(self, tag: str, end: int) -> None:
        if self._open_tags[tag]:
            while self._stack[-1].tag != tag:
                self._pop(self.builder.end)
            self._pop(end)
        elif tag in BLOCKS and not self._skipping:
            self._end_block()

    def _pop(self, end: int) -> None:
        tag, role, first_block = self._stack.pop()
        self._open_tags[tag] -= 1
        if role == "never":
            self._skipping -= 1
            self.builder.omit(end)
        elif tag in BLOCKS:
            self._end_block()
            if tag in elements.KINDS:
                self.builder.leave()
            if role == "table" and self._tables_have_headers.pop():
                role = "data_table"
            if role and first_block < len(self.builder.blocks):
                self.regions.append(Region(role, first_block, len(self.builder.blocks)))
        else:
            self.builder.close(end, elements.INLINE_KINDS.get(tag, "markup"))

    def _end_block(self) -> None:
        if self.builder.has_text:
            self.sizes.append((self._size, self._unlinked))
        self.builder.end_block()
        self._size = self._unlinked = 0
