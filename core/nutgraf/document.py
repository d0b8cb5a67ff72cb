"""What a reader returns: the untouched source, and spans that say which parts of it are prose."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from nutgraf import files
from nutgraf.errors import NutgrafError, UsageError

ExtraKind = Literal["table_row", "code"]
BlockKind = Literal[
    "title", "heading", "paragraph", "list_item", "quotation", "sentence", ExtraKind
]
InlineKind = Literal["markup", "emphasis", "strong", "link", "code", "math", "placeholder"]

HEADING_KINDS = ("title", "heading")

#: What `include` may name, and the kind of extra that each name stands for.
INCLUDABLE: dict[str, ExtraKind] = {"tables": "table_row", "code": "code"}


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
        return self.kind in HEADING_KINDS


class Inline(NamedTuple):
    """Markup around text, such as emphasis or a link: only `text_start:text_end` is read.

    The kind `markup` is for what none of the others describes. No sentence ends inside `code` or
    `math`, and `math` has no words. A `placeholder` stands for what the reader cannot work out,
    such as a template's variable or the number of a figure in another file.
    """

    start: int
    text_start: int
    text_end: int
    end: int
    kind: InlineKind = "markup"


class Replacement(NamedTuple):
    """Source that reads as `text`: an entity, a macro, or a citation mark that reads as nothing.

    No sentence ends inside `text`, and the span of any part of it is the whole of `start:end`.
    """

    start: int
    end: int
    text: str = ""


class Extra(NamedTuple):
    """A table's row or a code block, which is read only on request, and then as one sentence.

    `text` is how it is shown: a row with its header's names, or code with its line breaks.
    """

    kind: ExtraKind
    start: int
    end: int
    text: str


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
    matter) is not prose. `extras` is any iterable that can be pickled and gone through again, so a
    reader may put off the work of finding them until someone asks.
    """

    source: str = field(repr=False)
    blocks: Sequence[Block] = field(repr=False)
    inlines: Sequence[Inline] = field(default=(), repr=False)
    replacements: Sequence[Replacement] = field(default=(), repr=False)
    cues: Sequence[Cue] = field(default=(), repr=False)
    path: Path | None = None
    extras: Iterable[Extra] = field(default=(), repr=False, compare=False)

    def including(self, include: Collection[str]) -> "Document":
        """This document with its `"tables"`, its `"code"` or both among the blocks."""
        if not include or not (kinds := extra_kinds(include)):
            return self
        wanted: list[Extra] = []
        left: list[Extra] = []
        size = 0
        for extra in self.extras:
            size += len(extra.text)
            files.check_size(size)
            if extra.kind not in kinds:
                left.append(extra)
            elif extra.text.strip() and extra.start < extra.end:
                wanted.append(extra)
        added: list[Extra] = []
        for extra in sorted(wanted, key=lambda extra: extra.start):
            if not (added and extra.start < added[-1].end) and not self._overlaps_a_block(extra):
                added.append(extra)
        blocks = [*self.blocks, *(Block(kind, start, end) for kind, start, end, _ in added)]
        texts = [Replacement(start, end, text) for _, start, end, text in added]
        edges = sorted(edge for extra in added for edge in (extra.start, extra.end))
        # Markup that a reader noted inside an extra is already gone from the extra's text.
        return replace(
            self,
            blocks=tuple(sorted(blocks, key=lambda block: block.start)),
            inlines=tuple(i for i in self.inlines if not bisect_right(edges, i.start) % 2),
            replacements=(
                *(r for r in self.replacements if not bisect_right(edges, r.start) % 2),
                *texts,
            ),
            extras=tuple(left),
        )

    def _overlaps_a_block(self, extra: Extra) -> bool:
        following = bisect_right(self.blocks, extra.start, key=lambda block: block.end)
        return following < len(self.blocks) and self.blocks[following].start < extra.end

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


def extra_kinds(include: Collection[str]) -> set[ExtraKind]:
    """The kinds that some names stand for. The names may be one string, as `"tables,code"`."""
    names = include.replace(",", " ").split() if isinstance(include, str) else include
    for name in names:
        if name not in INCLUDABLE:
            raise UsageError(f"include takes {' and '.join(INCLUDABLE)}, not {name!r}")
    return {INCLUDABLE[name] for name in names}
