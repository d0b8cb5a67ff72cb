"""A summary for each section."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from nutgraf.corpus import Corpus
from nutgraf.results import Sentence, Summary
from nutgraf.text.excerpts import section_excerpts
from nutgraf.text.sections import Section


@dataclass(frozen=True)
class SummarizedSection(Section):
    """A section of an outline. Its summary draws on its subsections too."""

    summary: Summary

    def to_dict(self) -> dict[str, Any]:
        names = ("title", "level", "start", "end", "document", "parent")
        return {**{name: getattr(self, name) for name in names}, "summary": self.summary.to_dict()}


def summarize_sections(
    corpus: Corpus, summarize: Callable[[Corpus], Summary]
) -> Iterator[SummarizedSection]:
    for section, excerpt in section_excerpts(corpus):
        summary = _placed_in(corpus, section, summarize(excerpt))
        yield SummarizedSection(**vars(section), summary=summary)


def _placed_in(corpus: Corpus, section: Section, summary: Summary) -> Summary:
    """Number the sentences as the whole corpus does."""
    first, end = corpus.document_numbers.searchsorted([section.document, section.document + 1])
    before = int(first + corpus.starts[first:end].searchsorted(section.start))

    def placed(sentences: list[Sentence]) -> list[Sentence]:
        return [replace(s, document=section.document, index=before + s.index) for s in sentences]

    rewritten = tuple(replace(s, sentences=placed(s.sentences)) for s in summary.rewritten)
    return replace(summary, sentences=placed(summary.sentences), rewritten=rewritten)
