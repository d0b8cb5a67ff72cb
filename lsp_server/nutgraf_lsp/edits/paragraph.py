"""Takes sentences out of one paragraph of plain prose."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from nutgraf_lsp.edits import Edit
from nutgraf_lsp.edits.plain.grammars import Grammar
from nutgraf_lsp.edits.plain.inline import MARK, NOT_AT_LINE_START, PlainText
from nutgraf_lsp.edits.plain.masking import LITERAL, PROTECTED
from nutgraf_lsp.edits.roles import Role, points_ahead

Span = tuple[int, int]

_SPACES = " \t\n\xa0\u3000"
_FILLER = _SPACES + MARK
_SPACE = re.compile(f"[{_SPACES}]+")
_STOP = re.compile(r"(?:[.!?]|(?P<wide>[。！？…]))[\"'”’」』)）]*+(?:\d+(?:, ?\d+)*)?\Z")
#: The name of a field or of a speaker, or the number of a Chinese run-in heading.
_LABEL = re.compile(
    r"[\[*_]*+(?:(?:[a-zA-Z][\w;-]*+ ?){1,3}|\w{1,6})[\]*_]*+(?::[\s*]|：)"
    r"|[一二三四五六七八九十]++、"
)
_BRACKETS = {"(": ")", "（": "）", "“": "”", "「": "」", "『": "』", "《": "》", "«": "»"}
#: How far to look back for the end of the sentence before.
_REACH = 200


class Paragraph:
    """All offsets count from the start of the paragraph's text, which is `typed`."""

    def __init__(self, typed: str, plain: PlainText, role: Role, grammar: Grammar) -> None:
        self._typed, self._shown, self._role, self._grammar = typed, plain.shown, role, grammar
        #: Each mark's span, with where its partner starts.
        self._marks = sorted(
            (*mark, partner[0]) for pair in plain.pairs for mark, partner in (pair, pair[::-1])
        )

    def cuts(self, sentences: Sequence[Span]) -> list[Edit] | None:
        """The edits that delete those sentences that can go. None if the paragraph goes whole."""
        runs: list[list[Span]] = []
        for sentence in filter(self._can_go, map(self._trimmed, sentences)):
            if runs and self._widened(runs[-1][-1])[1] >= sentence[0]:
                runs[-1].append(sentence)
            else:
                runs.append([sentence])
        if runs and self._widened((runs[0][0][0], runs[0][-1][1])) == (0, len(self._shown)):
            if not self._role:
                return None
            runs[0].pop(-1 if Role.LEAD_IN in self._role else 0)
        edits = (self._cut(run) or self._cut(run[:-1]) for run in runs)
        return [edit for edit in edits if edit]

    def _trimmed(self, span: Span) -> Span:
        start, end = span
        text = self._shown[start:end]
        return end - len(text.lstrip(_FILLER)), start + len(text.rstrip(_FILLER))

    def _widened(self, span: Span) -> Span:
        """With the white space and the marks on both sides."""
        (start, end), shown = span, self._shown
        while start and shown[start - 1] in _FILLER:
            start -= 1
        while end < len(shown) and shown[end] in _FILLER:
            end += 1
        return start, end

    def _can_go(self, span: Span) -> bool:
        start, end = span
        before, after = self._widened(span)
        text = self._shown[start:end].replace(MARK, "")
        if PROTECTED in text or not _is_balanced(text) or not self._is_whole_sentence(span):
            return False
        starts_line = before == 0 or "\n" in self._shown[before:start]
        if (starts_line and _LABEL.match(text)) or (before == 0 and Role.ENTRY in self._role):
            return False
        is_last = after == len(self._shown)
        return not (is_last and Role.LEAD_IN in self._role and points_ahead(text))

    def _is_whole_sentence(self, span: Span) -> bool:
        """Titles, data and lead-ins have no stop, and a stop may end an abbreviation."""
        (start, end), shown = span, self._shown
        before, after = self._widened(span)
        stop = _STOP.search(shown[max(start, end - _REACH) : end].replace(MARK, ""))
        earlier = shown[max(before - _REACH, 0) : before].replace(MARK, "")
        if not stop or (before and not _STOP.search(earlier.rstrip(_SPACES + PROTECTED))):
            return False
        touching = shown[end : after + 1].lstrip(MARK)[:1]
        if stop["wide"]:
            return touching != PROTECTED  # a footnote's mark belongs to the sentence
        ends_cleanly = not touching.strip() and not shown[after : after + 1].islower()
        return ends_cleanly and not shown[start].islower()

    def _cut(self, run: Sequence[Span]) -> Edit | None:
        """Delete sentences that adjoin, but for the marks whose partners stay."""
        if not run:
            return None
        first, last = run[0][0], run[-1][1]
        start, end = self._widened((first, last))
        marks = self._marks[bisect_left(self._marks, (start,)) : bisect_left(self._marks, (end,))]
        closings = "".join(self._typed[a:b] for a, b, partner in marks if partner < start)
        openings = "".join(self._typed[a:b] for a, b, partner in marks if partner >= end)
        text_follows = end < len(self._shown)
        space = self._space((last, end), (start, first)) if start and text_follows else ""
        if closings and self._shown[start - 1] == PROTECTED:
            return None  # they might land in a comment
        if closings.endswith(("*", "_", "~", "/")) and text_follows and not space:
            return None  # emphasis cannot close between a stop and a letter
        starts_line = start == 0 or "\n" in space or "\r" in space
        if starts_line and not self._grammar.tagged and not self._can_start_line(openings, end):
            return None
        return Edit(start, end, closings + space + openings)

    def _space(self, *sides: Span) -> str:
        """The space to leave. A line break may end a comment, so it is never the one that goes."""
        spaces = [found for side in sides for found in _SPACE.finditer(self._shown, *side)]
        best = max(spaces, key=lambda it: ("\n" in it[0], len(it[0])), default=None)
        return self._typed[best.start() : best.end()] if best else ""

    def _can_start_line(self, openings: str, position: int) -> bool:
        """Whether the text from here would still be prose at the start of a line."""
        first = self._shown[position : position + 1]
        line = openings + self._typed[position : position + _REACH]
        if first == PROTECTED or (first != LITERAL and first in NOT_AT_LINE_START):
            return False
        return not (re.match(self._grammar.bullet, line) or _LABEL.match(line))


def _is_balanced(text: str) -> bool:
    """Whether the sentence is not one end of a longer quotation or parenthesis."""
    quotes = text.count('"')
    return quotes % 2 == 0 and all(text.count(a) == text.count(b) for a, b in _BRACKETS.items())
