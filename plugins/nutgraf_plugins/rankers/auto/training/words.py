"""Fits what a scorer knows of single words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nutgraf.arrays import Floats
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.cues import EVIDENCE


class Example(NamedTuple):
    """A labelled text."""

    text: Facts
    #: How good each row is. For key points there are several such rows, one for each grade.
    targets: Floats
    #: For each term, how far the summaries or the main points use it, from 0 to 1.
    kept: Floats
    weight: float
    #: Texts of one family, such as a repository, may share a template.
    family: str


def keeping_odds(table: WordTable, examples: Sequence[Example]) -> Floats:
    """The log of how much oftener summaries use a term than others as frequent in the text."""
    actual, expected = np.full((2, len(table.terms) + 1), 3.0)
    for text, _, kept, weight, _ in examples:
        counts = np.bincount(text.corpus.terms, minlength=len(kept))
        bands = np.log2(np.maximum(counts, 1)).astype(int)
        rates = (np.bincount(bands, kept) + 0.5 * kept.mean()) / (np.bincount(bands) + 0.5)
        columns = table.columns(text.corpus)
        np.add.at(actual, columns, kept * weight**0.5)
        np.add.at(expected, columns, rates[bands] * weight**0.5)
    return np.log(actual / expected)[:-1]


def evidence_matrix(signal: str, table: WordTable, examples: Sequence[Example]) -> sparse.csr_array:
    """For all the examples' rows and the table's terms, how strongly a learned signal sees each."""
    rows, columns, strengths, size = [], [], [], 0
    for example in examples:
        found = EVIDENCE[signal](example.text)
        rows.append(found.rows + size)
        columns.append(table.columns(example.text.corpus)[found.terms])
        strengths.append(np.broadcast_to(found.strengths, len(found.rows)))
        size += example.text.size
    cells = np.concatenate(rows), np.concatenate(columns)
    matrix = sparse.csr_array((np.concatenate(strengths), cells), (size, len(table.terms) + 1))
    return matrix[:, :-1]
