"""Plain text as people type it: hard wraps, one paragraph a line, bullets, headings, fences."""

import nutgraf
from nutgraf import Document
from nutgraf_plugins.readers.text.blocks import Blocks
from nutgraf_plugins.readers.text.masking import mask


class Text:
    """Plain text."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        text, page_breaks = mask(source)
        blocks = Blocks(text)
        return Document(source, tuple(blocks.found), (), (*page_breaks, *blocks.hidden))
