"""Whether a line of plain text goes on from the one above, or starts a block."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.text.lines import PARAGRAPH_LENGTH, is_closed, runs_on
from nutgraf_plugins.readers.text.marks import BULLETS, MARK, Line, style_of
from nutgraf_plugins.readers.text.speakers import speaker_at
from nutgraf_plugins.readers.text.wrapping import Wrap

_FIRST_ITEMS = ("1.", "1)", "1、", "a)", "(a)", "(i)", "（一）")
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? +[A-Z][a-z]")
#: The end of a line that needs the number which opens the next one: "as set out in paragraph".
_CITES_A_NUMBER = compile_on_first_use(
    r"(?i)\b(?:in|of|to|under|see|from|by|at|on|with|and|or) (?:figure|fig\.|table|chapter"
    r"|(?:sub-?)?(?:paragraph|clause|section)s?|article|rule|schedule|annex|appendix|item|step|page"
    r"|version|phase|level|floor|room|number)$"
)
_LONGEST_HEADING = 160


class Layout:
    """How one run of lines is set. In its methods, a block runs from `first` to `above`."""

    def __init__(self, lines: list[Line], wrap: Wrap | None, speakers: Collection[str]) -> None:
        self.wrap = wrap
        self._speakers = speakers
        self._margin = min([line.indent for line in lines])
        self._mark_counts = Counter([style_of(line.mark) for line in lines if line.mark])

    def goes_on(self, first: Line, above: Line, line: Line, is_first_block: bool) -> bool:
        """Whether `line` belongs to the block."""
        wrap, closed = self.wrap, is_closed(above.text)
        if line.kind == "rule" or first.kind == "heading":
            return False
        if line.mark:
            return self._goes_on_despite(line.mark, first, above, line, closed)
        if self._speakers:
            label = speaker_at(line.words, 0, len(line.words))
            if label and (closed or label["name"] in self._speakers):
                return False
            if first is above and _is_only_a_label(first.words):
                return True
        if first is above and not closed and _SECTION_NUMBER.match(first.words):
            return runs_on(above.text, line.words)
        hangs = first.mark or first.indent < line.indent <= above.indent
        if line.indent > self._margin and not hangs and (closed or line.text[0] == "\u3000"):
            return False
        if is_first_block:
            # A title may be long, and the paragraph below it may start in lower case.
            if not wrap and len(line.words) > max(_LONGEST_HEADING, above.end - first.start):
                return False
            if wrap and wrap.evidence > 2 and not wrap.ragged and not closed:
                return wrap.is_full(above.text, line.words, True) or runs_on(above.text, line.words)
        return _continues(above.text, line.words, closed, wrap)

    def _goes_on_despite(
        self, mark: re.Match[str], first: Line, above: Line, line: Line, closed: bool
    ) -> bool:
        """A wrapper repeats a quotation's mark, and may happen to put a dash or number first."""
        wrap = self.wrap
        if line.kind == first.kind == "quote":
            words = line.words[mark.end() :]
            return bool(
                words and not MARK.match(words) and _continues(above.text, words, closed, wrap)
            )
        if _is_cited(mark, above, line):
            return True
        is_wrapped = bool(wrap and wrap.is_full(above.text, line.words, closed))
        opens_list = above.text[-1] in ":：" or (closed and mark[0].strip() in _FIRST_ITEMS)
        recurs = self._mark_counts[style_of(mark)] > 1
        # Letters also count off the parts of one sentence.
        if line.kind == "letter" and not (opens_list or closed or (recurs and first.mark)):
            return not recurs or is_wrapped
        is_bullet = line.words[0] in BULLETS or mark[0].endswith(("\t", "  "))
        return is_wrapped and not (opens_list or recurs or is_bullet)


def _is_cited(mark: re.Match[str], above: Line, line: Line) -> bool:
    """Whether the number or letter that opens a line belongs to the sentence above."""
    if line.kind not in ("number", "letter") or not _CITES_A_NUMBER.search(above.text[-30:]):
        return False
    # "3." may end a sentence, but "(c)" cannot, so a capital after that opens an item.
    return ")" not in mark[0] or not line.words[mark.end() :][:1].isupper()


def is_one_paragraph(lines: list[str], wrap: Wrap) -> bool:
    """Whether nothing but `wrap` has a say in some lines, and it joins them all."""
    if any(map(MARK.match, lines)) or _SECTION_NUMBER.match(lines[0]):
        return False
    return all(
        not following[0].isspace() and _continues(above, following, is_closed(above), wrap)
        for above, following in pairwise(lines)
    )


def _continues(above: str, following: str, closed: bool, wrap: Wrap | None) -> bool:
    if not closed and following[0].islower():
        return True
    if wrap and wrap.is_full(above, following, closed):
        return True
    # Where the lines were filled exactly, or are whole paragraphs, a comma proves too little.
    loose = wrap.ragged if wrap else len(above) < PARAGRAPH_LENGTH
    return not closed and loose and runs_on(above, following)


def is_underlined(first: Line, above: Line, rule: Line) -> bool:
    """Whether a rule makes a heading of the block above it, rather than just following it."""
    is_sentence = (
        first.words.endswith((".", "。", '."', '!"', '?"', ".”", "!”", "?”", "。”"))
        or len(first.words) > _LONGEST_HEADING
    )
    return first is above and first.kind != "heading" and not is_sentence and " " not in rule.words


def _is_only_a_label(words: str) -> bool:
    label = words[-1] in ":：" and speaker_at(words, 0, len(words))
    return bool(label and label.end() == len(words))
