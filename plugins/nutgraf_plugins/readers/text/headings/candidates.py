"""The lines that have the shape of a heading, and what sets each of them off."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from nutgraf import Block
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.text.headings.chapters import LONGEST_LINE, chapter_style
from nutgraf_plugins.readers.text.lines import LONGEST_LABEL, is_label, is_wide, may_be_label
from nutgraf_plugins.readers.text.numbering import Number, heading_number_at

#: A `spaced` line has more blank lines above it than paragraphs have, and one `above spaced` has
#: such a line right below it too. A `plain` one has only a blank line above, or a list below.
Look = Literal["above spaced", "spaced", "outdented", "capitals", "plain", ""]

#: In bytes, so that a Chinese character counts as three letters.
_LONGEST = 90
_SHORTEST_SECTION = 40
_NO_HEADING = compile_on_first_use(
    r"[.,;:!…，。；：、！—–-][\"'”’」』)）]*$|^[\"“「].*[\"”」]$|^(?:[-–—─(（\[*•!<:]|\d++:\d)"
    r"|[;；。©@]| = |://|\S {4}|\b(?:and|or|the|of|to)$"
    r"|^(?i:by\b|copyright\b.*\d|(?:photo|image|source)s?(?::| by| copyright| credit)"
    r"|(?:the end|(?:table of )?contents)$)|^目\s*[录錄次]$"
)
#: From the line feed before it, a line that has no number and is not in capitals.
OPENS_WITH_WORD = compile_on_first_use(
    r"\n(?!Article|Section|Clause|Rule)[\"“A-Z][A-Za-z]?[a-z ]{2}"
)
_STOPS = ".。\"”'’"
_LETTER = re.compile(r"[^\W\d_]")
_SAMPLED_BLOCKS = 500
#: What is left of code or of a mail's header, which is no blank line.
_MASKED = " " * 9


@dataclass(eq=False)
class Candidate:
    """The first line of a block. `start:end` takes in its number, and `words` do not."""

    block: int
    start: int
    end: int
    words: str
    number: Number | None
    look: Look
    #: How it is numbered, once it is known to be a numbered heading or to open a chapter.
    style: str = ""

    @property
    def width(self) -> int:
        return _width(self.words)

    @property
    def is_label(self) -> bool:
        return is_label(self.words, self._longest_label)

    @property
    def may_be_label(self) -> bool:
        return may_be_label(self.words, self._longest_label)

    @property
    def _longest_label(self) -> int:
        """Decisions and steps are seldom numbered as deep as 3.2.1, so a label may be longer."""
        is_deep = self.number and len(self.number.value) > 2
        return 2 * LONGEST_LABEL if is_deep else LONGEST_LABEL


class Page:
    """A text and its blocks, as they are laid out. The methods take a block's index."""

    def __init__(self, text: str, blocks: Sequence[Block]) -> None:
        self.text, self.blocks = text, blocks

    def candidates(self) -> list[Candidate]:
        text = self.text
        # Most blocks are one line of sentences, which is soon seen.
        lines = [
            self._candidate(index)
            for index, (_, start, end, _, _) in enumerate(self.blocks)
            if text.find("\n", start, end) >= 0
            or (
                end - start <= LONGEST_LINE
                and (
                    text[end - 1] not in _STOPS or text[end - 2].isupper() or text[start] in "BCPV"
                )
            )
        ]
        return [line for line in lines if line]

    def number_of(self, index: int) -> Number | None:
        return heading_number_at(self.text, self._first_mark(index), self.blocks[index].end)

    def outweighs(self, line: Candidate, end: int) -> bool:
        """Whether there is clearly more text under a line, up to the block `end`, than in it."""
        enough = max(_SHORTEST_SECTION, int(2.5 * line.width))
        last = min(self.blocks[end - 1].end, line.end + 4 * enough)
        return _width(" ".join(self.text[line.end : last].split())) >= enough

    def is_led_into(self, index: int) -> bool:
        return bool(index) and self.text[self.blocks[index - 1].end - 1] in ":："

    def _candidate(self, index: int) -> Candidate | None:
        text, block = self.text, self.blocks[index]
        if block.kind not in ("paragraph", "list_item") or block.speaker:
            return None
        if block.end - block.start > LONGEST_LINE and OPENS_WITH_WORD.match(text, block.start - 1):
            return None
        if block.kind == "paragraph" and block.end - block.start <= LONGEST_LINE:
            words = text[block.start : block.end]
            if style := chapter_style(words):
                look = self._look(index, words)
                return Candidate(index, block.start, block.end, words, None, look, style)
        first_line = text[block.start : min(block.end, block.start + 2 * _LONGEST)]
        first_line = first_line.partition("\n")[0].rstrip()
        if len(first_line) > _LONGEST:
            return None
        start, end = self._first_mark(index), block.start + len(first_line)
        number = heading_number_at(text, start, end)
        if start < block.start and not number:
            return None  # it has a bullet
        words = text[number.end if number else start : end].strip()
        if end < block.end and not self._stands_above(words, number, end, block.end):
            return None
        if words and not _is_shaped_as_heading(words):
            return None
        return Candidate(index, start, end, words, number, self._look(index, words))

    def _stands_above(self, words: str, number: Number | None, end: int, block_end: int) -> bool:
        """Whether a line was joined to those below it only for want of a blank line."""
        if not (number or words.isupper()) or "，" in words or "," in words:
            return False
        below = self.text[end : min(end + 200, block_end)].strip().partition("\n")[0].rstrip()
        if not below or below[0].islower():
            return False
        if words.isupper() and words.isascii():
            return not below.isupper()
        return _width(words) < 0.6 * _width(below)

    def _look(self, index: int, words: str) -> Look:
        blank_lines = self._blank_lines_above(index) if index else 0
        below = self.blocks[index + 1] if index + 1 < len(self.blocks) else None
        if below and below.kind == "paragraph" and self._is_outdented(index):
            return "outdented"
        if blank_lines > 1 and blank_lines > self._usual_spacing:
            return "spaced"
        if words.isupper() and words.isascii() and len(words) > 2:
            above = self.blocks[index - 1]
            is_in_list = index and not blank_lines and self.text[above.start : above.end].isupper()
            return "" if is_in_list else "capitals"
        if not index:
            return "spaced"
        return "plain" if blank_lines or (below and below.kind == "list_item") else ""

    def _is_outdented(self, index: int) -> bool:
        """Whether it is at the margin above an indented paragraph, as in an RFC."""
        if self._line_start(index) < self._first_mark(index):
            return False
        below = self.blocks[index + 1]
        lines = self.text[self._line_start(index + 1) : below.end].split("\n", 2)[:2]
        return all(line.startswith(("  ", "\t")) for line in lines)

    @cached_property
    def _usual_spacing(self) -> int:
        sample = range(1, min(len(self.blocks), _SAMPLED_BLOCKS))
        spacings = Counter(map(self._blank_lines_above, sample))
        return max(spacings, key=spacings.__getitem__, default=0)

    def _blank_lines_above(self, index: int) -> int:
        gap = self.text[self.blocks[index - 1].end : self._line_start(index)]
        blank = gap[len(gap.rstrip()) :].rpartition(_MASKED)[2]
        return blank.count("\n") - 1

    def _line_start(self, index: int) -> int:
        floor = self.blocks[index - 1].end if index else 0
        return max(self.text.rfind("\n", floor, self.blocks[index].start) + 1, floor)

    def _first_mark(self, index: int) -> int:
        """Where the block's line starts, with its bullet or number but without its indent."""
        start = self.blocks[index].start
        return start - len(self.text[self._line_start(index) : start].lstrip())


def _is_shaped_as_heading(words: str) -> bool:
    # A Chinese heading may open with a name in small letters.
    starts_small = words[0].islower() and not any(map(is_wide, words))
    if _width(words) > _LONGEST or starts_small or not _LETTER.search(words):
        return False
    # Old books close a short heading in capitals with a stop.
    is_one_word = words.isupper() and " " not in words
    return not _NO_HEADING.search(words.removesuffix(".") if is_one_word else words)


def _width(words: str) -> int:
    return len(words.encode(errors="replace"))
