"""Hovers on headings and keywords, and highlights of a keyword's occurrences."""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from lsprotocol import types

from nutgraf import Keyword, Section, count_words
from nutgraf.characters import HAN_RANGES
from nutgraf.cli import printable
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.scope import Span, section_at

_WORDS_A_MINUTE = 240
_HAN_A_MINUTE = 390
_HAN = re.compile(f"[{HAN_RANGES}]+")
_SENTENCES_ABOUT_A_KEYWORD = 3
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>&~|${}]|^[-+=#]|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")


def _escape_markdown(text: str) -> str:
    """The text may start a line, and no address in it may become a link."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKDOWN_MARKS.sub(r"\\\g<0>", text))


class _Card(NamedTuple):
    title: str
    facts: list[str]
    sentences: list[str]
    footer: str = ""

    def render(self, markdown: bool) -> types.MarkupContent:
        escape: Callable[[str], str] = _escape_markdown if markdown else str
        title = f"**{escape(self.title)}**" if markdown and self.title else self.title
        parts = [
            " · ".join(filter(None, [title, *self.facts])),
            "\n".join(f"- {escape(sentence)}" for sentence in self.sentences),
            escape(self.footer),
        ]
        kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, printable("\n\n".join(filter(None, parts))))


def hover(position: types.Position, markdown: bool, analyzer: Analyzer) -> types.Hover | None:
    if not analyzer.options.get("hovers", True):
        return None
    lines = analyzer.snapshot.lines
    offset = lines.offset(position)
    section = section_at(analyzer.corpus.sections, offset)
    if section and offset <= section.heading.end:
        span = section.start, section.heading.end
        card = analyzer.remember(
            ("section", section.start), lambda: _section_card(analyzer, section)
        )
    elif found := _keyword_at(analyzer, offset):
        rank, keyword, span = found
        card = analyzer.remember(("keyword", rank), lambda: _keyword_card(analyzer, rank, keyword))
    else:
        return None
    return types.Hover(card.render(markdown), lines.range(*span)) if card.sentences else None


def highlights(
    position: types.Position, analyzer: Analyzer
) -> list[types.DocumentHighlight] | None:
    lines = analyzer.snapshot.lines
    found = _keyword_at(analyzer, lines.offset(position))
    if not found:
        return None
    return [
        types.DocumentHighlight(lines.range(start, end), types.DocumentHighlightKind.Text)
        for _, start, end in found[1].spans
    ]


def _keyword_at(analyzer: Analyzer, offset: int) -> tuple[int, Keyword, Span] | None:
    """The rank, the keyword and its occurrence. Of a phrase and a word in it, the phrase."""
    found = [
        (rank, keyword, (start, end))
        for rank, keyword in enumerate(analyzer.document_keywords(), 1)
        for _, start, end in keyword.spans
        if start <= offset < end
    ]
    return max(found, key=lambda each: each[2][1] - each[2][0], default=None)


def _section_card(analyzer: Analyzer, section: Section) -> _Card:
    analysis = analyzer.analyze(analyzer.corpus, section.span)
    sentences = [sentence.text for sentence in analysis.extract()]
    keywords = ", ".join(
        keyword.text for keyword in analyzer.keywords(analyzer.corpus, section.span)
    )
    footer = f"Keywords: {keywords}" if keywords else ""
    return _Card(section.title, _reading_time(analysis.corpus.texts), sentences, footer)


def _reading_time(sentences: Sequence[str]) -> list[str]:
    text = " ".join(sentences)
    words, han = count_words(text), sum(map(len, _HAN.findall(text)))
    minutes = math.ceil((words - han) / _WORDS_A_MINUTE + han / _HAN_A_MINUTE)
    return [f"{words:,} {'characters' if 2 * han > words else 'words'}", f"{minutes} min read"]


def _keyword_card(analyzer: Analyzer, rank: int, keyword: Keyword) -> _Card:
    corpus = analyzer.corpus
    scores = analyzer.remember("scores", lambda: analyzer.analyze(corpus, None).scores)
    starts = np.array([span.start for span in keyword.spans])
    rows = corpus.ends.searchsorted(starts, "right")
    rows = np.unique(rows[np.append(corpus.starts, len(analyzer.snapshot.text))[rows] <= starts])
    best: dict[str, int] = {}
    for row in rows[np.argsort(-scores[rows], kind="stable")].tolist():
        best.setdefault(corpus.texts[row], row)
        if len(best) == _SENTENCES_ABOUT_A_KEYWORD:
            break
    count = len(keyword.spans)
    facts = [
        f"keyword #{rank} of {len(analyzer.document_keywords())}",
        f"{count} occurrence{'s' * (count != 1)}",
    ]
    return _Card(keyword.text, facts, sorted(best, key=best.__getitem__))
