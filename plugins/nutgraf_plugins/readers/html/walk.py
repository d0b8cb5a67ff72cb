"""From the tokens of HTML to blocks, and to the regions of the page that hold them."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from turbohtml import Token, TokenType

from nutgraf import InlineKind, files
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.css import Look, look_of, style_sheet
from nutgraf_plugins.readers.html import elements
from nutgraf_plugins.readers.html.elements import BLOCKS, Role
from nutgraf_plugins.readers.html.tokens import tokens_of
from nutgraf_plugins.readers.scripts import read_html_script, skip_note_link
from nutgraf_plugins.readers.text.lines import is_closed

_STOPS = tuple(".!?。！？")
# One within a comment or within these other elements is matched only to be passed over.
_STYLE_ELEMENT = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(noscript|script|template)\b[^<>]*+(?<!/)>.*?(?:</\1|\Z)"
    r"|style\b([^<>]*+)(?<!/)>(.*?)(?:</style|\Z))",
    re.IGNORECASE | re.DOTALL,
)
_SCRIPTS: dict[str, Look] = {"sup": "raised", "sub": "lowered"}


class Region(NamedTuple):
    """An element with a role: the range of the blocks in it, and its span in the source."""

    role: Role
    first: int
    end: int
    start: int
    stop: int


class _Open(NamedTuple):
    tag: str
    role: Role
    first_block: int
    start: int
    kind: InlineKind
    #: Whether its own text is set at size 0.
    is_sizeless: bool


class Walk:
    """Feeds a builder. For each block, `sizes` has its length, how much of that is outside links,
    and whether it ends as a sentence does.

    Blocks are counted from the first that this walk makes.
    """

    def __init__(self, builder: Builder, words: Callable[[int, int], None] | None = None) -> None:
        self.builder = builder
        self.regions: list[Region] = []
        self.sizes: list[tuple[int, int, bool]] = []
        self._words = words or builder.text
        self._sheet = style_sheet("")
        self._stack: list[_Open] = []
        self._open_tags: defaultdict[str, int] = defaultdict(int)
        self._tables_have_headers: list[bool] = []
        self._skipping = self._links = 0
        self._size = self._unlinked = 0
        self._first_words = self._last_words = ""
        #: The blocks that say "Read next" or the like.
        self._teaser_labels: set[int] = set()
        #: How deep the stack was after the last end tag, if no start tag has come since.
        self._depth_after_sibling = -1

    def read(self, text: str, start: int, end: int, linked_css: str = "") -> None:
        styles = _STYLE_ELEMENT.findall(text, start, end)
        own_css = "".join(css for _, attributes, css in styles if "print" not in attributes)
        self._sheet = style_sheet(linked_css + own_css)
        read_to = 0
        for token, first, last in tokens_of(text, start, end):
            kind = token.type
            if first < read_to:
                continue
            if kind is TokenType.START_TAG:
                read_to = self._start_tag(token, first, last, end)
            elif kind is TokenType.END_TAG:
                self._end_tag(token.tag or "", last)
            elif self._skipping or (self._stack and self._stack[-1].is_sizeless):
                pass
            elif kind is TokenType.TEXT:
                data = token.data or ""
                self._words(first, min(first + len(data), last))
                self._count(data)
            elif kind is TokenType.CHARACTER_REFERENCE:
                self.builder.replace(first, last, token.data or "")
                self._count(token.data or "")
        while self._stack:
            self._pop(end, is_implied=True)
        self._end_block()

    def _look(self, tag: str, attributes: dict[str, str]) -> Look:
        own = look_of(attributes["style"]) if "style" in attributes else ""
        if own == "gone" or not (attributes and self._sheet.rules):
            return own
        look = look_of(self._sheet.style_of(tag, attributes))
        # A sheet may hide the whole article until a script has run.
        return "invisible" if look == "gone" else look

    def _count(self, text: str) -> None:
        if words := text.strip():
            self._first_words = self._first_words or words
            self._last_words = words
            self._size += len(words)
            self._unlinked += 0 if self._links else len(words)

    def _start_tag(self, token: Token, start: int, end: int, limit: int) -> int:
        """Returns where to go on: after the tag, or after a superscript that was read whole."""
        tag, builder = token.tag or "", self.builder
        if tag in elements.IMPLIED_ENDS:
            self._imply_ends(tag, start)
        is_empty = tag in elements.VOID or token.self_closing
        if self._skipping:
            if not is_empty:
                self._push(tag, {}, "never", "", start, end)
            return end
        attributes = dict(token.attrs or ())
        if tag in BLOCKS or (tag == "br" and is_closed(self._last_words)):
            self._end_block()
        elif tag == "br":
            builder.replace(start, end, "\n")
            self._last_words = "."  # a second one ends the block
        elif tag == "img" and builder.has_text:
            self._picture(start, end, attributes)
        if is_empty:
            return end
        if tag == "a" and builder.has_text and (after := skip_note_link(builder, start, limit)):
            return after
        look = self._look(tag, attributes)
        role = elements.role_of(tag, attributes, look, builder.has_text)
        height = _SCRIPTS.get(tag, look)
        is_script = height in ("raised", "lowered") and role != "never" and tag not in BLOCKS
        if is_script and (after := read_html_script(builder, start, limit, height == "raised")):
            return after
        self._push(tag, attributes, role, look, start, end)
        return end

    def _push(
        self, tag: str, attributes: dict[str, str], role: Role, look: Look, start: int, end: int
    ) -> None:
        stack, builder = self._stack, self.builder
        kind: InlineKind = "markup"
        if role == "never" or role == "code":
            self._skipping += 1
        elif tag not in BLOCKS:
            kind = elements.inline_kind(tag, attributes)
            self._links += kind == "link"
            builder.open(start)
            if self._open_tags["math"]:
                self._math_part(tag, start, end)
        elif tag in elements.KINDS:
            builder.enter(*elements.KINDS[tag])
        elif role == "table":
            self._tables_have_headers.append(False)
        elif tag == "th" and self._tables_have_headers:
            self._tables_have_headers[-1] = True
        # Layouts set size 0 to close gaps, and restore it inside, perhaps by a rule unknown to us.
        is_sizeless = look == "sizeless"
        if stack and stack[-1].is_sizeless and look != "sized":
            is_sizeless = is_sizeless or not (tag in BLOCKS or "class" in attributes)
        stack.append(_Open(tag, role, len(self.sizes), start, kind, is_sizeless))
        files.check_nesting(len(stack))
        self._open_tags[tag] += 1
        self._depth_after_sibling = -1

    def _imply_ends(self, tag: str, start: int) -> None:
        if self._open_tags["caption"] and tag in elements.AFTER_CAPTION:
            self._end_tag("caption", start)
        while self._stack and self._stack[-1].tag in elements.IMPLIED_ENDS[tag]:
            self._pop(start, is_implied=True)

    def _picture(self, start: int, end: int, attributes: dict[str, str]) -> None:
        if emoji := elements.emoji_in_picture(attributes):
            self.builder.replace(start, end, emoji)
        elif formula := elements.formula_in_picture(attributes):
            self.builder.open(start)
            self.builder.replace(start, end, formula)
            self.builder.close(end, "math")

    def _math_part(self, tag: str, start: int, end: int) -> None:
        """MathML sets its parts side by side, where 10 to the 6th would read as 106."""
        parent = self._stack[-1].tag
        is_later_part = self._depth_after_sibling == len(self._stack)
        opening = elements.MATH_SIGNS.get(parent, "") if is_later_part else ""
        if self._is_bracketed(tag):
            opening += "√(" if tag == "msqrt" else "("
        if opening:
            self.builder.replace(start, end, opening)

    def _is_bracketed(self, tag: str) -> bool:
        return tag == "msqrt" or (tag == "mrow" and self._stack[-1].tag in elements.MATH_SIGNS)

    def _end_tag(self, tag: str, end: int) -> None:
        if self._open_tags[tag]:
            while self._stack[-1].tag != tag:
                self._pop(end, is_implied=True)
            self._pop(end)
        elif tag in BLOCKS and not self._skipping:
            self._end_block()

    def _pop(self, end: int, is_implied: bool = False) -> None:
        element, builder = self._stack.pop(), self.builder
        tag, role = element.tag, element.role
        self._open_tags[tag] -= 1
        self._depth_after_sibling = len(self._stack)
        if role == "never" or role == "code":
            self._skipping -= 1
            builder.omit(builder.end if is_implied else end)
            if role == "code":
                self._add_region(element, role, end)
        elif tag in BLOCKS:
            self._end_block()
            if tag in elements.KINDS:
                builder.leave()
            if role == "table" and self._tables_have_headers.pop():
                role = "data_table"
            if (
                element.first_block in self._teaser_labels
                and len(self.sizes) > element.first_block + 1
            ):
                self._teaser_labels.remove(element.first_block)
                role = role or "teaser"
            if role and (role != "headline" or element.first_block < len(self.sizes)):
                self._add_region(element, role, end)
        else:
            self._links -= element.kind == "link"
            if self._open_tags["math"] and not is_implied and self._is_bracketed(tag):
                builder.replace(end - 1, end, ")")
            builder.close(builder.end if is_implied else end, element.kind)

    def _add_region(self, element: _Open, role: Role, end: int) -> None:
        blocks = element.first_block, len(self.sizes)
        self.regions.append(Region(role, *blocks, element.start, end))

    def _end_block(self) -> None:
        if self.builder.has_text:
            number, end = len(self.sizes), self.builder.end
            self.sizes.append((self._size, self._unlinked, self._last_words.endswith(_STOPS)))
            if elements.is_notice(self._first_words):
                self.regions.append(Region("notice", number, number + 1, end, end))
            elif self._size == len(self._first_words) and elements.is_teaser(self._first_words):
                self._teaser_labels.add(number)
        self.builder.end_block()
        self._size = self._unlinked = 0
        self._first_words = ""
