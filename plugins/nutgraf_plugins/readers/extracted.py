"""What the readers of binary formats share."""

import importlib
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from nutgraf import Block, BlockKind, Document, NutgrafError, files

_REFERENCES = re.compile(
    r"(?i)[\d. ]*(?:references|bibliography|works cited|参考文献|參考文獻)[.:：]?"
)
_CITED = re.compile(r"\b(?:1[89]|20)\d\d|^\[\d|https?:")
_LONGEST_SCRAP = 120
CAPTION = re.compile(r"(?:Figure|Fig\.|Table|图|表) ?\d+(?:[.:：]\s|\s+[^\sa-z])")


class Paragraph(NamedTuple):
    text: str
    kind: BlockKind = "paragraph"
    level: int = 0


def from_extra(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise NutgrafError(
            f"reading {extra.upper()} needs an extra: "
            f'in the nutgraf clone, run pip install ".[{extra}]"'
        ) from None


def document_of(paragraphs: Iterable[Paragraph]) -> Document:
    """A document whose source is these paragraphs, with a blank line after each.

    A list of references is left out, up to the next heading or paragraph of prose.
    """
    texts, blocks, start, in_references = [], [], 0, False
    for text, kind, level in paragraphs:
        text = text.strip()
        if _REFERENCES.fullmatch(text):
            in_references = True
        elif text and (level or (len(text) > _LONGEST_SCRAP and not _CITED.search(text))):
            in_references = False
        if text and not in_references:
            texts.append(text)
            blocks.append(Block(kind, start, start + len(text), level))
            start += len(text) + 2
            files.check_size(start)
    return Document("\n\n".join(texts), tuple(blocks))
