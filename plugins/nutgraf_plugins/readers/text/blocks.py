"""The blocks of a plain text, found in one run of lines at a time."""

import re
from collections import Counter
from functools import cached_property

from nutgraf import Block, BlockKind, Replacement
from nutgraf_plugins.readers.text.figures import figure_lines, is_figure_line
from nutgraf_plugins.readers.text.lines import is_closed, runs_on
from nutgraf_plugins.readers.text.speakers import regular_speakers, speaker_at
from nutgraf_plugins.readers.text.wrapping import Wrap, find_wrap

_RUN_OF_LINES = re.compile(r"\S.*+(\n[^\S\n]*+\S.*+)*+")
_MARK = re.compile(
    r"(?P<heading>#{1,6}+)\s++"
    r"|(?P<rule>(?:[-=*_~#─═] *+){3,}+$)"
    r"|(?P<bullet>[-*+·–]\s++(?:\[[ xX]\] )?|[•‣◦▪●■]\s*+)"
    r"|(?P<number>\(?\d{1,2}[.)]\s++|\d{1,2}、|（\d{1,2}）)"
    r"|(?P<quote>>(?:[> ]*+(?<= )|[> ]*+$))"
)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? +[A-Z][a-z]")
_SAMPLE = 30_000
_LONGEST_HEADING = 160


