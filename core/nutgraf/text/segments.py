"""Applies a sentence splitter to prose, and keeps whole what must not be split."""

from collections.abc import Callable, Iterable

import numpy as np

from nutgraf.arrays import Ints, frozen
from nutgraf.text.prose import Prose

#: Takes prose with one block a line, and its language; gives the span of each sentence, in order.
Splitter = Callable[[str, str], Iterable[tuple[int, int]] | Ints]

_UNSPLIT_KINDS = ("title", "heading", "sentence", "table_row", "code")


def segment(prose: Prose, split: Splitter, language: str) -> tuple[Ints, Ints, Ints]:
    """The start, end and block of each sentence and each heading."""
    spans = split(prose.text, language)
    pairs = np.array(spans if isinstance(spans, np.ndarray) else list(spans), np.intp)
    starts, ends = pairs.reshape(-1, 2).T.copy()
    for span_starts, span_ends in prose.unbreakable_spans():
        spans_before = span_starts.searchsorted(ends) - 1
        cut_short = (spans_before >= 0) & (ends < span_ends[spans_before])
        rows = cut_short.nonzero()[0].tolist()
        for row in rows:
            end = span_ends.item(spans_before[row])
            ends[row] = end - (prose.text[end - 1] == " ")
        if rows and (overlaps := starts[1:] < ends[:-1]).any():
            starts, ends = starts[np.append(True, ~overlaps)], ends[np.append(~overlaps, True)]
    if not prose.kinds.isdisjoint(_UNSPLIT_KINDS):
        whole = np.array([block.kind in _UNSPLIT_KINDS for block in prose.blocks])
        split_apart = ~whole[prose.block_starts.searchsorted(starts, "right") - 1]
        block_starts, block_ends = prose.block_starts[:-1], prose.block_starts[1:] - 1
        whole &= block_starts < block_ends
        starts = np.concatenate([starts[split_apart], block_starts[whole]])
        ends = np.concatenate([ends[split_apart], block_ends[whole]])
        starts.sort()
        ends.sort()
    blocks = prose.block_starts.searchsorted(starts, "right") - 1
    return frozen(starts), frozen(ends), frozen(blocks)
