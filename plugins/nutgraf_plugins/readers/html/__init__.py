"""The article of a web page, without its navigation, footers or citation marks."""

import nutgraf
from nutgraf import Document
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.html.article import article_blocks
from nutgraf_plugins.readers.html.walk import Walk


class Html:
    """HTML."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        builder = Builder(source)
        walk = Walk(builder)
        walk.read(source, int(source.startswith("\ufeff")), len(source))
        return builder.document(article_blocks(builder.blocks, walk.sizes, walk.regions))
