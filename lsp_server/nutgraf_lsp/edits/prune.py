"""Deletes sentences, and leaves all else as it was typed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

import nutgraf
from nutgraf import Block, Corpus, NutgrafError
from nutgraf_lsp.edits import NEWLINE, Edit, Reader, applied, line_above, line_start, squeezed
from nutgraf_lsp.edits.marks import paired_marks
from nutgraf_lsp.edits.syntax import Syntax

_TRIES = 12
_EMPTY_LINE = re.compile(r"[ \t>]*(?:\r\n|\r|\n)")
_NEXT_INDENT = re.compile(r"(?:[ \t>]*(?:\r\n|\r|\n))*+([ \t>]*)(?=\S)")


def prune(corpus: Corpus, dropped: Sequence[int], syntax: Syntax, read: Reader) -> list[Edit]:
    """A sentence stays if the rest would read differently without it, as a list's lead-in may."""
    pruner, rows = _Pruner(corpus, syntax), list(dropped)
    for _ in range(_TRIES):
        edits, rows = pruner.edits(rows)
        if not rows:
            break
        result = nutgraf.Prose([read(applied(corpus.documents[0].source, edits))])
        needed = _first_needed(corpus, rows, result)
        if needed is None:
            return edits
        rows.remove(needed)
    raise NutgrafError("deleting these sentences would damage the markup, so nothing was changed")


def _first_needed(corpus: Corpus, dropped: list[int], result: nutgraf.Prose) -> int | None:
    """The dropped sentence nearest to where the result is not the old prose without them."""
    text = corpus.prose.text
    starts = [0, *corpus.prose_ends[dropped].tolist()]
    ends = [*corpus.prose_starts[dropped].tolist(), len(text)]
    pieces = [squeezed(text[start:end]) for start, end in zip(starts, ends, strict=True)]
    expected, found = "".join(pieces), squeezed(result.text)
    if expected == found:
        return None
    pairs = enumerate(zip_longest(expected, found))
    agreed = next(place for place, (one, other) in pairs if one != other)
    places = list(accumulate(map(len, pieces[:-1])))
    return min(zip(places, dropped, strict=True), key=lambda it: (abs(it[0] - agreed), -it[1]))[1]


