"""The blocks of a plain text, found in one run of lines at a time."""

import re
from collections import Counter
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from nutgraf import Block, BlockKind, Replacement
from nutgraf_plugins.readers.text.chats import placeholders
from nutgraf_plugins.readers.text.figures import figure_lines, is_figure_line
from nutgraf_plugins.readers.text.lines import PARAGRAPH_LENGTH, is_closed, runs_on
from nutgraf_plugins.readers.text.speakers import regular_speakers, speaker_at
from nutgraf_plugins.readers.text.wrapping import Wrap, find_wrap

_RUN_OF_LINES = re.compile(r"\S.*+(\n[^\S\n]*+\S.*+)*+")
# Word's own bullets come from symbol fonts, and are pasted as characters for private use.
_BULLETS = "•‣◦▪●■○□◆◇➢➤►▶✓✔☐☑❖\uf0b7\uf0a7\uf0d8\uf0fc\uf076"
_FIRST_ITEMS = ("1.", "1)", "1、", "a)", "(a)", "(i)", "（一）")
_MARK = re.compile(
    r"(?P<heading>#{1,6}+)\s++"
    r"|(?P<rule>(?:[-=*_~#$─═] *+){3,}+$)"
    rf"|(?P<bullet>[-*+·–]\s++(?:\[[ xX]\] )?|[{_BULLETS}]\s*+"
    r"|[o§Øüv](?:\t| {2})\s*+|[^\w\s|>#$£€]\t\s*+)"
    r"|(?P<number>\(?\d{1,2}[.)]\s++|\d{1,2}、|（\d{1,2}）|[①-⑳]\s*+"
    r"|\d{1,2}(?:\.\d{1,2})++\.?\t\s*+|[(（][一二三四五六七八九十]{1,3}[)）]\s*+)"
    r"|(?P<letter>(?:\((?:[a-zA-Z]|[ivx]{2,5})\)|(?:[a-z]|[ivx]{2,5})\)|(?:[a-oq-uw-z]"
    r"|[ivx]{2,4})\."
    r"|(?:[a-zA-Z]|[IVX]{2,5})[.)](?=\t))\s++|o (?=[A-Z]))"
    r"|(?P<quote>>(?:[> ]*+(?<= )|[> ]*+$))"
)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? +[A-Z][a-z]")
_SAMPLE = 30_000
_LONGEST_HEADING = 160


class _Line:
    """`text` has the indent, and `words`, which lie at `start:end`, do not."""

    __slots__ = ("end", "indent", "kind", "mark", "start", "text", "words")

    def __init__(self, typed: str, position: int) -> None:
        self.text = text = typed.rstrip()
        self.words = words = text.lstrip()
        self.indent = len(text) - len(words)
        self.start = position + self.indent
        self.end = position + len(text)
        self.mark = _MARK.match(words)
        self.kind = self.mark.lastgroup if self.mark else None

    @property
    def without_bullet(self) -> str:
        """The tab or gap after a bullet is not one between the columns of a table."""
        if self.mark and self.kind in ("bullet", "number", "letter"):
            return self.words[self.mark.end() :] or self.text
        return self.text


class _Layout(NamedTuple):
    """Of a run of lines: its wrap, its least indent, and how often each style of mark occurs."""

    wrap: Wrap | None
    margin: int
    marks: Counter[str]


