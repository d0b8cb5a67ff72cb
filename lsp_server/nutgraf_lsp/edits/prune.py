"""Deletes sentences, and leaves all else as it was typed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

import nutgraf
from nutgraf import Block, Corpus, NutgrafError
from nutgraf_lsp.edits import NEWLINE, Edit, Reader, applied, squeezed
from nutgraf_lsp.edits.blocks import delete_block
from nutgraf_lsp.edits.marks import paired_marks
from nutgraf_lsp.edits.syntax import Syntax

_TRIES = 12
_TITLE_WORDS = 20


def prune(corpus: Corpus, dropped: Sequence[int], syntax: Syntax, read: Reader) -> list[Edit]:
    """A sentence stays if the rest would read differently without it, as a list's lead-in may."""
    pruner, rows = _Pruner(corpus, syntax), list(dropped)
    for _ in range(_TRIES):
        edits, rows = pruner.edits(rows)
        if not rows:
            break
        if syntax.guessed:
            return edits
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
            if edit is None and len(rows) > 1:
                # The block must stay, but one sentence will do.
                leads_in = self._corpus.texts[rows[-1]].endswith((":", "："))
                [(rows, start, end)] = self._runs(rows[:-1] if leads_in else rows[1:])
                edit = self._delete(block, start, end, None)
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
            if re.search(self._syntax.needed, source[start : end + 1]) or self._is_title(row):
                continue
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

    def _is_title(self, row: int) -> bool:
        """A short paragraph with no stop at its end is a heading that nobody marked as one."""
        corpus, text = self._corpus, self._corpus.texts[row]
        number = corpus.blocks[row]
        start, end = corpus.prose.block_starts[number : number + 2]
        alone = corpus.prose.blocks[number].kind == "paragraph" and end - start == len(text) + 1
        return alone and text[-1].isalnum() and nutgraf.count_words(text) <= _TITLE_WORDS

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
        openers += " " * openers[-1:].isalpha()  # {\bf must not run into the next word
        before = self._blank_at_end.search(source, min(max(block.start, start - 80), start), start)
        after = self._blank.match(source, end, max(block.end, end))
        assert before and after
        opens, closes = before.start() <= block.start, after.end() >= block.end
        if opens and closes and not closers + openers:
            return delete_block(source, self._syntax, before.start(), after.end(), following)
        # A line break may end a comment, so it is never the space that goes.
        keep_before = NEWLINE.search(before[0]) and not NEWLINE.search(after[0])
        space = "" if opens or closes else before[0] if keep_before else after[0] or before[0]
        return Edit(before.start(), after.end(), closers + space + openers)
