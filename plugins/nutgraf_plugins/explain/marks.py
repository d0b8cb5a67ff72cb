"""The sentences as HTML, with a mark wherever a keyword stands."""

import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nutgraf import Corpus, Keyword

# With no role, a screen reader does not announce marks that are not even lit.
_MARK = '<mark role="none" class="{}">{}</mark>'
#: An occurrence may be this much longer than its keyword, as a plural is.
_LONGEST_ENDING = 4


class _Mark(NamedTuple):
    """A stretch of a sentence's text, and the number of the keyword that stands there."""

    start: int
    end: int
    keyword: int


def marked_rows(corpus: Corpus, keywords: Sequence[Keyword]) -> list[str]:
    marks = _marks_by_row(corpus, keywords)
    return [_marked(text, marks.get(row, [])) for row, text in enumerate(corpus.texts)]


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
        starts, ends = starts - corpus.prose_starts[rows], ends - corpus.prose_starts[rows]
        places = zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True)
        for row, start, end in dict.fromkeys(places):
            text = corpus.texts[row]
            # Code is shown with its line breaks, so places in the prose do not apply to it.
            if corpus.kind_at(row) == "code":
                start, end = 0, len(text)
            for place in _narrowed(keyword.text, text, max(start, 0), min(end, len(text))):
                marks[row].append(_Mark(*place, number))
    return marks


def _narrowed(keyword: str, text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Within text that a reader replaced, such as a table's row, a span is the whole of that."""
    if end - start > len(keyword) + _LONGEST_ENDING:
        pattern = re.compile(re.escape(keyword), re.IGNORECASE)
        if found := [match.span() for match in pattern.finditer(text, start, end)]:
            return found
    return [(start, end)] if start < end else []


def _marked(text: str, marks: list[_Mark]) -> str:
    """Keywords may overlap, so the text is cut wherever one of them starts or ends."""
    if not marks:
        return escape(text, quote=False)
    opening: dict[int, list[_Mark]] = defaultdict(list)
    for mark in marks:
        opening[mark.start].append(mark)
    cuts = sorted({0, len(text), *opening, *(mark.end for mark in marks)})
    pieces, covering = [], list[_Mark]()
    for left, right in pairwise(cuts):
        covering = [mark for mark in covering if mark.end > left] + opening[left]
        piece = escape(text[left:right], quote=False)
        names = [f"in{mark.keyword}" for mark in covering]
        names += [f"at{mark.keyword}" for mark in opening[left]]
        pieces.append(_MARK.format(" ".join(names), piece) if names else piece)
    return "".join(pieces)
