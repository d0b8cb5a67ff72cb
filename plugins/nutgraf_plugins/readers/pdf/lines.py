"""The lines of a page, with their places and sizes, from PDFium's characters."""

import cmath
import ctypes
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from typing import Any, NamedTuple

from nutgraf_plugins.readers.extracted import Run, text_of

#: PDFium puts this in place of a hyphen that ends a line, and gives no line end after it.
LINE_END_HYPHEN = "\ufffe"

_LINE = re.compile(
    f"[^\\s{LINE_END_HYPHEN}](?:[^\r\n{LINE_END_HYPHEN}]*[^\\s{LINE_END_HYPHEN}])?{LINE_END_HYPHEN}?"
)
_SPACE = re.compile(r"(?<=\S) +")
_MAY_BE_RAISED = re.compile(r"[\d*†‡]++")
#: TeX draws these over a letter. Each is given with the accent that combines.
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
# These are in multiples of the size of the type.
_WIDE_GAP = 0.8
_LARGEST_SCRIPT = 0.85
#: How much larger than its line a drop cap is, at the least.
DROP_CAP = 1.8
#: Lines that differ by less than this angle run the same way.
_ANGLE = cmath.pi / 6


class Line(NamedTuple):
    """In points, from the bottom left of the page."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    #: Its pieces, if wide gaps part it. They may belong to a margin, or to different columns.
    pieces: tuple["Line", ...] = ()


class _Box(NamedTuple):
    left: float
    right: float
    bottom: float


def lines_of(raw: Any, page: Any) -> list[Line]:
    """`raw` is PDFium's own interface."""
    characters = _Characters(raw, _text_page(raw, page))
    by_direction = defaultdict(list)
    for found in _LINE.finditer(characters.text):
        direction = round(cmath.phase(characters.scale(found.start())) / _ANGLE) % 12
        by_direction[direction].append(found.span())
    if not by_direction:
        return []
    # What runs across the rest is a watermark, a stamp in the margin, or the label of an axis.
    main = max(by_direction, key=lambda way: sum(end - start for start, end in by_direction[way]))
    characters.turn = (-1j) ** round(main / 3)
    return [line for span in by_direction[main] for line in characters.lines(*span) if line.text]


def _text_page(raw: Any, page: Any) -> Any:
    """PDFium passes over text that has no width, as a character has whose font is not installed.

    An outline gives it one.
    """
    text_page = page.get_textpage()
    count = raw.FPDFPage_CountObjects(page)
    if text_page.count_chars() >= count:
        return text_page
    for drawn in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        left, _, right, _ = drawn.get_bounds()
        if right - left < 0.01:
            raw.FPDFTextObj_SetTextRenderMode(drawn, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, 0, 0)
    return page.get_textpage()