class Blocks:
    """Reads a masked text into `found`, and what is not read inside its blocks into `hidden`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.found: list[Block] = []
        self.hidden: list[Replacement] = []
        #: The span of each run of lines that is not prose.
        self.figures: list[tuple[int, int]] = []
        self._speakers = regular_speakers(text)
        for run in _RUN_OF_LINES.finditer(text):
            start, end = run.span()
            if run.lastindex:
                self._read_lines(text.rfind("\n", 0, start) + 1, end)
            elif (
                text[end - 1] in '.!?"”。'
                and text[start].isalpha()
                and not text[start].islower()
                and text[start + 1] not in ".)\t"
            ):
                self.found.append(Block("paragraph", start, end))  # most lines: no mark to look for
            elif not is_figure_line(line := run[0].rstrip()):
                self._add(start, start + len(line), _MARK.match(line))
            else:
                self.figures.append((start, end))
        if self._speakers:
            self.found = [self._as_turn(block) for block in self.found]
            turns = [(block.start, block.end) for block in self.found if block.speaker]
            self.hidden += placeholders(text, turns) if "[" in text or "<" in text else []

    @cached_property
    def _usual_wrap(self) -> Wrap | None:
        start = len(self.text) - len(self.text.lstrip())
        sample = self.text[start : start + _SAMPLE].rstrip()
        return find_wrap([line.rstrip() for line in sample.split("\n")])

    def _wrap_of(self, lines: list[str]) -> Wrap | None:
        """How a run of lines is wrapped. A short run shows little, so the whole text decides."""
        own = find_wrap(lines)
        if (own and own.evidence > 1) or len(lines) > 20:
            return own
        usual = self._usual_wrap
        if own and not own.evidence and own.width < 30 and len(self.text) > 200:
            return usual
        return usual or own

    def _read_lines(self, position: int, end: int) -> None:
        lines = []
        for typed in self.text[position:end].split("\n"):
            lines.append(_Line(typed, position))
            position += len(typed) + 1
        texts = [line.text for line in lines]
        layout = _Layout(
            self._wrap_of(texts),
            min([line.indent for line in lines]),
            Counter([_style(line.mark) for line in lines if line.mark]),
        )
        first, above = None, lines[0]
        are_figures = figure_lines([line.without_bullet for line in lines])
        if any(are_figures):
            self._note_figures(lines, are_figures)
        for line, is_figure in zip(lines, are_figures, strict=True):
            if first and not is_figure and self._goes_on(first, above, line, layout):
                self._hide_seam(first, above, line, layout.wrap)
            elif first and line.kind == "rule" and _is_underlined(first, above, line):
                level = 1 if line.words[0] == "=" else 2
                self.found.append(Block("heading", first.start, first.end, level))
                first = None
            else:
                if first:
                    self._add(first.start, above.end, first.mark)
                is_bare_mark = line.mark and line.mark.end() == len(line.words)
                first = None if is_figure or is_bare_mark else line
            above = line
        if first:
            self._add(first.start, above.end, first.mark)

    def _note_figures(self, lines: list[_Line], are_figures: list[bool]) -> None:
        for is_figure, run in groupby(zip(lines, are_figures, strict=True), itemgetter(1)):
            if is_figure:
                own = [line for line, _ in run]
                self.figures.append((own[0].start, own[-1].end))

    def _goes_on(self, first: _Line, above: _Line, line: _Line, layout: _Layout) -> bool:
        """Whether `line` belongs to the block that runs from `first` to `above`."""
        wrap, closed = layout.wrap, is_closed(above.text)
        if line.kind == "rule" or first.kind == "heading":
            return False
        if line.mark and line.kind == first.kind == "quote":
            words = line.words[line.mark.end() :]
            return bool(words and not _MARK.match(words) and _continues(above, words, closed, wrap))
        if line.mark:
            # A word wrapper may happen to put a dash or a number first on a line.
            opens_list = above.text[-1] in ":：" or (
                closed and line.mark[0].strip() in _FIRST_ITEMS
            )
            recurs = layout.marks[_style(line.mark)] > 1
            # Letters also count off the parts of one sentence.
            if line.kind == "letter" and not (opens_list or closed or (recurs and first.mark)):
                return not recurs or bool(wrap and wrap.is_full(above.text, line.words, closed))
            is_meant = opens_list or recurs or line.words[0] in _BULLETS
            return bool(not is_meant and wrap and wrap.is_full(above.text, line.words, closed))
        if self._speakers:
            label = speaker_at(self.text, line.start, line.end)
            if label and (closed or label["name"] in self._speakers):
                return False
            if first is above and _is_only_a_label(first.words):
                return True
        if first is above and not closed and _SECTION_NUMBER.match(first.words):
            return runs_on(above.text, line.words)
        hangs = first.mark or first.indent < line.indent <= above.indent
        if line.indent > layout.margin and not hangs and (closed or line.text[0] == "\u3000"):
            return False
        if not self.found:
            # A title may be long, and the paragraph below it may start in lower case.
            if not wrap and len(line.words) > max(_LONGEST_HEADING, above.end - first.start):
                return False
            if wrap and wrap.evidence > 2 and not wrap.ragged and not closed:
                return wrap.is_full(above.text, line.words, True) or runs_on(above.text, line.words)
        return _continues(above, line.words, closed, wrap)

    def _hide_seam(self, first: _Line, above: _Line, line: _Line, wrap: Wrap | None) -> None:
        """Hide a repeated quotation mark, or a line break that cuts a word or a number in two."""
        if line.mark and line.kind == first.kind == "quote":
            self.hidden.append(Replacement(line.start, line.start + line.mark.end()))
        elif wrap and not above.text.isascii():
            start, end = above.start - above.indent, line.start - line.indent
            typed = self.text[start:end].rstrip("\r\n")
            if wrap.is_seamless(typed, line.text):
                self.hidden.append(Replacement(start + len(typed), end))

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

    def _as_turn(self, block: Block) -> Block:
        label = speaker_at(self.text, block.start, block.end)
        if not label or block.is_heading:
            return block
        return block._replace(start=label.end(), speaker=label["name"])


def _continues(above: _Line, following: str, closed: bool, wrap: Wrap | None) -> bool:
    if wrap and wrap.is_full(above.text, following, closed):
        return True
    # Where the lines were filled exactly, or are whole paragraphs, a comma proves too little.
    loose = wrap.ragged if wrap else len(above.text) < PARAGRAPH_LENGTH
    return not closed and (following[0].islower() or (loose and runs_on(above.text, following)))


def _is_underlined(first: _Line, above: _Line, rule: _Line) -> bool:
    """Whether a rule makes a heading of the block above it, rather than just following it."""
    is_sentence = (
        first.words.endswith((".", "。", '."', '!"', '?"', ".”", "!”", "?”", "。”"))
        or len(first.words) > _LONGEST_HEADING
    )
    return first is above and first.kind != "heading" and not is_sentence and " " not in rule.words


def _is_only_a_label(words: str) -> bool:
    label = words[-1] in ":：" and speaker_at(words, 0, len(words))
    return bool(label and label.end() == len(words))


def _style(mark: re.Match[str]) -> str:
    """What the marks of one list have in common."""
    return "number" if mark["number"] else "letter" if mark["letter"] else mark[0][0]
