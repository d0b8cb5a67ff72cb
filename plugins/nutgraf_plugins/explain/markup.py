"""The document as HTML: a span for each sentence and a mark for each keyword. Text stays text."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise

from nutgraf import Block, Corpus, Keyword

#: The browser lays out only the sections in view, which keeps a book quick.
_BLOCKS_PER_SECTION = 20

#: A stretch of `prose.text`, and the number of the keyword that stands there.
_Mark = tuple[int, int, int]


def document_html(corpus: Corpus, keywords: Sequence[Keyword]) -> str:
    blocks = list(_blocks(corpus.with_headings, keywords))
    return "\n".join(
        f"<section>{''.join(blocks[start : start + _BLOCKS_PER_SECTION])}</section>"
        for start in range(0, len(blocks), _BLOCKS_PER_SECTION)
    )


def _blocks(outline: Corpus, keywords: Sequence[Keyword]) -> Iterator[str]:
    text, marks = outline.prose.text, _marks(outline, keywords)
    starts, ends = outline.prose_starts.tolist(), outline.prose_ends.tolist()
    for number, rows in groupby(range(len(outline)), outline.blocks.tolist().__getitem__):
        block, pieces = outline.prose.blocks[number], []
        for row in rows:
            inner = _marked(text, starts[row], ends[row], marks[row])
            pieces.append(inner if block.is_heading else f'<span class="sentence">{inner}</span>')
            pieces.append(" " * text[ends[row] : ends[row] + 1].isspace())
        yield _element(block, "".join(pieces))


def _element(block: Block, inner: str) -> str:
    if block.is_heading:
        tag = f"h{min(max(block.level, 1) + 1, 6)}"
        return f'<{tag} dir="auto">{inner}</{tag}>'
    speaker = f"<b>{escape(block.speaker)}</b> " if block.speaker else ""
    return f'<p class="{escape(block.kind)}" dir="auto">{speaker}{inner}</p>'


def _marks(outline: Corpus, keywords: Sequence[Keyword]) -> dict[int, list[_Mark]]:
    """For each row, its keywords. Their spans are in the source, and tokens lead back from it."""
    tokens = outline.spans(outline.token_starts, outline.token_ends)
    marks: dict[int, list[_Mark]] = defaultdict(list)
    for number, keyword in enumerate(keywords):
        for document, start, end in keyword.spans:
            first = bisect_right(tokens, (document, start), key=lambda t: (t.document, t.end))
            last = bisect_left(tokens, (document, end), key=lambda t: (t.document, t.start)) - 1
            if first <= last:
                mark = int(outline.token_starts[first]), int(outline.token_ends[last]), number
                marks[int(outline.token_sentences[first])].append(mark)
    return marks


def _marked(text: str, start: int, end: int, marks: list[_Mark]) -> str:
    """Keywords may overlap, so the text is cut wherever one of them starts or ends."""
    opening: dict[int, list[_Mark]] = defaultdict(list)
    for mark in marks:
        opening[mark[0]].append(mark)
    cuts = sorted({start, end, *opening, *(min(mark[1], end) for mark in marks)})
    pieces, covering = [], list[_Mark]()
    for left, right in pairwise(cuts):
        covering = [mark for mark in covering if mark[1] > left] + opening[left]
        piece = escape(text[left:right], quote=False)
        names = [f"in{mark[2]}" for mark in covering] + [f"at{mark[2]}" for mark in opening[left]]
        pieces.append(f'<mark class="{" ".join(names)}">{piece}</mark>' if names else piece)
    return "".join(pieces)
