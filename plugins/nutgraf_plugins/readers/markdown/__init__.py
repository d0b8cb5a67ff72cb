"""CommonMark, with GitHub's extensions and those of the common site generators."""

import nutgraf
from nutgraf import Document
from nutgraf_plugins.readers.markdown.walk import read_page


class Markdown:
    """Markdown."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        return read_page(source)
