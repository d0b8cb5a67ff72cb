"""A changelog lists its releases newest first, and its reader wants to hear of the newest."""

import re
from itertools import groupby, pairwise

import numpy as np

from nutgraf.arrays import Ints
from nutgraf_plugins.rankers.auto.facts import Facts

#: A version, or a date that opens on its year.
_NUMBERS = re.compile(r"(?<![\d.])(?:\d{4}(?:[-/]\d\d?){2}|\d{1,4}(?:\.\d{1,4}){1,3})")
_FEWEST_RELEASES = 3
#: A fix to an older series may stand out of order.
_MOSTLY = 0.8


def newer_releases(text: Facts) -> Ints:
    """For each row in the section of a release, how many releases its document lists before it."""
    corpus, layout = text.corpus, text.layout
    counts = np.zeros(text.size, np.intp)
    headings = corpus.is_heading.nonzero()[0].tolist()
    for document, own in groupby(headings, layout.document_starts.item):
        rows = list(own)
        if not (releases := _releases(text, rows)):
            continue
        ends = [*rows[1:], layout.document_starts.searchsorted(document, "right")]
        count = level = 0
        for row, end in zip(rows, ends, strict=True):
            if row in releases:
                count, level = releases[row], layout.levels.item(row)
            elif layout.levels.item(row) < level:
                count = 0
            counts[row:end] = count
    return counts


def _releases(text: Facts, headings: list[int]) -> dict[int, int]:
    """The place of each heading that names a release. Falling numbers tell them from sections."""
    found = {row: _NUMBERS.search(text.corpus.text_at(row)) for row in headings}
    versions = {row: list(map(int, re.split("[-/.]", it[0]))) for row, it in found.items() if it}
    falls = sum(newer > older for newer, older in pairwise(versions.values()))
    if len(versions) < _FEWEST_RELEASES or falls < _MOSTLY * (len(versions) - 1):
        return {}
    return {row: place for place, row in enumerate(versions)}
