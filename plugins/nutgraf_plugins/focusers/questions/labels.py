"""How sentences end, and which of them are *labels*: headings that are not marked as such.

Plain text has no other kind: "Returns", "1.3. Scope", "How do I reset my password?".
"""

from enum import IntEnum

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Flags, Ints


class Ending(IntEnum):
    STATEMENT = 0
    QUESTION = 1
    COLON = 2
    NONE = 3


# After a closing mark, a statement is the likeliest.
_MARKS = {Ending.STATEMENT: '.。!！"”」』', Ending.QUESTION: "?？", Ending.COLON: ":："}
_ENDING_OF = {mark: ending.value for ending, marks in _MARKS.items() for mark in marks}
#: A longer line with a colon introduces only what comes next.
_MOST_WORDS_IN_LABEL = {Ending.QUESTION: 16, Ending.COLON: 4, Ending.NONE: 12}


def endings_of(corpus: Corpus) -> Ints:
    """A table's row and a block of code count as statements."""
    text, none = corpus.prose.text, Ending.NONE.value
    endings = np.array([_ENDING_OF.get(text[end - 1], none) for end in corpus.prose_ends.tolist()])
    if not corpus.prose.kinds.isdisjoint(("table_row", "code")):
        endings[[bool(corpus.kind_at(row)) for row in range(len(corpus))]] = Ending.STATEMENT
    return endings


def label_flags(corpus: Corpus, endings: Ints) -> Flags:
    flags: Flags = (endings != Ending.STATEMENT.value) & ~corpus.is_heading
    for row in flags.nonzero()[0].tolist():
        is_short = corpus.lengths.item(row) <= _MOST_WORDS_IN_LABEL[endings.item(row)]
        flags[row] = is_short and _stands_over_text(corpus, endings, row)
    return flags


def _stands_over_text(corpus: Corpus, endings: Ints, row: int) -> bool:
    """Whether the row is a line by itself, above a sentence or a list."""
    if row + 1 == len(corpus) or not corpus.positions[row + 1]:
        return False
    numbers = corpus.blocks.item(row), corpus.blocks.item(row + 1)
    line, below = (corpus.prose.blocks[number] for number in numbers)
    before = corpus.blocks.item(row - 1) if corpus.positions[row] else None
    if numbers[0] in (before, numbers[1]) or line.speaker or below.is_heading:
        return False
    if line.kind == "list_item":  # "6. Security" is read as a list of one item
        follows_item = before is not None and corpus.prose.blocks[before].kind == "list_item"
        if follows_item or below.kind == "list_item":
            return False
    elif line.kind != "paragraph":
        return False
    return below.kind == "list_item" or bool(endings[row + 1] != Ending.NONE)
