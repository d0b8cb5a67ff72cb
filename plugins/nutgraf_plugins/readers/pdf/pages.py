"""Opens a PDF with PDFium, within the limits, and gives the lines of each page."""

import re
import threading
import zlib

from nutgraf import NutgrafError, files
from nutgraf_plugins.readers.extracted import from_extra
from nutgraf_plugins.readers.pdf.lines import Line, lines_of

_DEFLATED = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_STEP = 1 << 14
# PDFium must not be entered by two threads at once, even for different documents.
_LOCK = threading.Lock()


def read_pages(data: bytes) -> list[list[Line]]:
    pdfium = from_extra("pypdfium2", "pdf")
    _check_streams(data)
    try:
        with _LOCK, pdfium.PdfDocument(data) as document:
            pages, size = [], 0
            for page in document:
                pages.append(lines_of(pdfium.raw, page))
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