class _Characters:
    """Each question to PDFium takes time, so few are asked of a line that shows nothing odd."""

    def __init__(self, raw: Any, text_page: Any) -> None:
        self._raw, self._page = raw, text_page
        self._matrix, self._rectangle = raw.FS_MATRIX(), raw.FS_RECTF()
        #: Turns coordinates by quarters until the lines run from left to right.
        self.turn: complex = 1
        self.text: str = text_page.get_text_range(errors="replace")
        count = text_page.count_chars()
        if len(self.text) != count:
            # Some characters were left out or take two places, so the indices would not agree.
            codes = (raw.FPDFText_GetUnicode(text_page, index) for index in range(count))
            text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
            self.text = text.replace("\2", LINE_END_HYPHEN)

    def scale(self, index: int) -> complex:
        """A character's size and direction. Many programs set fonts at size 1, and scale them."""
        matrix, page = self._matrix, self._page.raw
        self._raw.FPDFText_GetMatrix(page, index, matrix)
        height = abs(complex(matrix.c, matrix.d) * self._raw.FPDFText_GetFontSize(page, index))
        return cmath.rect(height, cmath.phase(complex(matrix.a, matrix.b)))

    def lines(self, start: int, end: int) -> Iterator[Line]:
        """PDFium misses line ends in staggered columns, and in a font that is not installed."""
        size = abs(self.scale(start))
        if abs(self._origin(start).imag - self._origin(end - 1).imag) > size / 4:
            for space in _SPACE.finditer(self.text, start, end):
                step = self._origin(space.end()) - self._origin(space.start() - 1)
                if abs(step.imag) > size or step.real < -2 * size:
                    yield from self._row(start, space.start())
                    start = space.end()
        yield from self._row(start, end)

    def _row(self, start: int, end: int) -> Iterator[Line]:
        """The line at `start:end`, after its drop cap if it has one."""
        second = end - len(self.text[start + 1 : end].lstrip())
        are_letters = second < end and self.text[start].isalpha() and self.text[second].isalpha()
        if are_letters and abs(self.scale(start)) > DROP_CAP * abs(self.scale(second)):
            yield self._line(start, start + 1)
            start = second
        line = self._line(start, end)
        edges = [start, *self._gaps(start, end, line.size), end]
        if len(edges) > 2:
            pieces = map(self._line, edges[::2], edges[1::2])
            line = line._replace(pieces=tuple(piece for piece in pieces if piece.text))
        yield line

    def _box(self, index: int) -> _Box:
        box = self._rectangle
        self._raw.FPDFText_GetLooseCharBox(self._page.raw, index, box)
        one = complex(box.left, box.bottom) * self.turn
        other = complex(box.right, box.top) * self.turn
        return _Box(min(one.real, other.real), max(one.real, other.real), min(one.imag, other.imag))

    def _gaps(self, start: int, end: int, size: float) -> Iterator[int]:
        """The start and the end of each wide gap."""
        if self._raw.FPDFText_CountRects(self._page.raw, start, end - start) < 2:
            return  # drawn in one go
        for space in _SPACE.finditer(self.text, start, end):
            if self._box(space.end()).left - self._box(space.start() - 1).right > _WIDE_GAP * size:
                yield from space.span()

    def _line(self, start: int, end: int) -> Line:
        places = [
            index for index in (start, (start + end) // 2, end - 1) if self.text[index] != " "
        ]
        places = places or [start]
        size = max(abs(self.scale(index)) for index in places)
        boxes = [self._box(index) for index in places]
        bottom = median(box.bottom for box in boxes)
        text = text_of(self._runs(start, end, size))
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Line(text.strip(), boxes[0].left, boxes[-1].right, bottom, round(size, 1))

    def _runs(self, start: int, end: int, size: float) -> Iterator[Run]:
        """The line in runs, with numbers that are set small and high or low as their own."""

        def is_small(index: int) -> bool:
            return self.text[index] != " " and abs(self.scale(index)) < _LARGEST_SCRIPT * size

        position = start
        for number in _MAY_BE_RAISED.finditer(self.text, start, end):
            first = last = number.end() - 1
            if last < position or not is_small(last):
                continue
            while first > position and is_small(first - 1):
                first -= 1
            while last + 1 < end and is_small(last + 1):
                last += 1
            beside = first - 1 - (self.text[first - 1] == " ") if first > start else last + 1
            if start <= beside < end:
                rise = (self._origin(number.end() - 1) - self._origin(beside)).imag
                if abs(rise) > 0.1 * size:
                    yield Run(self._with_accents(position, first))
                    yield Run(self.text[first : last + 1], 1 if rise > 0 else -1)
                    position = last + 1
        yield Run(self._with_accents(position, end))

    def _origin(self, index: int) -> complex:
        """Where a character starts, on its baseline."""
        x, y = ctypes.c_double(), ctypes.c_double()
        self._raw.FPDFText_GetCharOrigin(self._page.raw, index, x, y)
        return complex(x.value, y.value) * self.turn

    def _with_accents(self, start: int, end: int) -> str:
        """The text, with each accent that stands over a letter made one with it."""
        if not _ACCENT.search(self.text, start, end):
            return self.text[start:end]
        letters = list(self.text[start:end])
        for accent in _ACCENT.finditer(self.text, start, end):
            if (under := self._letter_under(accent.start(), start, end)) is not None:
                letter = letters[under - start].replace("ı", "i") + _ACCENTS[accent[0]]
                letters[under - start] = unicodedata.normalize("NFC", letter)
                letters[accent.start() - start] = ""
        return "".join(letters)

    def _letter_under(self, accent: int, start: int, end: int) -> int | None:
        box = self._box(accent)
        for index in (accent + 1, accent - 1, accent + 2, accent - 2):
            if start <= index < end and self.text[index].isalpha():
                left, right, _ = self._box(index)
                if left < (box.left + box.right) / 2 < right:
                    return index
        return None
