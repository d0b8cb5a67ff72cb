"""The outline: headings that carry their section's key sentence."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from nutgraf.cli import printable
from nutgraf_lsp.analyzer import Analyzer

_KIND = types.SymbolKind.String


def nested_outline(analyzer: Analyzer) -> list[types.DocumentSymbol]:
    return analyzer.remember("outline", lambda: _symbols(analyzer))


def flat_outline(analyzer: Analyzer) -> list[types.SymbolInformation]:
    """For editors that show only a symbol's name: the sentence is part of it."""

    def flatten(symbols: Sequence[types.DocumentSymbol]) -> Iterator[types.SymbolInformation]:
        for symbol in symbols:
            name = f"{symbol.name} — {symbol.detail}" if symbol.detail else symbol.name
            place = types.Location(analyzer.snapshot.uri, symbol.range)
            yield types.SymbolInformation(location=place, name=name, kind=_KIND)
            yield from flatten(symbol.children or ())

    return list(flatten(nested_outline(analyzer)))


def _symbols(analyzer: Analyzer) -> list[types.DocumentSymbol]:
    lines, sections = analyzer.snapshot.lines, analyzer.outline()
    outermost: list[types.DocumentSymbol] = []
    children: list[list[types.DocumentSymbol]] = [[] for _ in sections]
    for section, own_children in zip(sections, children, strict=True):
        symbol = types.DocumentSymbol(
            name=printable(section.title) or "(untitled)",
            detail=printable(section.summary.text),
            kind=_KIND,
            range=lines.range(*section.span),
            selection_range=lines.range(section.heading.start, section.heading.end),
            children=own_children,
        )
        (outermost if section.parent is None else children[section.parent]).append(symbol)
    return outermost
