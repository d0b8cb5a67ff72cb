"""The sentences of one or more documents: what every method works on."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise, repeat
from typing import Any

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints, frozen, lazy_property, offsets_of
from nutgraf.background import Background
from nutgraf.columns import Columns
from nutgraf.document import Document
from nutgraf.errors import UsageError
from nutgraf.results import Sentence, Span, spans_from
from nutgraf.text.groups import Groups
from nutgraf.text.lexicon import Lexicon
from nutgraf.text.occurrences import Places, find_places, places_alike
from nutgraf.text.prose import Prose
from nutgraf.text.sections import Section, find_sections
from nutgraf.text.segments import Splitter, segment
from nutgraf.text.sentences import split_sentences
from nutgraf.text.separation import separated
from nutgraf.text.tokens import Scanner, Tokens, chunk_cuts, locating

#: Takes a corpus and the names of some parts of speech, and flags the tokens that are any of them.
Tagger = Callable[["Corpus", Collection[str]], Flags]


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Columns):
    """Immutable, so it can be cached and shared between threads. `len()` counts sentences.

    It adds to its columns the ways to make one, to cut one, and to get back to the source.
    """

    #: The background that the user gave, as opposed to a tokenizer's own, which is only for IDF.
    given_background: Background | None = None
    #: Says which tokens are certain parts of speech, if the tokenizer can tell.
    tagger: Tagger | None = None
    _with_headings: "Corpus | None" = None

    @classmethod
    def build(
        cls,
        documents: Sequence[Document] | Prose,
        words: Callable[[str], Iterable[str]] | None = None,
        *,
        language: str | None = None,
        stop_words: Collection[str] = (),
        stem: Callable[[str], str] = str,
        split: Splitter = split_sentences,
        scan: Scanner | None = None,
        lexicon: Lexicon | None = None,
        background: Background | None = None,
        tagger: Tagger | None = None,
    ) -> "Corpus":
        """Split documents into sentences, and those into terms.

        `words` lists the words of one sentence. For speed, give `scan`, which finds the words
        of many sentences at once, and a `lexicon` that you keep, in place of `stop_words` and
        `stem`.
        """
        prose = documents if isinstance(documents, Prose) else Prose(documents)
        language = language or "und"
        starts, ends, blocks = segment(prose, split, language)
        if scan is not None:
            cuts = chunk_cuts(starts, len(prose.text))
        elif words is not None:
            scan, cuts = locating(words), [*starts.tolist(), len(prose.text)]
        else:
            raise UsageError("Corpus.build needs a function that finds words: words= or scan=")
        lexicon = lexicon or Lexicon(stop_words, lambda many: [stem(word) for word in many])
        tokens = Tokens.read(_without_math(prose), cuts, scan, lexicon)
        whole = cls(prose, tokens, language, starts, ends, blocks, background, tagger=tagger)
        return whole._without_headings()

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the fields are pickled: every other column is made again on first use."""
        return _unpickled, tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        return f"<Corpus of {len(self)} sentences, language {self.language!r}>"

    # Related corpora

    @property
    def with_headings(self) -> "Corpus":
        """This corpus with its titles and headings as further rows, in reading order."""
        return self if self._with_headings is None else self._with_headings

    def subset(self, sentences: Flags | Ints | Sequence[int]) -> "Corpus":
        """Only these sentences, given as a mask or as rising indices, without headings."""
        return self._take(np.arange(len(self))[sentences])

    def within(self, start: int, end: int) -> "Corpus":
        """The sentences and headings that lie wholly inside a span of the source."""

        def cut(corpus: Corpus) -> Corpus:
            return corpus._take((corpus.starts >= start) & (corpus.ends <= end))

        if self._with_headings is None:
            return cut(self)
        return replace(cut(self), _with_headings=cut(self._with_headings))

    def with_background(self, background: Background | None) -> "Corpus":
        changed = replace(self, background=background, given_background=background)
        if self._with_headings is None:
            return changed
        return replace(changed, _with_headings=self._with_headings.with_background(background))

    def _without_headings(self) -> "Corpus":
        if not self.prose.has_headings:
            return self
        return self._take(~self.is_heading, with_headings=self)

    def _take(self, rows: Flags | Ints, with_headings: "Corpus | None" = None) -> "Corpus":
        return replace(
            self,
            prose_starts=frozen(self.prose_starts[rows]),
            prose_ends=frozen(self.prose_ends[rows]),
            blocks=frozen(self.blocks[rows]),
            _with_headings=with_headings,
        )

    def separated(self, sizes: Sequence[int]) -> "Corpus":
        """A chunk, in which each run of so many documents is a source with terms of its own."""
        whole, documents = self.with_headings, Groups(offsets_of(np.array(sizes)))
        edges = self.prose.text_starts(documents.offsets)
        token_groups = Groups(self.tokens.starts.searchsorted(edges))
        tokens, sources = separated(self.tokens, token_groups, documents)
        return replace(whole, tokens=tokens, _sources=sources)._without_headings()

    # Sections

    @lazy_property
    def sections(self) -> Sequence[Section]:
        """Every section of the documents, in reading order, whichever sentences this holds."""
        return find_sections(self.prose)

    @lazy_property
    def section_numbers(self) -> Ints:
        """Each sentence's innermost section: an index into `sections`, or -1 before any heading."""
        is_heading, documents = self._heading_blocks, self.prose.block_documents
        numbers = (is_heading.cumsum() - 1)[self.blocks]
        # The last heading of one document does not reach into the next.
        heading_documents = np.append(documents[is_heading], -1)
        return frozen(np.where(heading_documents[numbers] == self.document_numbers, numbers, -1))

    # Back to the source

    @property
    def starts(self) -> Ints:
        """Where each sentence starts in its document's source."""
        return self._source_spans[0]

    @property
    def ends(self) -> Ints:
        return self._source_spans[1]

    @lazy_property
    def sentences(self) -> Sequence[Sentence]:
        return tuple(self.sentences_at(np.arange(len(self))))

    def sentences_at(
        self, rows: Ints, scores: Floats | None = None, indices: Ints | None = None
    ) -> list[Sentence]:
        """Only these sentences, as objects. `scores` and `indices` have a value for each row.

        In a chunk, each counts its document and its index from its own source's first.
        """
        prose, starts, ends = self.prose, self.prose_starts[rows], self.prose_ends[rows]
        documents, source_starts, source_ends = self._locate(starts, ends, with_markup=True)
        own_documents, own_rows = documents, rows
        if self._sources:
            own_documents = self.document_groups.places[documents]
            own_rows = self.sentence_groups.places[rows]
        spans = source_starts.tolist(), source_ends.tolist()
        has_items = "list_item" in prose.kinds
        return list(
            map(
                Sentence,
                map(prose.sentence_text, starts.tolist(), ends.tolist()),
                *spans,
                own_documents.tolist(),
                (own_rows if indices is None else indices).tolist(),
                repeat(0.0) if scores is None else scores.tolist(),
                map(_times, map(prose.documents.__getitem__, documents.tolist()), *spans),
                map(self.kind_at, rows.tolist()) if prose.has_extras else repeat(None),
                map(self.ends_item_at, rows.tolist()) if has_items else repeat(False),
            )
        )

    def spans(self, prose_starts: Ints, prose_ends: Ints, with_markup: bool = False) -> list[Span]:
        """Spans of `prose.text` as places in the sources, perhaps with the markup around them."""
        return spans_from(*self._locate(prose_starts, prose_ends, with_markup))

    def find(self, phrase: str) -> list[Span]:
        """Every place where a word or phrase occurs, in any case or inflection, headings too."""
        return self._spans_of(find_places(self.with_headings, [phrase], tenses=True))[0]

    def find_keywords(self, texts: Sequence[str]) -> list[list[Span]]:
        """The spans of each keyword. As `find`, but "sail" does not mark "sailed" or "sailing"."""
        return self._spans_of(find_places(self.with_headings, texts, or_stems=True))

    def find_alike(self, prose_starts: Ints, prose_ends: Ints) -> list[Ints]:
        """As `find_keywords`, for keywords given by one place each. It works in a chunk too.

        Each keyword's spans are the rows of an array, which a `Keyword` takes as it is.
        """
        places = places_alike(self.with_headings, prose_starts, prose_ends)
        rows = np.array(self._locate(places.starts, places.ends, with_markup=False)).T
        edges = places.phrases.searchsorted(np.arange(places.count + 1)).tolist()
        return [rows[start:end] for start, end in pairwise(edges)]

    def _spans_of(self, places: Places) -> list[list[Span]]:
        return places.split(self.spans(places.starts, places.ends))

    def _locate(
        self, prose_starts: Ints, prose_ends: Ints, with_markup: bool
    ) -> tuple[Ints, Ints, Ints]:
        starts, ends = self.prose.source_spans(prose_starts, prose_ends, with_markup)
        if len(self.prose.documents) == 1:
            return np.zeros(len(starts), np.intp), starts, ends
        bases = np.array(self.prose.document_starts)
        documents = bases.searchsorted(starts, "right") - 1
        own_bases = bases[documents]
        return documents, starts - own_bases, ends - own_bases

    @lazy_property
    def _source_spans(self) -> tuple[Ints, Ints]:
        _, starts, ends = self._locate(self.prose_starts, self.prose_ends, with_markup=True)
        return frozen(starts), frozen(ends)


def _unpickled(*values: Any) -> Corpus:
    for value in values:
        if isinstance(value, np.ndarray):
            frozen(value)
    return Corpus(*values)


def _without_math(prose: Prose) -> str:
    if "math" not in prose.literals:
        return prose.text
    pieces: list[str] = []
    position = 0
    for start, end in zip(*(column.tolist() for column in prose.literals["math"]), strict=True):
        if start >= position:
            pieces += prose.text[position:start], "=" * (end - start)
            position = end
    return "".join([*pieces, prose.text[position:]])


def _times(document: Document, start: int, end: int) -> tuple[float, float] | None:
    if not document.cues:
        return None
    first, last = (
        document.cues[max(bisect_right(document.cues, place, key=lambda cue: cue.start) - 1, 0)]
        for place in (start, end - 1)
    )
    return first.begins, last.finishes
