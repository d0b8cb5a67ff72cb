"""What the readers of binary formats share."""

import importlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from nutgraf import Block, BlockKind, Document, NutgrafError, files


class Paragraph(NamedTuple):
    text: str
    kind: BlockKind = "paragraph"
    level: int = 0


def from_extra(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise NutgrafError(
            f'reading {extra.upper()} needs an extra: pip install "nutgraf[{extra}]"'
        ) from None


def document_of(paragraphs: Iterable[Paragraph]) -> Document:
    """A document whose source is these paragraphs, with a blank line after each."""
    texts, blocks, start = [], [], 0
    for text, kind, level in paragraphs:
        if text := text.strip():
            texts.append(text)
            blocks.append(Block(kind, start, start + len(text), level))
            start += len(text) + 2
            files.check_size(start)
    return Document("\n\n".join(texts), tuple(blocks))
