"""Jupyter notebooks: the Markdown cells, with offsets into the JSON as it is saved."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

import nutgraf
from nutgraf import Block, Document, Extra, Inline, NutgrafError, Replacement, front_matter
from nutgraf_plugins.readers.extras import Deferred, code
from nutgraf_plugins.readers.markdown import Markdown

_Span = TypeVar("_Span", Block, Replacement, Extra)

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*+:)?')
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")


class Notebook:
    """Jupyter notebooks."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        blocks: list[Block] = []
        inlines: list[Inline] = []
        replacements: list[Replacement] = []
        extras = Deferred()
        for kind, strings in _cells(source) if source.strip() else ():
            if kind == "code":
                extras.add(_code_cell, source, strings)
                continue
            cell = _Cell(source, strings)
            # Quarto keeps a notebook's front matter in a raw cell.
            if kind != "markdown" and (blocks or not front_matter.find(cell.text)):
                continue
            found = Markdown().read(cell.text)
            blocks += map(cell.placed, found.blocks)
            inlines += map(cell.placed_inline, found.inlines)
            replacements += map(cell.placed, found.replacements)
            replacements += cell.escapes_outside(found)
            extras.add(_placed, found.extras, source, strings)
        return Document(source, tuple(blocks), tuple(inlines), tuple(replacements), extras=extras)


def _code_cell(source: str, strings: list[tuple[int, int]]) -> Iterator[Extra]:
    text = _Cell(source, strings).text
    span = len(text) - len(text.lstrip()), len(text.rstrip())
    return _placed(code(*span, text), source, strings)


def _placed(
    extras: Iterable[Extra], source: str, strings: list[tuple[int, int]]
) -> Iterator[Extra]:
    """A cell's extras, with their spans in the notebook."""
    yield from map(_Cell(source, strings).placed, extras)


def _cells(source: str) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Each cell's type, and the spans of its strings without their quotation marks."""
    # The JSON parser tells no offsets, so each value that is a string is swapped for its span.
    text = " " + source[1:] if source.startswith("\ufeff") else source
    try:
        json.loads(text)
        notebook = json.loads(_STRING.sub(_as_span, text))
    except RecursionError:
        raise NutgrafError("nested too deeply to be a notebook") from None
    except ValueError as error:
        raise NutgrafError(f"not a notebook, as its JSON is broken: {error}") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise NutgrafError("not a notebook of format 4: it has no list of cells")
    for cell in cells:
        kinds = _spans(cell.get("cell_type")) if isinstance(cell, dict) else []
        for start, end in kinds[:1]:
            yield source[start:end], _spans(cell.get("source"))


def _as_span(string: re.Match[str]) -> str:
    return string[0] if string[1] else f'"{string.start() + 1} {string.end() - 1}"'


@lru_cache(4096)
def _unescaped(escape: str) -> str:
    return json.loads(f'"{escape}"')


def _spans(value: Any) -> list[tuple[int, int]]:
    strings = [
        item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)
    ]
    return [(int(start), int(end)) for start, end in map(str.split, strings)]


class _Cell:
    """A cell's text. A span of it lies at `starts[start]:ends[end]` in the notebook."""

    def __init__(self, source: str, strings: list[tuple[int, int]]) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = [strings[0][0] if strings else 0]
        self._escapes: list[tuple[int, Replacement]] = []
        pieces: list[str] = []
        for position, end in strings:
            if position > self.ends[-1] and self.starts and position < end:
                self._escapes.append((-1, Replacement(self.ends[-1], position)))
            for escape in _ESCAPE.finditer(source, position, end):
                character = _unescaped(escape[0])
                pieces += source[position : escape.start()], character
                self.starts += range(position, escape.start() + 1)
                self.ends += *range(position + 1, escape.start() + 1), escape.end()
                self._escapes.append((len(self.starts) - 1, Replacement(*escape.span(), character)))
                position = escape.end()
            pieces.append(source[position:end])
            self.starts += range(position, end)
            self.ends += range(position + 1, end + 1)
        self.starts.append(self.ends[-1])
        self.text = "".join(pieces)

    def placed(self, span: _Span) -> _Span:
        """Something that was found in the cell's text, with its offsets in the notebook."""
        return span._replace(start=self.starts[span.start], end=self.ends[span.end])

    def placed_inline(self, inline: Inline) -> Inline:
        start, text_start, text_end, end, kind = inline
        first = self.starts[text_start]
        # Empty text between two of JSON's strings would end before it starts.
        ends = max(first, self.ends[text_end]), max(first, self.ends[end])
        return Inline(self.starts[start], first, *ends, kind)

    def escapes_outside(self, document: Document) -> list[Replacement]:
        """JSON's escapes and the joints between strings, but for those in hidden markup."""
        hidden = bytearray(len(self.text) + 1)
        spans = [(start, end) for start, end, _ in document.replacements]
        for start, text_start, text_end, end, _ in document.inlines:
            spans += (start, text_start), (text_end, end)
        for start, end in spans:
            hidden[start:end] = b"\1" * (end - start)
        return [escape for place, escape in self._escapes if not hidden[place]]
