"""Which of a page's blocks make up its article."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from nutgraf import Block
from nutgraf.arrays import Flags, Ints, offsets_of
from nutgraf_plugins.readers.html.walk import Region, Walk

#: A block with this many characters outside links is a paragraph, and no label or table cell.
_PARAGRAPH_LENGTH = 100
#: One this long that ends in a full stop is a sentence, and no abbreviation.
_SENTENCE_LENGTH = 8
_TABLES = ("table", "data_table")


class Page:
    """A block's weight is its length outside links, and a region's share its part of the total."""

    def __init__(self, blocks: Sequence[Block], walk: Walk) -> None:
        self._blocks, self._regions = blocks, walk.regions
        self._sizes = walk.sizes
        lengths, unlinked, is_closed = np.array(walk.sizes, np.intp).reshape(-1, 3).T
        is_heading = np.array([block.is_heading for block in blocks], bool)
        self._is_text = is_heading | (unlinked * 6 >= lengths) | (unlinked > 20)
        self._is_text |= is_closed * unlinked >= _SENTENCE_LENGTH
        self._weights = unlinked * (self._is_text & ~is_heading)
        is_headline = np.zeros(len(blocks), np.intp)
        is_headline[[region.first for region in self._regions if region.role == "headline"]] = 1
        self._weight_before = offsets_of(self._weights).tolist()
        self._headings_before = offsets_of(is_heading).tolist()
        self._headlines_before = offsets_of(is_headline).tolist()
        self._paragraphs_before = offsets_of(self._weights >= _PARAGRAPH_LENGTH).tolist()
        self._closed_weight_before = offsets_of(is_closed * self._weights).tolist()
        self._sentences_before = offsets_of(is_closed * self._weights >= _SENTENCE_LENGTH).tolist()

    def article(self) -> tuple[list[Block], list[Region]]:
        """The article's blocks, and the regions of its tables and code."""
        regions, size = self._regions, len(self._blocks)
        beside = [region for region in regions if self._is_beside_the_article(region)]
        data = self._data()
        keep = self._is_text & ~_covered(((r.first, r.end) for r in beside + data), size)
        if main := _main_region(regions, self._weights * keep):
            headlines = [r.first for r in regions if r.role == "headline" and r.first < main.end]
            keep &= _covered([(main.first, main.end)], size)
            # The headline often stands above the main element, or in a header within it.
            if headlines and not keep[headlines].any():
                keep[headlines[-1]] = True
            data = [region for region in data if main.start <= region.start < main.stop]
        starts = np.array([region.start for region in data], np.intp)
        outside = _covered((starts.searchsorted([r.start, r.stop]) for r in beside), len(data))
        data = list(compress(data, ~outside))
        return _without_empty_sections(list(compress(self._blocks, keep)), data), data

    def without_data(self) -> tuple[list[Block], list[Region]]:
        """Like `article`, for HTML that has nothing beside its text."""
        data = self._data()
        is_data = _covered(((region.first, region.end) for region in data), len(self._blocks))
        return list(compress(self._blocks, ~is_data)), data

    def chapter(self) -> tuple[list[Block], list[Region]]:
        """Like `without_data`, and without the entries of a list of contents."""
        blocks, data = self.without_data()
        entries = {
            block
            for block, (length, unlinked, is_closed) in zip(self._blocks, self._sizes, strict=True)
            if length and not (unlinked or is_closed or block.is_heading)
        }
        return [block for block in blocks if block not in entries], data

    def _data(self) -> list[Region]:
        """The regions of tables and code, in order, without those inside another."""
        outermost: list[Region] = []
        for region in sorted(filter(self._is_data, self._regions), key=lambda each: each.start):
            if not outermost or region.start >= outermost[-1].stop:
                outermost.append(region)
        return outermost

    def _is_data(self, region: Region) -> bool:
        """True of code, and of a table unless it only lays out headings or paragraphs."""
        if region.role not in _TABLES:
            return region.role == "code"
        if _has(self._headings_before, region):
            return False
        has_paragraphs = _has(self._paragraphs_before, region)
        if region.role == "table":  # with no header
            return not (has_paragraphs or _has(self._sentences_before, region))
        return not (has_paragraphs and self._share(region) >= 0.8)

    def _is_beside_the_article(self, region: Region) -> bool:
        role, share = region.role, self._share(region)
        if role == "notice":
            return True
        if role == "teaser":
            return share < 0.5
        if role == "doubtful":
            return share < 0.5 and not _has(self._sentences_before, region)
        if role == "awaiting_script":
            return max(share, _part(self._closed_weight_before, region)) < 0.5
        if role not in ("aside", "comments"):
            return False
        # A name such as "sidebar-wrap" may belong to the wrapper of the whole article.
        if _has(self._headlines_before, region):
            return share < 0.5 and not _has(self._paragraphs_before, region)
        if role == "comments":  # which follow what they comment on
            return share < (1 if self._weight_before[region.first] else 0.5)
        return share < 0.8

    def _share(self, region: Region) -> float:
        return _part(self._weight_before, region)


def _part(total_before: list[int], region: Region) -> float:
    return (total_before[region.end] - total_before[region.first]) / max(total_before[-1], 1)


def _has(count_before: list[int], region: Region) -> bool:
    return count_before[region.end] > count_before[region.first]


def _main_region(regions: Sequence[Region], weights: Ints) -> Region | None:
    """The innermost main element with nearly all the prose, or else the one with the most."""
    before = offsets_of(weights).tolist()
    mains = [r for r in regions if r.role in ("main", "awaiting_script")]
    shares = {region: _part(before, region) for region in mains}
    best = max(shares, key=lambda region: min(shares[region], 0.9), default=None)
    if not best:
        return None
    others = sum(shares.values()) - shares[best]
    return best if shares[best] >= (0.9 if 0 < others < shares[best] / 2 else 0.6) else None


def _covered(ranges: Iterable[Sequence[int] | Ints], size: int) -> Flags:
    depths = np.zeros(size + 1, np.intp)
    for first, end in ranges:
        depths[first] += 1
        depths[end] -= 1
    return depths.cumsum()[:-1] > 0


def _without_empty_sections(blocks: Sequence[Block], data: Sequence[Region]) -> list[Block]:
    """Drops the headings of what was dropped, such as "References" and "Share this"."""
    stand_ins = [Block("code", region.start, region.stop) for region in data]
    kept: list[Block] = []
    for block in sorted([*blocks, *stand_ins], key=lambda block: -block.start):
        is_subheading = block.is_heading and block.level > 1
        has_body = kept and not (kept[-1].is_heading and kept[-1].level <= block.level)
        if has_body or not is_subheading:
            kept.append(block)
    return [block for block in reversed(kept) if block.kind != "code"]
