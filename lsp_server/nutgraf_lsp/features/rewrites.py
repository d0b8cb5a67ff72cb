"""What each command that edits does to a document, and what it is called."""

from collections.abc import Callable
from dataclasses import dataclass

from nutgraf import Budget, NutgrafError, Summary
from nutgraf.inserted import KEYWORDS_LABEL, SUMMARY_LABEL
from nutgraf_lsp.analyzer import Analyzer, why_empty
from nutgraf_lsp.edits import Edit
from nutgraf_lsp.edits.insert import insert_paragraph, quote
from nutgraf_lsp.edits.prune import budget_for_half, prune
from nutgraf_lsp.edits.syntax import Syntax, syntax_of
from nutgraf_lsp.edits.tags import merge_tags
from nutgraf_lsp.scope import WHOLE_DOCUMENT, Scope, Span


@dataclass(frozen=True)
class Rewrite:
    edits: Callable[[Analyzer, Scope], list[Edit]]
    progress: str
    title_for_selection: str
    #: With `{}` for the name of the section or document.
    title_otherwise: str
    deletes: bool = False

    def title(self, scope: Scope) -> str:
        is_selection = scope.kind == "selection"
        return self.title_for_selection if is_selection else self.title_otherwise.format(scope.name)


def _insert_summary(analyzer: Analyzer, scope: Scope) -> list[Edit]:
    syntax, span = _syntax(analyzer), _span(analyzer, scope)
    text = quote(analyzer.corpus, _summary(analyzer.with_rewriter(), span), syntax)
    return insert_paragraph(analyzer.document, span, SUMMARY_LABEL, text, syntax, analyzer.read)


def _replace(analyzer: Analyzer, scope: Scope, budget: Budget | None = None) -> list[Edit]:
    corpus, span = analyzer.corpus, _span(analyzer, scope)
    kept = {sentence.index for sentence in _summary(analyzer, span, budget).sentences}
    inside = ((corpus.starts >= span[0]) & (corpus.ends <= span[1])).nonzero()[0].tolist()
    dropped = [row for row in inside if row not in kept]
    if not dropped:
        raise NutgrafError("this is no longer than its summary, so nothing was changed")
    return prune(corpus, dropped, _syntax(analyzer))


def _shorten(analyzer: Analyzer, scope: Scope) -> list[Edit]:
    budget = budget_for_half(analyzer.corpus, _span(analyzer, scope), _syntax(analyzer))
    return _replace(analyzer, scope, budget)


def _insert_keywords(analyzer: Analyzer, scope: Scope) -> list[Edit]:
    """Tags describe a whole document. Only a paragraph of keywords can be about a selection."""
    as_tags = analyzer.format == "markdown"
    span = _span(analyzer, WHOLE_DOCUMENT if as_tags or scope.kind == "section" else scope)
    texts = [keyword.text for keyword in analyzer.keywords(analyzer.corpus, span)]
    if not texts:
        raise NutgrafError("there are no keywords here")
    if as_tags:
        return merge_tags(analyzer.snapshot.text, texts)
    syntax = _syntax(analyzer)
    text = syntax.escape(", ".join(texts))
    return insert_paragraph(analyzer.document, span, KEYWORDS_LABEL, text, syntax, analyzer.read)


def _syntax(analyzer: Analyzer) -> Syntax:
    return syntax_of(analyzer.format, analyzer.snapshot.name)


def _span(analyzer: Analyzer, scope: Scope) -> Span:
    return scope.span or (0, len(analyzer.snapshot.text))


def _summary(analyzer: Analyzer, span: Span, budget: Budget | None = None) -> Summary:
    summary = analyzer.summary(analyzer.analyze(analyzer.corpus, span, budget))
    if not summary:
        raise NutgrafError(f"{why_empty(summary)}, so nothing was changed")
    return summary


#: By the names of their commands.
REWRITES = {
    "nutgraf.insertSummary": Rewrite(
        _insert_summary, "Summarizing", "Insert summary above", "Insert summary of {}"
    ),
    "nutgraf.replaceWithSummary": Rewrite(
        _replace,
        "Summarizing",
        "Replace selection with summary",
        "Replace {} with summary",
        deletes=True,
    ),
    "nutgraf.shorten": Rewrite(
        _shorten, "Shortening", "Shorten to half", "Shorten {} to half", deletes=True
    ),
    "nutgraf.insertKeywords": Rewrite(
        _insert_keywords, "Finding keywords", "Insert keywords", "Insert keywords"
    ),
}
