"""The prose of some documents as one clean string, with the way back to their sources.

Markup is gone, wrapped lines are joined, white space is single, and each block is one line.
Every later stage reads this string, so the way in which a file was saved cannot change a result.
"""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Ints, frozen, lazy_property, offsets_of, runs
from nutgraf.characters import (
    DASH,
    DIGIT,
    INVISIBLE,
    LETTER,
    LINE_BREAK,
    ODD,
    RADICAL,
    SPACE,
    WIDE,
    WIDE_RANGES,
    Codes,
)
from nutgraf.document import HEADING_KINDS, Block, Document, InlineKind
from nutgraf.patterns import compile_on_first_use

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_WIDE = f"[{WIDE_RANGES}]"
# Chinese with a blank after every character, as OCR and some PDFs give it.
_SPACED_OUT = compile_on_first_use(rf" (?<={_WIDE} )(?:{_WIDE} ){{3,}}{_WIDE}")
_NOTHING = np.zeros(0, np.intp)
_LITERALS: tuple[InlineKind, ...] = ("code", "math")


class Prose:
    """`text` holds every block of `documents`, each between two line feeds.

    Positions called *source positions* count through all the sources laid end to end.
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = tuple(documents)
        self.blocks: list[Block] = []
        self.document_starts = [0]
        pieces, origins, breaks, owners = ["\n"], [0], [0], []
        for number, document in enumerate(self.documents):
            base = self.document_starts[-1]
            _add_pieces(document, base, pieces, origins, breaks)
            self.blocks += document.blocks
            owners += [number] * len(document.blocks)
            self.document_starts.append(base + len(document.source) + 1)
        self.kinds = {block.kind for block in self.blocks}
        self.has_headings = not self.kinds.isdisjoint(HEADING_KINDS)
        self.has_extras = not self.kinds.isdisjoint(("table_row", "code"))
        self._has_markup = any(each.inlines or each.replacements for each in self.documents)
        self.block_documents: Ints = np.array(owners, np.intp)
        self._origins = np.array(origins)
        self._piece_starts = offsets_of(np.fromiter(map(len, pieces), np.intp, len(pieces)))
        separators = self._piece_starts[breaks]
        self.text, self._cuts, self._removed = _tidy("".join(pieces), separators)
        #: Where each block starts in `text`, and where one more would.
        self.block_starts: Ints = self._after_tidying(separators) + 1

    def source_spans(self, starts: Ints, ends: Ints, with_markup: bool) -> tuple[Ints, Ints]:
        """Spans of `text` as source positions, perhaps with the markup right around them."""
        positions = self._to_source(np.concatenate([starts, ends - 1]))
        starts, lasts = positions[: len(starts)], positions[len(starts) :]
        ends = lasts + 1
        if not self._has_markup:
            return starts, ends
        replaced_starts, replaced_ends = self._replaced
        if len(replaced_starts):
            # A span that touches a replacement takes in the whole of it.
            first = replaced_starts.searchsorted(starts, "right") - 1
            inside = (first >= 0) & (starts < replaced_ends[first])
            starts = np.where(inside, replaced_starts[first], starts)
            last = replaced_starts.searchsorted(lasts, "right") - 1
            ends = np.where(last >= 0, np.maximum(ends, replaced_ends[last]), ends)
        if not with_markup:
            return starts, ends
        openings, closings = self._adjoining_markup
        return _follow(starts, openings), _follow(ends, closings)

    def text_starts(self, documents: Ints) -> Ints:
        """Where these documents start in `text`. One past the last document gives its end."""
        return self.block_starts[self.block_documents.searchsorted(documents)]

    def sentence_text(self, start: int, end: int) -> str:
        """A sentence as it is shown: its span of `text`, but code keeps its line breaks."""
        if "code" in self.kinds and start in self._code_texts:
            return self._code_texts[start]
        return self.text[start:end]

    def unbreakable_spans(self) -> Iterator[tuple[Ints, Ints]]:
        """Sets of spans of `text` in which no sentence may end: literals and replacements."""
        if not self._has_markup:
            return
        yield from self.literals.values()
        starts, ends = self._replaced
        if len(starts):
            starts, ends = self._from_source(np.array([starts, ends]))
            yield starts, ends

    def inline_spans(self, kind: InlineKind) -> tuple[Ints, Ints]:
        """The starts and ends in `text` of the inlines of one kind, in order of their starts."""
        return self._inline_spans.get(kind, (_NOTHING, _NOTHING))

    @lazy_property
    def codes(self) -> Codes:
        """The code points of `text`."""
        return characters.to_codes(self.text)

    @lazy_property
    def literals(self) -> dict[str, tuple[Ints, Ints]]:
        """The `inline_spans` of `code` and `math`, for each of the two that occurs."""
        return {kind: self._inline_spans[kind] for kind in _LITERALS if kind in self._inline_spans}

    @lazy_property
    def _inline_spans(self) -> dict[InlineKind, tuple[Ints, Ints]]:
        """Every kind at once, since finding places in `text` has a high fixed cost."""
        inlines = sorted(
            (kind, base + text_start, base + text_end)
            for base, document in zip(self.document_starts, self.documents, strict=False)
            for _, text_start, text_end, _, kind in document.inlines
        )
        if not inlines:
            return {}
        kinds, *edges = zip(*inlines, strict=True)
        starts, ends = frozen(self._from_source(np.array(edges)))
        rows = {
            kind: slice(bisect_left(kinds, kind), bisect_right(kinds, kind)) for kind in set(kinds)
        }
        return {kind: (starts[own], ends[own]) for kind, own in rows.items()}

    def _to_source(self, positions: Ints) -> Ints:
        if len(self._cuts):
            cuts_before = self._cuts_in_text[1:].searchsorted(positions, "right")
            positions = positions + self._removed[cuts_before]
        pieces = self._piece_starts.searchsorted(positions, "right") - 1
        origins = self._origins[pieces]
        positions = origins + (positions - self._piece_starts[pieces])
        if not self._has_markup:
            return positions
        # A replacement may be longer than its source, and must not reach into the next piece.
        limits = np.maximum(origins, self._origins.take(pieces + 1, mode="clip") - 1)
        return np.minimum(positions, limits)

    def _from_source(self, positions: Ints) -> Ints:
        pieces = self._origins.searchsorted(positions, "right") - 1
        untidy = self._piece_starts[pieces] + (positions - self._origins[pieces])
        return self._after_tidying(np.minimum(untidy, self._piece_starts[pieces + 1]))

    def _after_tidying(self, positions: Ints) -> Ints:
        if not len(self._cuts):
            return positions
        cuts_before = self._cuts.searchsorted(positions)
        # A position within a cut goes to where that cut was made.
        return np.maximum(positions - self._removed[cuts_before], self._cuts_in_text[cuts_before])

    @lazy_property
    def _cuts_in_text(self) -> Ints:
        """0, and then where in `text` each cut was made."""
        return np.concatenate([[0], self._cuts - self._removed[:-1]])

    @lazy_property
    def _adjoining_markup(self) -> tuple[dict[int, int], dict[int, int]]:
        openings, closings = {}, {}
        for base, document in zip(self.document_starts, self.documents, strict=False):
            for start, text_start, text_end, end, _ in document.inlines:
                if start < text_start < text_end:
                    openings[base + text_start] = base + start
                if text_start < text_end < end:
                    closings[base + text_end] = base + end
        return openings, closings

    @lazy_property
    def _replaced(self) -> tuple[Ints, Ints]:
        """The source positions of the replacements that show some text, in order."""
        spans = sorted(
            (base + start, base + end)
            for base, document in zip(self.document_starts, self.documents, strict=False)
            for start, end, text in document.replacements
            if text.strip()
        )
        if not spans:
            return _NOTHING, _NOTHING
        starts, ends = np.array(spans).T
        return starts, ends

    @lazy_property
    def _code_texts(self) -> dict[int, str]:
        """The text of each code block with its line breaks, by the block's start in `text`."""
        texts = {
            (number, start): text
            for number, document in enumerate(self.documents)
            for start, _, text in document.replacements
            if "\n" in text
        }
        places = zip(self.block_documents.tolist(), self.block_starts.tolist(), strict=False)
        return {
            start: texts[number, block.start]
            for block, (number, start) in zip(self.blocks, places, strict=True)
            if block.kind == "code" and (number, block.start) in texts
        }


