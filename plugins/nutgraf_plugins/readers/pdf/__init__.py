"""PDF: the running text, without page furniture, figure labels, formulas or references."""

import nutgraf
from nutgraf import Document, NutgrafError
from nutgraf_plugins.readers.extracted import document_of
from nutgraf_plugins.readers.pdf.pages import read_pages
from nutgraf_plugins.readers.pdf.paragraphs import paragraphs_of


class Pdf:
    """PDF. Needs the `pdf` extra."""

    @nutgraf.hookimpl
    def read(self, data: bytes) -> Document:
        document = document_of(paragraphs_of(read_pages(data)))
        if not document.blocks:
            raise NutgrafError("this PDF has no text: it may be a scan, which needs OCR first")
        return document
