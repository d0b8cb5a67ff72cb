"""The parts of a text in which a question's words may stand for a sentence that lacks them."""

from enum import IntEnum

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Flags, Ints


class Around(IntEnum):
    ITSELF = 0
    BEFORE = 1
    TWO_BEFORE = 2
    PARAGRAPH_OPENING = 3
    HEADING = 4
    OUTER_HEADING = 5
    OUTERMOST_HEADING = 6
    #: A document's first row, and its first that is no heading.
    TITLE = 7
    FIRST_SENTENCE = 8
    AFTER = 9
    PARAGRAPH = 10


def surroundings_of(corpus: Corpus, sentences: Ints, is_label: Flags) -> Ints:
    """For each of `Around`, where it is for each of these rows, or -1 if there is none.

    That is a row of the corpus. Paragraphs are numbered on from the last row, by their blocks.
    """
    size, rows, blocks = len(corpus), sentences, corpus.blocks[sentences]
    first_rows = rows - corpus.positions[rows]
    around = np.full((len(Around), len(rows)), -1)
    around[: Around.TWO_BEFORE + 1] = rows - np.arange(3)[:, None]
    around[Around.PARAGRAPH_OPENING] = corpus.blocks.searchsorted(blocks)
    around[Around.TITLE] = first_rows
    around[Around.FIRST_SENTENCE] = rows[rows.searchsorted(first_rows)]
    around[Around.AFTER, :-1] = np.where(first_rows[1:] == first_rows[:-1], rows[1:], -1)
    around[Around.PARAGRAPH] = size + blocks
    if len(rows) < size:
        around[Around.HEADING : Around.OUTERMOST_HEADING + 1] = _headings(corpus)[:, rows]
    if is_label.any():
        _put_labels_first(around[Around.HEADING : Around.OUTERMOST_HEADING + 1], rows, is_label)
    around[around < first_rows] = -1
    return around


def _put_labels_first(headings: Ints, rows: Ints, is_label: Flags) -> None:
    """A label is the innermost heading of the rows after it, up to the next label or heading."""
    labels = np.maximum.accumulate(np.where(is_label, np.arange(len(is_label)), -1))[rows]
    is_under_label = (labels > headings[0]) & (labels < rows)
    headings[:, is_under_label] = np.vstack([labels, headings[:-1]])[:, is_under_label]


def _headings(corpus: Corpus) -> Ints:
    """Each row's heading, and the two above that one, short of the title."""
    # Each array has a last cell of -1, which is what "no section" looks up.
    sections, own = corpus.sections, corpus.section_numbers
    parents = np.array([*(-1 if each.parent is None else each.parent for each in sections), -1])
    rows = np.full(len(sections) + 1, -1)
    rows[own[corpus.is_heading]] = corpus.is_heading.nonzero()[0]
    headings = rows[np.array([own, parents[own], parents[parents[own]]])]
    outer = headings[1:]
    outer[corpus.positions[outer] == 0] = -1
    return headings
