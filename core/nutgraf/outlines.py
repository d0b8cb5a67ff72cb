"""A summary for each section."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, TypeVar

from nutgraf.corpus import Corpus
from nutgraf.document import Block, Document, Inline, Replacement
from nutgraf.results import Summary
from nutgraf.text.sections import Section

_Part = TypeVar("_Part", Block, Inline, Replacement)
_start = attrgetter("start")


@dataclass(frozen=True)
class SummarizedSection(Section):
    """A section of an outline. Its summary draws on its subsections too."""

    summary: Summary

    def to_dict(self) -> dict[str, Any]:
        names = ("title", "level", "start", "end", "document", "parent")
        return {**{name: getattr(self, name) for name in names}, "summary": self.summary.to_dict()}


def summarize_sections(
    corpus: Corpus, summarize: Callable[[Document], Summary]
) -> Iterator[SummarizedSection]:
    """Summarize each section as a document of its own, so that it costs only its own length."""
    documents = [_with_sorted_markup(document) for document in corpus.documents]
    for section in corpus.sections:
        summary = summarize(_only(section, documents[section.document]))
        yield SummarizedSection(**vars(section), summary=_placed_in(corpus, section, summary))


def _with_sorted_markup(document: Document) -> Document:
    return replace(
        document, inlines=sorted(document.inlines), replacements=sorted(document.replacements)
    )


def _only(section: Section, document: Document) -> Document:
    """The same source, in which only this section is prose."""

    def inside(parts: Sequence[_Part]) -> Sequence[_Part]:
        first, end = (bisect_left(parts, place, key=_start) for place in section.span)
        return parts[first:end]

    return replace(
        document,
        blocks=inside(document.blocks),
        inlines=inside(document.inlines),
        replacements=inside(document.replacements),
    )


def _placed_in(corpus: Corpus, section: Section, summary: Summary) -> Summary:
    """Number the sentences as the whole corpus does."""
    first, end = corpus.document_numbers.searchsorted([section.document, section.document + 1])
    before = int(first + corpus.starts[first:end].searchsorted(section.start))
    sentences = [
        replace(sentence, document=section.document, index=before + sentence.index)
        for sentence in summary.sentences
    ]
    return replace(summary, sentences=sentences)
