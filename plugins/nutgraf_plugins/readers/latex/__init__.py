"""LaTeX: the prose of one file, without its preamble, floats, formulas or citations."""

import nutgraf
from nutgraf import Document
from nutgraf_plugins.readers.latex.reading import Reading
from nutgraf_plugins.readers.latex.scanner import scan


class Latex:
    """LaTeX."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        return scan(Reading(source, scan))