def _follow(positions: Ints, steps: dict[int, int]) -> Ints:
    if not steps:
        return positions
    moved = []
    for position in positions.tolist():
        while position in steps:
            position = steps[position]
        moved.append(position)
    return np.array(moved, np.intp)


def _add_pieces(
    document: Document, base: int, pieces: list[str], origins: list[int], breaks: list[int]
) -> None:
    """Adds each piece of text to read, with its source position, and a line feed after each block.

    `breaks` gets the index of each of those line feeds among the pieces.
    """
    source = document.source
    edits: list[tuple[int, int, str]] = list(document.replacements)
    for start, text_start, text_end, end, _ in document.inlines:
        edits += (start, text_start, ""), (text_end, end, "")
    edits.sort()
    upcoming = chain(edits, repeat((sys.maxsize, 0, "")))
    start, stop, text = next(upcoming)
    for _, block_start, end, _, _ in document.blocks:
        position = block_start
        while start < end:
            if start >= position:
                pieces.append(source[position:start] + (text if start < stop else ""))
                origins.append(base + position)
            if start >= block_start and stop > position:
                position = stop if stop < end else end
            start, stop, text = next(upcoming)
        pieces += source[position:end], "\n"
        origins += base + position, base + end
        breaks.append(len(pieces) - 1)