class Blocks:
    """Reads a masked text into `found`, and the quotation marks inside them into `hidden`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.found: list[Block] = []
        self.hidden: list[Replacement] = []
        self._speakers = regular_speakers(text)
        for run in _RUN_OF_LINES.finditer(text):
            start, end = run.span()
            if run.lastindex:
                self._read_lines(text.rfind("\n", 0, start) + 1, end)
            elif text[start].isalpha() and text[end - 1] in '.!?"”。':
                self.found.append(Block("paragraph", start, end))  # most lines: no mark to look for
            elif not is_figure_line(line := run[0].rstrip()):
                self._add(start, start + len(line), _MARK.match(line))
        if self._speakers:
            self.found = [self._as_turn(block) for block in self.found]

    @cached_property
    def _usual_wrap(self) -> Wrap | None:
        start = len(self.text) - len(self.text.lstrip())
        sample = self.text[start : start + _SAMPLE].rstrip()
        return find_wrap([line.rstrip() for line in sample.split("\n")])

    def _wrap_of(self, lines: list[str]) -> Wrap | None:
        """A few lines say little, so there the rest of the text decides."""
        own = find_wrap(lines)
        if (own and own.evidence > 1) or len(lines) > 20:
            return own
        usual = self._usual_wrap
        if own and not own.evidence and own.width < 30 and len(self.text) > 200:
            return usual
        return usual or own

    def _read_lines(self, position: int, end: int) -> None:
        typed = self.text[position:end].split("\n")
        lines = [line.rstrip() for line in typed]
        wrap = self._wrap_of(lines)
        words = [line.lstrip() for line in lines]
        marks = [_MARK.match(line) for line in words]
        repeats = Counter(_style(mark) for mark in marks if mark)
        margin = min(len(line) - len(rest) for line, rest in zip(lines, words, strict=True))
        # The open block: where it starts and ends, its mark, its first indent and its last line.
        start, opener, first_indent, above = -1, None, 0, ""
        for raw, line, rest, mark, is_figure in zip(
            typed, lines, words, marks, figure_lines(lines), strict=True
        ):
            indent = len(line) - len(rest)
            here, position = position + indent, position + len(raw) + 1
            kind = mark.lastgroup if mark else None
            if start >= 0:
                closed = is_closed(above)
                quoted = bool(opener and opener["quote"])
                if is_figure or kind == "rule" or (opener and opener["heading"]):
                    goes_on = False
                elif mark and kind == "quote" and quoted:
                    inner = rest[mark.end() :]
                    goes_on = bool(inner) and not _MARK.match(inner)
                    goes_on = goes_on and _continues(above, inner, closed, wrap)
                    if goes_on:
                        self.hidden.append(Replacement(here, here + mark.end()))
                elif mark:
                    # A wrapper may happen to put a dash or a number first on a line.
                    goes_on = (
                        repeats[_style(mark)] == 1
                        and rest[0] not in "•‣◦▪●■"
                        and not (
                            above[-1] in ":："
                            or (closed and mark[0].strip() in ("1.", "1)", "1、"))
                        )
                        and bool(wrap and wrap.is_full(above, rest, closed))
                    )
                elif self._speakers and self._is_new_turn(rest, closed):
                    goes_on = False
                elif self._speakers and self._is_label(start, end):
                    goes_on = True
                elif not closed and _SECTION_NUMBER.match(self.text, start, end):
                    goes_on = runs_on(above, rest) or (
                        end - start > len(above) and _continues(above, rest, closed, wrap)
                    )
                elif indent > margin and not opener and not first_indent < indent <= _indent(above):
                    is_new = closed or line[0] == "\u3000"
                    goes_on = not is_new and _continues(above, rest, closed, wrap)
                elif not self.found and len(rest) > max(_LONGEST_HEADING, end - start) and not wrap:
                    goes_on = False  # a title, even above a paragraph that starts in lower case
                elif not self.found and wrap and wrap.evidence > 2 and not wrap.ragged:
                    goes_on = wrap.is_full(above, rest, True) or (
                        not closed and runs_on(above, rest)
                    )
                else:
                    goes_on = _continues(above, rest, closed, wrap)
                if not goes_on:
                    underlined = kind == "rule" and _is_underlined(self.text[start:end], rest)
                    if underlined and not (opener and opener["heading"]):
                        self.found.append(Block("heading", start, end, 1 if rest[0] == "=" else 2))
                    else:
                        self._add(start, end, opener)
                    start = -1
            if start < 0 and not is_figure and not (mark and mark.end() == len(rest)):
                start, opener, first_indent = here, mark, indent
            above, end = line, here + len(rest)
        if start >= 0:
            self._add(start, end, opener)

    def _add(self, start: int, end: int, mark: re.Match[str] | None) -> None:
        if not mark:
            self.found.append(Block("paragraph", start, end))
        elif mark["heading"]:
            words = self.text[start + mark.end() : end].removesuffix(" " + mark["heading"])
            start += mark.end()
            self.found.append(Block("heading", start, start + len(words), len(mark["heading"])))
        elif start + mark.end() < end:
            kind: BlockKind = "quotation" if mark["quote"] else "list_item"
            self.found.append(Block(kind, start + mark.end(), end))

    def _is_new_turn(self, line: str, closed: bool) -> bool:
        label = speaker_at(line, 0, len(line))
        return bool(label and (closed or label["name"] in self._speakers))

    def _is_label(self, start: int, end: int) -> bool:
        label = speaker_at(self.text, start, end)
        return bool(label and label.end() == end)

    def _as_turn(self, block: Block) -> Block:
        label = speaker_at(self.text, block.start, block.end)
        if not label or block.is_heading:
            return block
        return block._replace(start=label.end(), speaker=label["name"])


def _continues(line: str, following: str, closed: bool, wrap: Wrap | None) -> bool:
    if not closed and (following[0].islower() or not wrap or wrap.ragged):
        if runs_on(line, following) and (wrap or following[0].islower() or len(line) < 100):
            return True
    return bool(wrap and wrap.is_full(line, following, closed))


def _is_underlined(text: str, rule: str) -> bool:
    """Whether a rule makes a heading of the text above it, rather than just following it."""
    is_sentence = text.endswith((".", "。")) or "\n" in text or len(text) > _LONGEST_HEADING
    return not is_sentence and " " not in rule


def _style(mark: re.Match[str]) -> str:
    return "number" if mark["number"] else mark[0][0]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
