"""How each sentence ends."""

import re

import numpy as np

from nutgraf import Corpus, characters
from nutgraf.arrays import Ints
from nutgraf.characters import Codes


class Ending:
    """Plain numbers, since NumPy is many times slower to compare an array with an enum."""

    NONE = 0
    STOP = 1
    QUESTION = 2  # or a cry, or an ellipsis
    QUOTATION = 3
    COLON = 4  # or anything else that leads into what follows
    UNSTOPPED = 5  # meant as a sentence, as a list item or the end of a note often is
    COUNT = 6


_CLOSER = Ending.COUNT
_FEWEST_WORDS = 5
_STOP_BEFORE_CLOSERS = re.compile(r"[.!?。！？…—] ?([\"'”’»«“」』]*)(?:[)）\]]| ?\[[\d,– -]+\])*$")
_MARKS = np.zeros(0xFF70, np.uint8)
for _ending, _marks in (
    (Ending.STOP, ".。．｡।"),
    (Ending.QUESTION, "?!？！…؟"),
    (Ending.COLON, ":：;；,，—"),
    (_CLOSER, "\"'”’»«“」』)）]"),
):
    _MARKS[characters.to_codes(_marks)] = _ending


def endings(corpus: Corpus, codes: Codes) -> Ints:
    """The `Ending` of each row, given the code points of the prose."""
    last = _MARKS.take(codes[corpus.prose_ends - 1], mode="clip")
    closed = (last == _CLOSER).nonzero()[0]
    for row, end in zip(closed.tolist(), corpus.prose_ends[closed].tolist(), strict=True):
        found = _STOP_BEFORE_CLOSERS.search(corpus.prose.text, max(0, end - 24), end)
        last[row] = (Ending.QUOTATION if found[1] else Ending.STOP) if found else Ending.NONE
    for row in ((last == 0) & (corpus.lengths >= _FEWEST_WORDS)).nonzero()[0].tolist():
        block = corpus.blocks.item(row)
        listed = corpus.prose.blocks[block].kind in ("list_item", "sentence")
        if listed or corpus.prose_starts[row] > corpus.prose.block_starts[block]:
            last[row] = Ending.UNSTOPPED
    return last
