"""The lines that are a page's own, in the order in which they are read."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from nutgraf_plugins.readers.pdf.lines import Line
from nutgraf_plugins.readers.text.lines import is_wide
from nutgraf_plugins.readers.text.pages import body_ranges

_FEWEST_ROWS = 3


def body_lines(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    pages = _without_stamps([_without_line_numbers(page) for page in pages])
    return [_by_column(page) for page in _without_furniture(pages)]


def _without_line_numbers(page: Sequence[Line]) -> Sequence[Line]:
    """Manuscripts and court papers number every line, or every fifth, in a margin."""
    pieces = [piece for line in page for piece in line.pieces or [line]]
    numbers = [piece for piece in pieces if piece.text.isdecimal() and len(piece.text) < 6]
    words = [piece for piece in pieces if not piece.text.isdecimal()]
    if len(numbers) < 2 or not words:
        return page
    # A running head may reach into the margins.
    left = sorted(piece.left for piece in words)[len(words) // 8]
    right = sorted(piece.right for piece in words)[-1 - len(words) // 8]
    unwanted: set[Line] = set()
    for margin in [n for n in numbers if n.right < left], [n for n in numbers if n.left > right]:
        steps = Counter(int(b.text) - int(a.text) for a, b in pairwise(margin))
        for step, count in steps.most_common(1):
            if step in (1, 5, 10) and (count + 2) * step >= 0.4 * len(words):
                unwanted.update(margin)
    kept = [[piece for piece in line.pieces or [line] if piece not in unwanted] for line in page]
    return [_joined(pieces) for pieces in kept if pieces] if unwanted else page


def _joined(pieces: Sequence[Line]) -> Line:
    longest = max(pieces, key=lambda piece: len(piece.text))
    text = " ".join(piece.text for piece in pieces)
    return Line(text, pieces[0].left, pieces[-1].right, longest.bottom, longest.size, tuple(pieces))


def _without_stamps(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """A level watermark is the same large line in the same place on most pages."""
    sizes = sorted(line.size for page in pages for line in page)
    large = Counter(
        line for page in pages for line in set(page) if line.size > 2 * sizes[len(sizes) // 2]
    )
    stamps = {line for line, count in large.items() if count > max(1, len(pages) / 2)}
    return [[line for line in page if line not in stamps] for page in pages]


def _without_furniture(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """A running head may be drawn at any moment, so its place on the page is what counts."""
    downwards = [sorted(page, key=lambda line: -line.bottom) for page in pages]
    ranges = body_ranges([[line.text for line in page] for page in downwards])
    bodies = [set(page[first:end]) for page, (first, end) in zip(downwards, ranges, strict=True)]
    return [
        [line for line in page if line in body] for page, body in zip(pages, bodies, strict=True)
    ]


def _by_column(page: list[Line]) -> list[Line]:
    """Most programs draw one column after another, but some draw the whole page row by row."""
    pieces = [piece for line in page for piece in line.pieces or [line]]
    edges = _column_edges(pieces)
    if not edges:
        return page
    ordered: list[Line] = []
    band: list[Line] = []

    def column_at(place: float) -> int:
        return bisect_right(edges, place)

    for piece in pieces:
        spans = column_at(piece.left) != column_at(piece.right - piece.size)
        if spans or (band and band[-1].bottom - piece.bottom > 3.2 * piece.size):
            ordered += sorted(band, key=lambda each: column_at(each.left))
            band = []
        (ordered if spans else band).append(piece)
    return ordered + sorted(band, key=lambda each: column_at(each.left))


def _column_edges(pieces: Sequence[Line]) -> list[float]:
    """Where the drawing hops to the right, row after row, from running text to running text."""
    wide = [piece for piece in pieces if piece.right - piece.left > 8 * piece.size]
    hops = [
        piece
        for number, piece in enumerate(wide)
        # PDFium may change the order of pieces that are nearly level.
        if any(
            before.right < piece.left and abs(before.bottom - piece.bottom) < 1.5 * piece.size
            for before in wide[max(0, number - 3) : number]
        )
    ]
    groups: list[list[Line]] = []
    for piece in sorted(hops, key=lambda piece: piece.left):
        if not groups or piece.left > groups[-1][0].left + 3 * piece.size:
            groups.append([])
        groups[-1].append(piece)
    edges = []
    for group in groups:
        edge = group[0].left - group[0].size / 2
        top, bottom = max(p.bottom for p in group), min(p.bottom for p in group)
        crossing = sum(p.left < edge < p.right and bottom <= p.bottom <= top for p in pieces)
        # The cells of a table each start afresh.
        runs_on = any(piece.text[0].islower() or is_wide(piece.text) for piece in group)
        if len(group) >= max(_FEWEST_ROWS, crossing) and runs_on:
            edges.append(edge)
    return edges
