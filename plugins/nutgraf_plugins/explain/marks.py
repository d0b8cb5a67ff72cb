"""The sentences as HTML, with a mark wherever a keyword stands."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nutgraf import Corpus, Keyword

# With no role, a screen reader does not announce marks that are not even lit.
_MARK = '<mark role="none" class="{}">{}</mark>'


class _Mark(NamedTuple):
    """A stretch of `prose.text`, and the number of the keyword that stands there."""

    start: int
    end: int
    keyword: int


def marked_rows(corpus: Corpus, keywords: Sequence[Keyword]) -> list[str]:
    marks = _marks_by_row(corpus, keywords)
    spans = zip(corpus.prose_starts.tolist(), corpus.prose_ends.tolist(), strict=True)
    return [
        # Code is shown with its line breaks, so places in the prose do not apply to it.
        _marked(corpus.prose.text, start, end, marks[row])
        if row in marks and corpus.kind_at(row) != "code"
        else escape(corpus.text_at(row), quote=False)
        for row, (start, end) in enumerate(spans)
    ]


def _marks_by_row(corpus: Corpus, keywords: Sequence[Keyword]) -> dict[int, list[_Mark]]:
    """A keyword's spans are in the source, so each character of the prose is traced to there."""
    prose = corpus.prose
    characters = np.arange(1, len(prose.text))
    source_starts, source_ends = prose.source_spans(characters, characters + 1, with_markup=False)
    marks: dict[int, list[_Mark]] = defaultdict(list)
    for number, keyword in enumerate(keywords):
        spans = np.array(keyword.spans, np.intp).reshape(-1, 3)
        bases = np.array(prose.document_starts)[spans[:, 0]]
        starts = 1 + source_ends.searchsorted(bases + spans[:, 1], "right")
        ends = 1 + source_starts.searchsorted(bases + spans[:, 2])
        rows = corpus.prose_ends.searchsorted(starts, "right").clip(max=len(corpus) - 1)
        starts = np.maximum(starts, corpus.prose_starts[rows])
        ends = np.minimum(ends, corpus.prose_ends[rows])
        for row, start, end in zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True):
            if start < end:
                marks[row].append(_Mark(start, end, number))
    return marks


def _marked(text: str, start: int, end: int, marks: list[_Mark]) -> str:
    """Keywords may overlap, so the text is cut wherever one of them starts or ends."""
    opening: dict[int, list[_Mark]] = defaultdict(list)
    for mark in marks:
        opening[mark.start].append(mark)
    cuts = sorted({start, end, *opening, *(mark.end for mark in marks)})
    pieces, covering = [], list[_Mark]()
    for left, right in pairwise(cuts):
        covering = [mark for mark in covering if mark.end > left] + opening[left]
        piece = escape(text[left:right], quote=False)
        names = [f"in{mark.keyword}" for mark in covering]
        names += [f"at{mark.keyword}" for mark in opening[left]]
        pieces.append(_MARK.format(" ".join(names), piece) if names else piece)
    return "".join(pieces)
