"""How a text's rows fall into paragraphs, lists and sections."""

from collections.abc import Sequence

import numpy as np

from nutgraf import Block, Corpus
from nutgraf.arrays import Flags, Floats, Ints, lazy_property
from nutgraf_plugins.rankers.auto.endings import Ending

_LIST_ITEM, _QUOTATION = 1, 2
_KINDS = {"list_item": _LIST_ITEM, "quotation": _QUOTATION}
_LONGEST_CAPTION = 4
_SHORTEST_FULL_SENTENCE = 8


class Layout:
    """Every column has a value for each row. A *section* here ends at the very next heading."""

    def __init__(self, corpus: Corpus, endings: Ints) -> None:
        self._corpus = corpus
        self._endings = endings
        self._rows = np.arange(len(corpus))
        self.opens_document = corpus.positions == 0
        self.document_starts = self._rows - corpus.positions
        self.paragraph_starts = corpus.blocks.searchsorted(corpus.blocks)
        self.paragraph_ends = corpus.blocks.searchsorted(corpus.blocks, "right")
        self.opens_paragraph = self.paragraph_starts == self._rows

    def count_before(self, flags: Flags, starts: Ints | None = None) -> Ints:
        """How many flagged rows precede each row in its document, or from `starts` on."""
        before = np.add.accumulate(flags, dtype=np.intp) - flags
        return before - before[self.document_starts if starts is None else starts]

    def latest(self, flags: Flags) -> Ints:
        """The nearest flagged row that is not after each row, or else its document's first."""
        return np.maximum.accumulate(np.where(flags, self._rows, self.document_starts))

    def highest_in_document(self, values: Floats) -> Floats:
        highest = np.maximum.reduceat(values, self.opens_document.nonzero()[0], axis=-1)
        return highest.take(self.opens_document.cumsum() - 1, axis=-1)

    def of_row_before(self, values: Floats | Flags) -> Floats:
        """The value of the row before each row; 0 at the start of a document."""
        return values[self._rows - 1] * ~self.opens_document

    def of_row_after(self, values: Floats | Flags) -> Floats:
        """The value of the row after each row; 0 at the end of a document."""
        return (values * ~self.opens_document).take(self._rows + 1, axis=-1, mode="wrap")

    def highest_before(self, shares: Floats) -> Floats:
        """The highest of these values, each from 0 to 1, in the earlier rows of the document."""
        # Each document is lifted above those before it, so that one running maximum serves all.
        lift = self.document_starts
        return self.of_row_before(np.maximum.accumulate(shares + lift) - lift)

    @lazy_property
    def is_title(self) -> Flags:
        return np.logical_and(self._corpus.is_heading, self.opens_document)

    @lazy_property
    def is_list_item(self) -> Flags:
        return np.equal(self._kinds, _LIST_ITEM)

    @lazy_property
    def is_block_quotation(self) -> Flags:
        return np.equal(self._kinds, _QUOTATION)

    @lazy_property
    def levels(self) -> Ints:
        """A heading's depth, or how deeply a list item is nested."""
        return _of_rows(self._corpus, [block.level for block in _blocks(self._corpus)])

    @lazy_property
    def is_full_sentence(self) -> Flags:
        """Running prose: long enough to say something, with a full stop, and in no list."""
        is_long = self._corpus.lengths >= _SHORTEST_FULL_SENTENCE
        return np.logical_and(self._endings == Ending.STOP, is_long & (self._kinds == 0))

    @lazy_property
    def is_caption(self) -> Flags:
        """A heading, or a short line that serves as one, such as "Root cause:"."""
        unstopped = (self._endings == Ending.NONE) | (self._endings == Ending.COLON)
        is_short = self._corpus.lengths <= _LONGEST_CAPTION
        return np.logical_or(self._corpus.is_heading, unstopped & is_short & ~self.is_list_item)

    @lazy_property
    def captions(self) -> Ints:
        """The row of the nearest caption, or else the document's first."""
        return self.latest(self.is_caption)

    @lazy_property
    def section_starts(self) -> Ints:
        return self.latest(self._corpus.is_heading)

    @lazy_property
    def section_ends(self) -> Ints:
        return self.section_starts.searchsorted(self.section_starts, "right")

    @lazy_property
    def places_in_section(self) -> Ints:
        """-1 for a heading, and 0 for the sentence after it."""
        return self._rows - self.section_starts - self._corpus.is_heading[self.section_starts]

    @lazy_property
    def sections_before(self) -> Ints:
        """Only those count that have sentences."""
        return self.count_before(self.places_in_section == 0)[self.section_starts]

    @lazy_property
    def list_openers(self) -> Ints:
        """For a list item, the row above its list; for any other row, itself."""
        return self.latest(~self.is_list_item)

    @lazy_property
    def _kinds(self) -> Ints:
        return _kinds(self._corpus)


def list_items(corpus: Corpus) -> Flags:
    """`Layout.is_list_item`, for whoever needs no more of a layout."""
    return np.equal(_kinds(corpus), _LIST_ITEM)


def _kinds(corpus: Corpus) -> Ints:
    return _of_rows(corpus, [_KINDS.get(block.kind, 0) for block in _blocks(corpus)])


def _blocks(corpus: Corpus) -> Sequence[Block]:
    """From the first row's to the last row's, which may be a small part of the prose."""
    return corpus.prose.blocks[corpus.blocks.item(0) : corpus.blocks.item(-1) + 1]


def _of_rows(corpus: Corpus, of_blocks: list[int]) -> Ints:
    return np.array(of_blocks)[corpus.blocks - corpus.blocks.item(0)]