class _Pruner:
    def __init__(self, corpus: Corpus, syntax: Syntax) -> None:
        self._corpus, self._syntax = corpus, syntax
        document = corpus.documents[0]
        self._source = document.source
        self._blank = re.compile(f"(?:{syntax.blank})*")
        self._blank_at_end = re.compile(f"(?:{syntax.blank})*\\Z")
        self._wrapped = re.compile(f"(?:{syntax.opening})\0{syntax.closing}")
        self._opening = re.compile(f"(?:{syntax.opening})\\Z")
        # Each mark of a pair, as (start, end, the pair), in order.
        self._marks = sorted(
            (start, end, pair)
            for pair in paired_marks(document, syntax)
            for start, end in (pair[:2], pair[2:4])
            if start < end
        )
        self._mark_starts = [mark[0] for mark in self._marks]
        self._hidden = {start: end for start, end, text in document.replacements if not text}

    def edits(self, dropped: Sequence[int]) -> tuple[list[Edit], list[int]]:
        """The edits, and the sentences that they do delete."""
        edits: list[Edit] = []
        deleted: list[int] = []
        # Backwards, so that what will follow a block is known when the block is weighed.
        for rows, start, end in reversed(list(self._runs(dropped))):
            block = self._corpus.prose.blocks[self._corpus.blocks[rows[0]]]
            edit = self._delete(block, start, end, edits[-1] if edits else None)
            if edit is None:
                continue
            while edits and edit.end >= edits[-1].start:
                following = edits.pop()
                edit = Edit(edit.start, max(edit.end, following.end), edit.text + following.text)
            edits.append(edit)
            deleted += rows
        return edits[::-1], sorted(deleted)

    def _runs(self, dropped: Sequence[int]) -> Iterator[tuple[list[int], int, int]]:
        """Sentences of one block with nothing between them but space and marks, and their span."""
        corpus, source = self._corpus, self._source
        rows: list[int] = []
        first = last = 0
        for row in dropped:
            start, end = int(corpus.starts[row]), int(corpus.ends[row])
            if source.endswith("::", start, end + 1) or source.endswith("::", start, end):
                continue  # what follows is code only because of this
            # A footnote's mark belongs to the sentence that it touches.
            while end in self._hidden and self._hidden[end] > end and not source[end].isspace():
                end += len(source[end : self._hidden[end]].rstrip())
            together = rows and corpus.blocks[row] == corpus.blocks[rows[-1]]
            if not (together and self._is_blank(last, start)):
                if rows:
                    yield rows, first, last
                rows, first = [], start
            rows.append(row)
            last = end
        if rows:
            yield rows, first, last

    def _is_blank(self, start: int, end: int) -> bool:
        marks = [Edit(a - start, b - start) for a, b, _ in self._marks_within(start, end)]
        return bool(self._blank.fullmatch(applied(self._source[start:end], marks)))

    def _marks_within(self, start: int, end: int) -> list[tuple[int, int, nutgraf.Inline]]:
        starts = self._mark_starts
        return self._marks[bisect_left(starts, start) : bisect_left(starts, end)]

    def _grown(self, start: int, end: int) -> tuple[int, int]:
        """A span with the marks that enclose it and nothing else, or that close what it opens."""
        while True:
            after = bisect_left(self._mark_starts, end)
            before = bisect_right(self._mark_starts, start - 1) - 1
            neighbours = self._marks[max(before, 0) : before + 1] + self._marks[after : after + 1]
            for _, _, pair in neighbours:
                emptied = self._is_blank(pair.text_start, max(start, pair.text_start))
                emptied = emptied and self._is_blank(min(end, pair.text_end), pair.text_end)
                if emptied and pair.start < end and start < pair.end:
                    start, end = min(start, pair.start), max(end, pair.end)
                    break
            else:
                return start, end

    def _delete(self, block: Block, start: int, end: int, following: Edit | None) -> Edit | None:
        source = self._source
        start, end = self._grown(start, end)
        marks = self._marks_within(start, end)
        closers = "".join(source[a:b] for a, b, pair in marks if pair.start < start)
        openers = "".join(source[a:b] for a, b, pair in marks if pair.end > end)
        before = self._blank_at_end.search(source, min(max(block.start, start - 80), start), start)
        after = self._blank.match(source, end, max(block.end, end))
        assert before and after
        opens, closes = before.start() <= block.start, after.end() >= block.end
        if opens and closes and not closers + openers:
            return self._delete_block(before.start(), after.end(), following)
        # A line break may end a comment, so it is never the space that goes.
        keep_before = NEWLINE.search(before[0]) and not NEWLINE.search(after[0])
        space = "" if opens or closes else before[0] if keep_before else after[0] or before[0]
        return Edit(before.start(), after.end(), closers + space + openers)

    def _delete_block(self, start: int, end: int, following: Edit | None) -> Edit | None:
        """Take with a block its bullet or tags, its line and one blank line."""
        source = self._source
        opening = self._opening.search(source, max(start - 200, 0), start)
        wrapped = opening and self._wrapped.match(f"{opening[0]}\0{source[end : end + 200]}")
        if not (opening and wrapped):
            return Edit(start, end)
        outer_start, outer_end = opening.start(), end + wrapped.end() - len(opening[0]) - 1
        first, line_end = line_start(source, outer_start), _EMPTY_LINE.match(source, outer_end)
        if source[first:outer_start].strip() or not (line_end or not source[outer_end:].strip()):
            return Edit(outer_start, outer_end) if self._syntax.tagged else Edit(start, end)
        last = line_end.end() if line_end else len(source)
        if not self._syntax.tagged and self._holds_up(first, last, following):
            return None
        above, text_above = line_above(source, first)
        if text_above.strip(" \t>"):
            return Edit(first, last)
        if gap := _EMPTY_LINE.match(source, last):
            ends_text = following and following.start <= gap.end() and following.end == len(source)
            leaves_quote = ">" in text_above and ">" not in gap[0]
            return Edit(above, last) if ends_text or leaves_quote else Edit(first, gap.end())
        ends_text = last == len(source) or (following and following[:2] == (last, len(source)))
        return Edit(above if ends_text else first, last)

    def _holds_up(self, line: int, end: int, following: Edit | None) -> bool:
        """Whether something that stays is indented under this block."""
        source = self._source
        below = _NEXT_INDENT.match(source, end)
        if below and following and following.start <= below.start(1):
            below = _NEXT_INDENT.match(source, following.end)
        own = _NEXT_INDENT.match(source, line)
        return bool(below and own and _depth(below[1]) > _depth(own[1]))


def _depth(indent: str) -> int:
    return len(indent.rpartition(">")[2].removeprefix(" " * (">" in indent)).expandtabs(4))
