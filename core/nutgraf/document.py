"""What a reader returns: the untouched source, and spans that say which parts of it are prose."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from nutgraf.errors import NutgrafError

BlockKind = Literal["title", "heading", "paragraph", "list_item", "quotation", "sentence"]
InlineKind = Literal["markup", "emphasis", "strong", "link", "code", "math"]


class Block(NamedTuple):
    """A stretch of prose, without its bullet or heading marks. No sentence crosses its ends.

    A `sentence` block is never split. `level` counts from 1: a heading's depth, or how deeply a
    list item or quotation is nested (0 if the reader does not say). `speaker` is the label that
    stood before a turn of a transcript.
    """

    kind: BlockKind
    start: int
    end: int
    level: int = 0
    speaker: str = ""

    @property
    def is_heading(self) -> bool:
        return self.kind in ("title", "heading")


class Inline(NamedTuple):
    """Markup around text, such as emphasis or a link: only `text_start:text_end` is read.

    The kind `markup` is for what none of the others describes. No sentence ends inside `code` or
    `math`, and `math` has no words.
    """

    start: int
    text_start: int
    text_end: int
    end: int
    kind: InlineKind = "markup"


class Replacement(NamedTuple):
    """Source that reads as `text`, which is no longer than it: an entity, or a citation mark."""

    start: int
    end: int
    text: str = ""


class Cue(NamedTuple):
    """A span of a subtitle file, and the seconds between which it is shown."""

    start: int
    end: int
    begins: float
    finishes: float


@dataclass(frozen=True)
class Document:
    """A source text and its structure. All offsets count code points of `source`.

    Blocks are in reading order and do not overlap. What lies outside them (code, tables, front
    matter) is not prose.
    """

    source: str = field(repr=False)
    blocks: Sequence[Block] = field(repr=False)
    inlines: Sequence[Inline] = field(default=(), repr=False)
    replacements: Sequence[Replacement] = field(default=(), repr=False)
    cues: Sequence[Cue] = field(default=(), repr=False)
    path: Path | None = None

    @classmethod
    def from_sentences(cls, sentences: Iterable[str]) -> "Document":
        """A document that keeps the caller's own split. Its source has one sentence a line."""
        texts = list(sentences)
        if isinstance(sentences, str) or not all(isinstance(text, str) for text in texts):
            raise NutgrafError("from_sentences takes a list of strings, one for each sentence")
        blocks, start = [], 0
        for text in texts:
            blocks.append(Block("sentence", start, start + len(text)))
            start += len(text) + 1
        return cls("\n".join(texts), tuple(blocks))