def _tidy(text: str, separators: Ints) -> tuple[str, Ints, Ints]:
    """Make white space single and drop what is invisible.

    Also returns where each cut starts in `text`, and how much was removed before each.
    """
    codes = characters.to_codes(text)
    kinds = characters.kinds_of(codes)
    kinds[separators] = SPACE
    present = int(np.bitwise_or.reduce(kinds))
    if present & RADICAL:
        text = characters.without_radicals(text)
        codes = characters.to_codes(text)
    if present & WIDE:
        for spaced_out in _SPACED_OUT.finditer(text):
            kinds[spaced_out.start() : spaced_out.end() : 2] = INVISIBLE | ODD
    if "\x1b" in text:
        for code in _COLOUR_CODE.finditer(text):
            kinds[code.start() : code.end()] = INVISIBLE | ODD
    blank = (kinds & (SPACE | ODD)).astype(bool)
    doubled = blank[1:] & blank[:-1]
    untidy = (kinds & ODD).astype(bool)
    untidy[1:] |= doubled
    untidy[:-1] |= doubled
    untidy[separators] = False
    if not np.count_nonzero(untidy):
        return text, _NOTHING, _NOTHING

    starts, ends = runs(untidy)
    inside = np.bitwise_or.reduceat(kinds, np.array([starts, ends]).ravel("F"))[::2]
    before = kinds.take(starts - 1)
    beside = before | kinds.take(ends)
    # A run leaves one space, but none at the edge of a block, where a separator is beside it.
    spaced = (inside & SPACE) > (beside & SPACE)
    if present & LINE_BREAK:
        before_dashes = starts - 2 - (kinds[starts - 2] & DASH > 0)
        after_dash = np.logical_and(before & DASH, kinds[before_dashes] & (LETTER | DIGIT))
        spaced &= ~np.logical_and(inside & LINE_BREAK, np.logical_or(beside & WIDE, after_dash))

    codes = codes.copy()
    codes[starts] = ord(" ")
    cuts = starts + spaced
    untidy[starts] = ~spaced
    lengths = ends - cuts
    is_cut = lengths > 0
    return characters.to_text(codes[~untidy]), cuts[is_cut], offsets_of(lengths[is_cut])
