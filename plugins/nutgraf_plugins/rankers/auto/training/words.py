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
    weight: float
    #: Texts of one family, such as a repository, may share a template.
    family: str
    #: For each term, the share of the reference summaries that use it, if there are some.
    kept: Floats = np.zeros(0)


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
