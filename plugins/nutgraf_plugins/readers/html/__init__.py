"""The article of a web page, without its navigation, footers or citation marks."""

from collections.abc import Callable

import nutgraf
from nutgraf import Document, front_matter
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.html.article import Page
from nutgraf_plugins.readers.html.extras import extras_in
from nutgraf_plugins.readers.html.walk import Walk


class Html:
    """HTML."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        builder = Builder(source)
        matter = front_matter.find(source)
        walk = Walk(builder)
        walk.read(source, matter.end if matter else int(source.startswith("\ufeff")), len(source))
        blocks, regions = Page(builder.blocks, walk).article()
        for region in regions:
            builder.extras.add(extras_in, source, region)
        return builder.document(blocks)


def read_chapter(source: str, css: str = "") -> Document:
    """A page of a book, which has no sidebars or advertisements to be told from its text."""
    builder = Builder(source)
    walk = Walk(builder)
    walk.read(source, 0, len(source), css)
    blocks, regions = Page(builder.blocks, walk).chapter()
    for region in regions:
        builder.extras.add(extras_in, source, region)
    return builder.document(blocks)


def read_fragment(
    builder: Builder, words: Callable[[int, int], None], text: str, start: int, end: int
) -> None:
    """HTML within another document, where all is prose but its tables of data and its code.

    `text` stands for the builder's source, and `words` takes each span of it that is plain text.
    """
    first = len(builder.blocks)
    walk = Walk(builder, words)
    walk.read(text, start, end)
    if walk.regions:
        builder.blocks[first:], regions = Page(builder.blocks[first:], walk).without_data()
        for region in regions:
            builder.extras.add(extras_in, builder.source, region)
