"""The outline: headings that carry their section's key sentence."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from nutgraf import Budget
from nutgraf_lsp.editor import printable
from nutgraf_lsp.sections import Section
from nutgraf_lsp.study import Study

_KIND = types.SymbolKind.String


def nested_outline(study: Study) -> list[types.DocumentSymbol]:
    return study.remember("outline", lambda: _symbols(study, study.sections))


def flat_outline(study: Study) -> list[types.SymbolInformation]:
    """For editors that show only a symbol's name: the sentence is part of it."""

    def flatten(symbols: Sequence[types.DocumentSymbol]) -> Iterator[types.SymbolInformation]:
        for symbol in symbols:
            name = f"{symbol.name} — {symbol.detail}" if symbol.detail else symbol.name
            place = types.Location(study.snapshot.uri, symbol.range)
            yield types.SymbolInformation(location=place, name=name, kind=_KIND)
            yield from flatten(symbol.children or ())

    return list(flatten(nested_outline(study)))


def _symbols(study: Study, sections: list[Section]) -> list[types.DocumentSymbol]:
    lines = study.snapshot.lines
    return [
        types.DocumentSymbol(
            name=printable(section.title) or "(untitled)",
            detail=printable(study.summary(section.span, Budget(1)).text),
            kind=_KIND,
            range=lines.range(*section.span),
            selection_range=lines.range(section.heading.start, section.heading.end),
            children=_symbols(study, section.children),
        )
        for section in sections
    ]
