"""Divides a long text into the parts over which a summary should spread."""

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Ints

#: Headings mark chapters if no stretch between them holds more than this share of the text.
_LARGEST_CHAPTER = 0.5


def parts_of(corpus: Corpus, rows: range, wanted: int) -> Ints:
    """The part of each of these rows: about `wanted` parts, of whole chapters if there are some."""
    starts = _chapter_starts(corpus, rows)
    places = np.arange(len(rows))
    if starts is None:
        return places * wanted // len(rows)
    chapters = starts.searchsorted(places, "right") - 1
    return chapters if len(starts) <= wanted else starts[chapters] * wanted // len(rows)


def _chapter_starts(corpus: Corpus, rows: range) -> Ints | None:
    """Where the shallowest headings that divide the text stand, counted from the first row."""
    blocks = corpus.blocks[rows.start : rows.stop]
    first, last = blocks.item(0), blocks.item(-1)
    headings = [
        (block.level, number)
        for number, block in enumerate(corpus.prose.blocks[first:last], first)
        if block.is_heading
    ]
    for deepest in sorted({level for level, _ in headings}):
        numbers = [first, *(number for level, number in headings if level <= deepest)]
        # `np.unique` would import a large module for these few numbers.
        starts = np.array(sorted(set(blocks.searchsorted(numbers).tolist())))
        if np.diff(starts, append=len(rows)).max() <= _LARGEST_CHAPTER * len(rows):
            return starts
    return None
