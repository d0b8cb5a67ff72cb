"""The blocks of a plain text, found in one run of lines at a time."""

import re
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from nutgraf import Block, BlockKind, Replacement, characters
from nutgraf_plugins.readers.text.chats import placeholders
from nutgraf_plugins.readers.text.figures import figure_lines, is_figure_line
from nutgraf_plugins.readers.text.invisible import Visible
from nutgraf_plugins.readers.text.joining import Layout, is_one_paragraph, is_underlined
from nutgraf_plugins.readers.text.marks import MARK, Line
from nutgraf_plugins.readers.text.speakers import regular_speakers, speaker_at
from nutgraf_plugins.readers.text.wrapping import Wrap, find_wrap

_RUN_OF_LINES = re.compile(r"\S.*+(\n[^\S\n]*+\S.*+)*+")
_SAMPLE = 30_000
_BRIEF = 200
#: In lines that stop in the middle of a sentence.
_SURE_EVIDENCE = 10


class Blocks:
    """Reads a masked text into `found`, and what is not read inside its blocks into `hidden`."""

    def __init__(self, typed: str) -> None:
        visible = Visible(typed)
        self.text = visible.text
        self.found: list[Block] = []
        self.hidden: list[Replacement] = []
        #: The span of each run of lines that is not prose.
        self.figures: list[tuple[int, int]] = []
        #: Whether each block is one line that opens with a word and ends as a sentence does.
        self.is_only_sentences = True
        self._speakers = regular_speakers(self.text)
        self._read_runs()
        if visible.gaps:
            self._move_to_typed(visible)

    def _read_runs(self) -> None:
        text = self.text
        for run in _RUN_OF_LINES.finditer(text):
            start, end = run.span()
            if (
                not run.lastindex
                and text[end - 1] in '.!?"”。'
                and text[start].isalpha()
                and not text[start].islower()
                and text[start + 1] not in ".)\t"
            ):
                self.found.append(Block("paragraph", start, end))  # most lines: no mark to look for
                continue
            self.is_only_sentences = False
            if run.lastindex:
                self._read_run(text.rfind("\n", 0, start) + 1, end)
            elif not is_figure_line(line := run[0].rstrip()):
                self._add(start, start + len(line), MARK.match(line))
            else:
                self.figures.append((start, end))
        if self._speakers:
            self.found = [self._as_turn(block) for block in self.found]
            turns = [(block.start, block.end) for block in self.found if block.speaker]
            self.hidden += placeholders(text, turns) if "[" in text or "<" in text else []

    def _move_to_typed(self, visible: Visible) -> None:
        span = visible.typed_span
        self.found = [
            Block(kind, *span(start, end), level, speaker)
            for kind, start, end, level, speaker in self.found
        ]
        self.hidden = [Replacement(*span(start, end), text) for start, end, text in self.hidden]
        self.figures = [span(start, end) for start, end in self.figures]

    @cached_property
    def _usual_wrap(self) -> Wrap | None:
        start = len(self.text) - len(self.text.lstrip())
        sample = self.text[start : start + _SAMPLE].rstrip()
        return find_wrap([line.rstrip() for line in sample.split("\n")])

    @cached_property
    def _is_brief(self) -> bool:
        """Whichever way its lines end."""
        return sum(len(line.rstrip()) + 1 for line in self.text[:_SAMPLE].splitlines()) <= _BRIEF

    @cached_property
    def _plain_wrap(self) -> Wrap | None:
        """The usual wrap, if it is beyond doubt and has no Chinese to cut in mid-word."""
        wrap = self._usual_wrap
        if not wrap or wrap.evidence < _SURE_EVIDENCE:
            return None
        is_wide = characters.kinds_of(characters.to_codes(self.text)) & characters.WIDE
        return None if is_wide.any() else wrap

    def _wrap_of(self, lines: list[str]) -> Wrap | None:
        """How a run of lines is wrapped. A short run shows little, so the whole text decides."""
        own = find_wrap(lines)
        if (own and own.evidence > 1) or len(lines) > 20:
            return own
        usual = self._usual_wrap
        if own and not own.evidence and own.width < 30 and not self._is_brief:
            return usual
        return usual or own

    def _read_run(self, start: int, end: int) -> None:
        """Most runs of a hard-wrapped text are one paragraph, which takes little to show."""
        typed = self.text[start:end].rstrip()
        if self.found and not self._speakers and not typed[0].isspace() and self._plain_wrap:
            lines = [line.rstrip() for line in typed.split("\n")]
            if is_one_paragraph(lines, self._plain_wrap) and not any(figure_lines(lines)):
                self.found.append(Block("paragraph", start, start + len(typed)))
                return
        self._read_lines(start, end)

    def _read_lines(self, position: int, end: int) -> None:
        lines = []
        for typed in self.text[position:end].split("\n"):
            lines.append(Line(typed, position))
            position += len(typed) + 1
        layout = Layout(lines, self._wrap_of([line.text for line in lines]), self._speakers)
        first, above = None, lines[0]
        are_figures = figure_lines([line.without_bullet for line in lines])
        if any(are_figures):
            self._note_figures(lines, are_figures)
        for line, is_figure in zip(lines, are_figures, strict=True):
            if first and not is_figure and layout.goes_on(first, above, line, not self.found):
                self._hide_seam(first, above, line, layout.wrap)
            elif first and line.kind == "rule" and is_underlined(first, above, line):
                level = 1 if line.words[0] in "=═＝" else 2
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

    def _note_figures(self, lines: list[Line], are_figures: list[bool]) -> None:
        for is_figure, run in groupby(zip(lines, are_figures, strict=True), itemgetter(1)):
            if is_figure:
                own = [line for line, _ in run]
                self.figures.append((own[0].start, own[-1].end))

    def _hide_seam(self, first: Line, above: Line, line: Line, wrap: Wrap | None) -> None:
        """Hide a repeated quotation mark, or a line break that cuts a word or a number in two."""
        if line.mark and line.kind == first.kind == "quote":
            self.hidden.append(Replacement(line.start, line.start + line.mark.end()))
        elif wrap and not above.text.isascii():
            start, end = above.start - above.indent, line.start - line.indent
            typed = self.text[start:end].rstrip("\r\n")
            if wrap.measure(above.text) == wrap.width:
                typed = above.text  # a space past the margin was added when the file was saved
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
