"""The lines of each page, with their places and sizes, from PDFium."""

import cmath
import re
import threading
import zlib
from collections import defaultdict
from statistics import median
from typing import Any, NamedTuple

from nutgraf import NutgrafError, files
from nutgraf_plugins.readers.extracted import from_extra

#: PDFium puts this in place of a hyphen that ends a line, and gives no line end after it.
LINE_END_HYPHEN = "\ufffe"

_LINE = re.compile(
    f"[^\\s{LINE_END_HYPHEN}](?:[^\r\n{LINE_END_HYPHEN}]*[^\\s{LINE_END_HYPHEN}])?{LINE_END_HYPHEN}?"
)
_DEFLATED = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_STEP = 1 << 14
# PDFium must not be entered by two threads at once, even for different documents.
_LOCK = threading.Lock()


class Line(NamedTuple):
    """In points, from the bottom left of the page."""

    text: str
    left: float
    right: float
    bottom: float
    size: float


def read_pages(data: bytes) -> list[list[Line]]:
    pdfium = from_extra("pypdfium2", "pdf")
    _check_streams(data)
    try:
        with _LOCK, pdfium.PdfDocument(data) as document:
            pages, size = [], 0
            for page in document:
                pages.append(_lines(pdfium.raw, page))
                page.close()
                size += sum(len(line.text) for line in pages[-1])
                files.check_size(size)
            return pages
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise NutgrafError("this PDF is encrypted; save a copy without its password") from None
        raise NutgrafError("not a PDF, or a damaged one") from None


def _check_streams(data: bytes) -> None:
    """PDFium unpacks a stream whole, so their sizes are added up first. It leaves images packed."""
    total = position = 0
    while stream := _DEFLATED.search(data, position):
        position = stream.end()
        if b"/Image" in data[max(0, position - 400) : position].rpartition(b" obj")[2]:
            continue
        unpacker = zlib.decompressobj()
        try:
            while position < len(data) and not unpacker.eof:
                total += len(unpacker.decompress(data[position : position + _STEP]))
                files.check_unpacked_size(total)
                position += _STEP if not unpacker.eof else max(1, _STEP - len(unpacker.unused_data))
        except zlib.error:
            continue


def _lines(raw: Any, page: Any) -> list[Line]:
    text_page = page.get_textpage()
    text = text_page.get_text_range(errors="replace")
    count = text_page.count_chars()
    if len(text) != count:
        # Some characters were left out or take two places, so the indices would not agree.
        codes = (raw.FPDFText_GetUnicode(text_page, index) for index in range(count))
        text = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\2", LINE_END_HYPHEN)
    by_direction = defaultdict(list)
    for found in _LINE.finditer(text):
        start, end = found.span()
        places = [index for index in (start, (start + end) // 2, end - 1) if text[index] != " "]
        scales = [_scale(raw, text_page, index) for index in places]
        # Coordinates are turned by quarters until the line runs from left to right.
        turn = (-1j) ** round(cmath.phase(scales[0]) / (cmath.pi / 2))
        boxes = [text_page.get_charbox(index, loose=True) for index in places]
        corners = [(complex(*box[:2]) * turn, complex(*box[2:]) * turn) for box in boxes]
        by_direction[turn].append(
            Line(
                found[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
                min(corner.real for corner in corners[0]),
                max(corner.real for corner in corners[-1]),
                median(min(one.imag, other.imag) for one, other in corners),
                round(max(map(abs, scales)), 1),
            )
        )
    # What runs across the rest is a stamp in the margin, or the label of an axis.
    return max(by_direction.values(), key=lambda lines: sum(len(n.text) for n in lines), default=[])


def _scale(raw: Any, text_page: Any, index: int) -> complex:
    """A character's size and direction. Many programs set every font at size 1, and scale it."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    height = abs(complex(matrix.c, matrix.d)) * abs(raw.FPDFText_GetFontSize(text_page, index))
    return cmath.rect(height, cmath.phase(complex(matrix.a, matrix.b)))
