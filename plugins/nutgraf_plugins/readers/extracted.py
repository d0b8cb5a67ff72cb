"""What the readers share whose text has to be taken out of a file before it can be read."""

import importlib
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from nutgraf import Block, BlockKind, Document, Extra, NutgrafError, Prose, files
from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.readers.extras import code
from nutgraf_plugins.readers.reference_lists import without_references
from nutgraf_plugins.readers.scripts import subscript, superscript
from nutgraf_plugins.readers.text.clauses import with_clauses
from nutgraf_plugins.readers.text.lines import is_closed
from nutgraf_plugins.readers.text.marks import BULLETS

_LABEL = re.compile(
    r"(?:Figure|FIGURE|Fig\.|Table|TABLE|(?P<chinese>[图圖表])) ?\d++(?:[.-]\d++)*+"
    r"(?:(?P<mark>[.:：]\s|：|\s++\|)|\s++)"
)
_TITLE_FOLLOWS = re.compile(r"(?:[-–—]\s*+)?[A-Z]|\([a-z]\) [A-Z]")
_VERB_FOLLOWS = re.compile(r"(?:\([^()]*+\),? |[-–—] [^-–—]*+[-–—] )?[a-z]")
_CHINESE_CLAUSE = re.compile(r"[。，]|^(?:中的|所示|[显顯]示了|[列给給]出了|表明|[说說]明了)")
_LINE_START = re.compile(
    rf"(?:^|\n\s*+)(?P<bullet>[{BULLETS}][ \t]*+(?=\S)|[-*][ \t]++(?=[^\W\d]))?"
)
_NOTE_MARK = re.compile(r"(?:\d{1,3}|[a-c])(?:[,–-] ?(?:\d{1,3}|[a-c])|,?[*†‡])*")
# Units and variables take powers. They have one or two letters, or are one of a few longer ones.
_TAKES_NO_POWER = re.compile(
    rf"(?:[^\W\d_]{{3}}(?<!mol|sec|min|sin|cos|tan|log|chi|sup)|(?![米])[{HAN_RANGES}]|%"
    r"| (?:is|it|so|be|do|on|up|of|to|we))$"
)


class Paragraph(NamedTuple):
    """A `table_row` or `code` is read only on request. A row is then `shown` with its header."""

    text: str
    kind: BlockKind = "paragraph"
    level: int = 0
    shown: str = ""


class Run(NamedTuple):
    """Text in one style. `height` is 1 if it is raised, and -1 if it is lowered."""

    text: str
    height: int = 0
    #: True of a formula, whose digits are no part of a number before it.
    apart: bool = False


def from_extra(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise NutgrafError(
            f'reading this file needs an extra: in the nutgraf clone, run pip install ".[{extra}]"'
        ) from None


def is_caption(text: str) -> bool:
    """True of "Table 2: Fares." and "表2 票价", but not of "Table 2 (below) shows the fares."."""
    label = _LABEL.match(text)
    if not label or label["mark"]:
        return bool(label)
    rest = text[label.end() :].rstrip()
    if label["chinese"]:
        return not (is_closed(rest) or _CHINESE_CLAUSE.search(rest))
    return bool(_TITLE_FOLLOWS.match(rest)) or not (is_closed(rest) or _VERB_FOLLOWS.match(rest))


def text_of(runs: Iterable[Run]) -> str:
    """The runs joined, without the marks of notes, and with powers that cannot pass for digits."""
    pieces, before = [], ""
    for (height, apart), alike in groupby((run for run in runs if run.text), lambda run: run[1:]):
        text = "".join(run.text for run in alike)
        if apart and before[-1:].isdigit() and text[0].isdigit():
            text = f" {text}"
        elif height and (script := text.strip()):
            if height < 0:
                shown = subscript(before[-1:], script)
            elif _NOTE_MARK.fullmatch(script) and _TAKES_NO_POWER.search(before):
                shown = ""
            else:
                shown = superscript(before[-1:], script)
            text = text.replace(script, shown)
        pieces.append(text)
        before = (before + text)[-3:]
    return "".join(pieces)


def block_texts(document: Document) -> Iterator[tuple[Block, str]]:
    """Each block with its clean text."""
    return zip(document.blocks, Prose([document]).text.split("\n")[1:-1], strict=True)


def document_of(paragraphs: Iterable[Paragraph]) -> Document:
    """A document whose source is these paragraphs, with a blank line after each."""
    texts, start = [], 0
    blocks: list[Block] = []
    extras: list[Extra] = []
    for text, kind, level, shown in without_references(_with_code_joined(paragraphs)):
        end = start + len(text)
        if kind == "code":
            extras += code(end - len(text.lstrip()), end, text)
        elif kind == "table_row":
            extras.append(Extra(kind, start, end, shown))
        else:
            blocks += _blocks_in(text, Block(kind, start, end, level))
        texts.append(text)
        start = end + 2
        files.check_size(start)
    return with_clauses(Document("\n\n".join(texts), tuple(blocks), extras=tuple(extras)))


def _blocks_in(text: str, whole: Block) -> Iterator[Block]:
    """People also begin a paragraph with two line breaks, and an item by typing its bullet."""
    # Most paragraphs are one plain line, which need not be searched.
    if whole.is_heading or (text[0].isalnum() and "\n" not in text):
        yield whole
        return
    start, kind = whole.start, whole.kind
    for found in _LINE_START.finditer(text):
        if found["bullet"] or found[0].count("\n") > 1:
            if (end := whole.start + found.start()) > start:
                yield Block(kind, start, end, whole.level)
            start = whole.start + found.end()
            kind = "list_item" if found["bullet"] and whole.kind == "paragraph" else whole.kind
    yield Block(kind, start, whole.end, whole.level)


def _with_code_joined(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Each line of code is a paragraph of its own. Other paragraphs lose their outer spaces."""
    for is_code, run in groupby(paragraphs, lambda paragraph: paragraph.kind == "code"):
        if is_code:
            yield Paragraph("\n".join(line.text for line in run).rstrip(), "code")
        else:
            yield from (paragraph._replace(text=paragraph.text.strip()) for paragraph in run)
