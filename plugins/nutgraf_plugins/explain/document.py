"""The documents as HTML, with a span for each sentence. The user's text stays text."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from nutgraf import Block, Corpus, Document, Keyword
from nutgraf_plugins.explain.marks import marked_rows

_BLOCKS_PER_STRETCH = 20
#: From this many blocks, the browser lays out only the stretches in sight, so a book stays quick.
_LONG_TEXT = 500
#: The page's own headings take the levels above this.
_FIRST_LEVEL = 3


def document_html(corpus: Corpus, names: Sequence[str], keywords: Sequence[Keyword]) -> str:
    blocks = list(_elements(corpus.with_headings, names, keywords))
    classes = "stretch lazy" if len(blocks) >= _LONG_TEXT else "stretch"
    return "\n".join(
        f'<div class="{classes}">{"".join(blocks[start : start + _BLOCKS_PER_STRETCH])}</div>'
        for start in range(0, len(blocks), _BLOCKS_PER_STRETCH)
    )


def _elements(corpus: Corpus, names: Sequence[str], keywords: Sequence[Keyword]) -> Iterator[str]:
    contents = _contents(corpus, keywords)
    is_several = len(names) > 1
    levels = _heading_levels(corpus, _FIRST_LEVEL + 1 if is_several else _FIRST_LEVEL)
    for number, (document, name) in enumerate(zip(corpus.documents, names, strict=True)):
        if is_several:
            yield f'<h{_FIRST_LEVEL} class="file">{escape(name)}</h{_FIRST_LEVEL}>'
        speaker = ""
        for block in _blocks_and_placeholders(document):
            if isinstance(block, str):
                yield f'<p class="placeholder" lang="en">{block}, not read</p>'
            elif content := contents.get((number, block)):
                if block.is_heading:
                    tag = f"h{levels[number, block]}"
                    yield f'<{tag} dir="auto">{content}</{tag}>'
                else:
                    yield _paragraph(block, content, is_new_speaker=block.speaker != speaker)
                speaker = block.speaker


def _blocks_and_placeholders(document: Document) -> Iterator[Block | str]:
    """The blocks that were read, and a few words for each table or stretch of code that was not."""
    read = set(document.blocks)
    every_block = document.including(["tables", "code"]).blocks
    for unread, run in groupby(every_block, lambda block: None if block in read else block.kind):
        if unread is None:
            yield from run
        elif unread == "code":
            yield "Code"
        else:
            rows = len(list(run))
            yield f"A table of {rows:,} {'row' if rows == 1 else 'rows'}"


def _contents(corpus: Corpus, keywords: Sequence[Keyword]) -> dict[tuple[int, Block], str]:
    """What stands inside each block, by its document's number and the block."""
    prose, html = corpus.prose, marked_rows(corpus, keywords)
    ends, documents = corpus.prose_ends.tolist(), prose.block_documents.tolist()
    contents = {}
    for number, rows in groupby(range(len(corpus)), corpus.blocks.tolist().__getitem__):
        block, pieces = prose.blocks[number], []
        for row in rows:
            pieces.append(
                html[row] if block.is_heading else f'<span class="sentence">{html[row]}</span>'
            )
            if prose.text.startswith(" ", ends[row]):
                pieces.append(" ")
        contents[documents[number], block] = "".join(pieces)
    return contents


def _heading_levels(corpus: Corpus, first: int) -> dict[tuple[int, Block], int]:
    """One below the enclosing heading's, as a screen reader expects that no level is skipped."""
    levels: list[int] = []
    for section in corpus.sections:
        levels.append(first if section.parent is None else min(levels[section.parent] + 1, 6))
    pairs = zip(corpus.sections, levels, strict=True)
    return {(section.document, section.heading): level for section, level in pairs}


def _paragraph(block: Block, content: str, is_new_speaker: bool) -> str:
    if block.speaker and is_new_speaker:
        content = f'<span class="speaker">{escape(block.speaker)}</span> {content}'
    return f'<p class="{escape(block.kind)}" dir="auto">{content}</p>'
