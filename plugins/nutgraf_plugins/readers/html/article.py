"""Which of a page's blocks make up its article."""

from collections.abc import Sequence

import numpy as np

from nutgraf import Block
from nutgraf.arrays import offsets_of
from nutgraf_plugins.readers.html.walk import Region

#: A table with headings, or with no header and a cell this long, lays out the page.
_LAYOUT_CELL = 100


def article_blocks(
    blocks: Sequence[Block], sizes: Sequence[tuple[int, int]], regions: Sequence[Region]
) -> list[Block]:
    if not blocks:
        return []
    lengths, unlinked = np.array(sizes).T
    is_heading = np.array([block.is_heading for block in blocks])
    keep = is_heading | (unlinked * 6 >= lengths) | (unlinked > 20)
    weights = unlinked * (keep & ~is_heading)
    keep &= ~_covered(_beside_the_article(regions, weights, is_heading), len(blocks))
    if main := _main_region(regions, weights * keep):
        headlines = [r.first for r in regions if r.role == "headline" and r.first < main.end]
        keep &= _covered([main], len(blocks))
        # The headline often stands above the main element, or in a header within it.
        if headlines and not keep[headlines].any():
            keep[headlines[-1]] = True
    return _without_empty_sections(
        [block for block, kept in zip(blocks, keep, strict=True) if kept]
    )


def _beside_the_article(
    regions: Sequence[Region], weights: np.ndarray, is_heading: np.ndarray
) -> list[Region]:
    headings_before = offsets_of(is_heading).tolist()
    weight_before = offsets_of(weights).tolist()
    long_before = offsets_of(weights >= _LAYOUT_CELL).tolist()
    landmarks = np.zeros(len(weights), np.intp)
    landmarks[[region.first for region in regions if region.role == "headline"]] = 1
    landmarks_before = offsets_of(landmarks).tolist()
    total = max(weight_before[-1], 1)

    def is_tokenize_like(region: Region) -> bool:
        role, first, end = region
        share = (weight_before[end] - weight_before[first]) / total
        if role in ("table", "data_table"):
            has_paragraphs = long_before[end] > long_before[first]
            has_headings = headings_before[end] > headings_before[first]
            return not (has_headings or (has_paragraphs and role == "table"))
        if role not in ("aside", "comments"):
            return False
        # A name such as "has-sidebar" may belong to the wrapper of the whole page.
        if landmarks_before[end] > landmarks_before[first]:
            return share < 0.5
        return share < (0.8 if role == "aside" else 1)

    return [region for region in regions if is_tokenize_like(region)]


def _main_region(regions: Sequence[Region], weights: np.ndarray) -> Region | None:
    """The innermost main element with nearly all the prose, or else the one with the most."""
    before = offsets_of(weights).tolist()
    total = max(before[-1], 1)
    shares = {r: (before[r.end] - before[r.first]) / total for r in regions if r.role == "main"}
    best = max(shares, key=lambda region: min(shares[region], 0.9), default=None)
    if not best:
        return None
    others = sum(shares.values()) - shares[best]
    return best if shares[best] >= (0.9 if 0 < others < shares[best] / 2 else 0.6) else None


def _covered(regions: Sequence[Region], size: int) -> np.ndarray:
    depths = np.zeros(size + 1, np.intp)
    for _, first, end in regions:
        depths[first] += 1
        depths[end] -= 1
    return depths.cumsum()[:-1] > 0


def _without_empty_sections(blocks: Sequence[Block]) -> list[Block]:
    """Drops the headings of what was dropped, such as "References" and "Share this"."""
    kept: list[Block] = []
    for block in reversed(blocks):
        is_subheading = block.is_heading and block.level > 1
        if not is_subheading or (
            kept and not (kept[-1].is_heading and kept[-1].level <= block.level)
        ):
            kept.append(block)
    return kept[::-1]
