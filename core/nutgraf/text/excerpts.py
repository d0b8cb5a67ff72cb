"""Cuts a corpus into small corpora of their own, without tokenizing anything again.

`Corpus.within` shares the whole text and vocabulary, so work on it costs as much as they are
large. An excerpt holds only its own, so summarizing every section takes linear time in all.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import TypeVar

import numpy as np

from nutgraf.arrays import Ints, first_places, frozen, renumbered
from nutgraf.corpus import Corpus
from nutgraf.document import Block, Document, Inline, Replacement
from nutgraf.text.prose import Prose
from nutgraf.text.sections import Section
from nutgraf.text.separation import with_numbers
from nutgraf.text.tokens import Tokens

_Part = TypeVar("_Part", Block, Inline, Replacement)
_start = attrgetter("start")


def section_excerpts(corpus: Corpus) -> Iterator[tuple[Section, Corpus]]:
    """Each section, and a corpus of one document: the same source, with only it as prose."""
    documents = [_with_sorted_markup(document) for document in corpus.documents]
    first_blocks = corpus.prose.block_documents.searchsorted(np.arange(len(documents))).tolist()
    for section in corpus.sections:
        document = documents[section.document]
        blocks_before = bisect_left(document.blocks, section.start, key=_start)
        prose = Prose([_only(section, document)])
        yield section, _excerpt(corpus, prose, first_blocks[section.document] + blocks_before)


def _with_sorted_markup(document: Document) -> Document:
    return replace(
        document, inlines=sorted(document.inlines), replacements=sorted(document.replacements)
    )


def _only(section: Section, document: Document) -> Document:
    def inside(parts: Sequence[_Part]) -> Sequence[_Part]:
        first, end = (bisect_left(parts, place, key=_start) for place in section.span)
        return parts[first:end]

    return replace(
        document,
        blocks=inside(document.blocks),
        inlines=inside(document.inlines),
        replacements=inside(document.replacements),
    )


def _excerpt(corpus: Corpus, prose: Prose, first_block: int) -> Corpus:
    """`prose` holds a run of the corpus's blocks, so its text is a stretch of the corpus's."""
    whole = corpus.with_headings
    shift = whole.prose.block_starts[first_block] - prose.block_starts[0]
    rows = slice(*whole.blocks.searchsorted([first_block, first_block + len(prose.blocks)]))
    return replace(
        whole,
        prose=prose,
        tokens=_tokens_between(whole.tokens, shift, shift + len(prose.text)),
        prose_starts=frozen(whole.prose_starts[rows] - shift),
        prose_ends=frozen(whole.prose_ends[rows] - shift),
        blocks=frozen(whole.blocks[rows] - first_block),
    )._without_headings()


def _tokens_between(tokens: Tokens, start: int, end: int) -> Tokens:
    rows = slice(*tokens.starts.searchsorted([start, end]))
    forms, kept_forms = _numbered_afresh(tokens.forms[rows])
    form_terms, kept_terms = _numbered_afresh(tokens.form_terms[kept_forms])
    return replace(
        with_numbers(tokens, forms, kept_forms, form_terms, kept_terms),
        starts=frozen(tokens.starts[rows] - start),
        ends=frozen(tokens.ends[rows] - start),
    )


def _numbered_afresh(old_numbers: Ints) -> tuple[Ints, Ints]:
    """New numbers, by first appearance, and the old number of each new one."""
    new_numbers, is_first = renumbered(first_places(old_numbers))
    return new_numbers, old_numbers[is_first]
