"""The sentences of one or more documents, as columns."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import islice, repeat
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nutgraf import characters
from nutgraf.arrays import Flags, Floats, Ints, frozen, offsets_of, ranges
from nutgraf.background import Background, smoothed_idf
from nutgraf.document import Document, ExtraKind
from nutgraf.errors import UsageError
from nutgraf.results import Sentence, Span
from nutgraf.text.groups import Groups
from nutgraf.text.lexicon import Lexicon
from nutgraf.text.occurrences import Place, find_places
from nutgraf.text.prose import Prose
from nutgraf.text.sections import Section, find_sections
from nutgraf.text.segments import Splitter, segment
from nutgraf.text.sentences import split_sentences
from nutgraf.text.separation import Sources, separated
from nutgraf.text.tokens import Scanner, Tokens, chunk_cuts, locating
from nutgraf.text.words import WordColumn

if TYPE_CHECKING:
    from scipy.sparse import csr_array

#: Takes a corpus and the names of some parts of speech, and flags the tokens that are any of them.
Tagger = Callable[["Corpus", Collection[str]], Flags]


class Entries(NamedTuple):
    """The cells of the sentence-by-term matrix that are not zero, by sentence and then by term."""

    sentences: Ints
    terms: Ints
    counts: Ints


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Immutable, so it can be cached and shared between threads. `len()` counts sentences.

    Each property is a column with a value for each sentence, each token or each term, and is
    made on first use. The vocabulary is shared with the headings and with any subset, so a term
    of it may not occur here. *Content* tokens are those that are not stop words.
    """

    prose: Prose
    tokens: Tokens
    language: str
    #: Each sentence's span in `prose.text`, and its number in `prose.blocks`.
    prose_starts: Ints
    prose_ends: Ints
    blocks: Ints
    #: The collection that IDF comes from; without one, it comes from the sentences.
    background: Background | None = None
    #: The background that the user gave, as opposed to a tokenizer's own, which is only for IDF.
    given_background: Background | None = None
    #: Says which tokens are certain parts of speech, if the tokenizer can tell.
    tagger: Tagger | None = None
    _with_headings: "Corpus | None" = None
    #: Set only in a chunk of several sources.
    _sources: Sources | None = None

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

    def __len__(self) -> int:
        return len(self.blocks)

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
        return replace(self._take(~self.is_heading), _with_headings=self)

    def _take(self, rows: Flags | Ints) -> "Corpus":
        columns = (frozen(c[rows]) for c in (self.prose_starts, self.prose_ends, self.blocks))
        starts, ends, blocks = columns
        return replace(
            self, prose_starts=starts, prose_ends=ends, blocks=blocks, _with_headings=None
        )

    # For each source. A corpus has one source, unless it is a chunk.

    def separated(self, sizes: Sequence[int]) -> "Corpus":
        """A chunk, in which each run of so many documents is a source with terms of its own."""
        whole, documents = self.with_headings, Groups(offsets_of(np.array(sizes)))
        first_blocks = self.prose.block_documents.searchsorted(documents.offsets)
        token_groups = Groups(
            self.tokens.starts.searchsorted(self.prose.block_starts[first_blocks])
        )
        tokens, sources = separated(self.tokens, token_groups, documents)
        return replace(whole, tokens=tokens, _sources=sources)._without_headings()

    @property
    def document_groups(self) -> Groups:
        return self._all_sources.documents

    @cached_property
    def sentence_groups(self) -> Groups:
        return Groups(self.document_numbers.searchsorted(self.document_groups.offsets))

    @cached_property
    def token_groups(self) -> Groups:
        return Groups(self.offsets[self.sentence_groups.offsets])

    @property
    def form_groups(self) -> Groups:
        return self._all_sources.forms

    @property
    def term_groups(self) -> Groups:
        return self._all_sources.terms

    @cached_property
    def _all_sources(self) -> Sources:
        return self._sources or Sources.single(len(self.documents), self.tokens)

    # Sections

    @cached_property
    def sections(self) -> Sequence[Section]:
        """Every section of the documents, in reading order, whichever sentences this holds."""
        return find_sections(self.prose)

    @cached_property
    def section_numbers(self) -> Ints:
        """Each sentence's innermost section: an index into `sections`, or -1 before any heading."""
        is_heading, documents = self._heading_blocks, self.prose.block_documents
        numbers = (is_heading.cumsum() - 1)[self.blocks]
        # The last heading of one document does not reach into the next.
        heading_documents = np.append(documents[is_heading], -1)
        return frozen(np.where(heading_documents[numbers] == self.document_numbers, numbers, -1))

    @cached_property
    def _heading_blocks(self) -> Flags:
        return np.array([block.is_heading for block in self.prose.blocks], bool)

    # For each sentence

    @property
    def documents(self) -> tuple[Document, ...]:
        return self.prose.documents

    @cached_property
    def document_numbers(self) -> Ints:
        return frozen(self.prose.block_documents[self.blocks])

    @cached_property
    def positions(self) -> Ints:
        """Each sentence's place in its own document, from 0."""
        numbers = self.document_numbers
        return frozen(np.arange(len(self)) - numbers.searchsorted(numbers))

    @cached_property
    def is_heading(self) -> Flags:
        """All false, but in `with_headings`."""
        return frozen(self._heading_blocks[self.blocks])

    @property
    def starts(self) -> Ints:
        """Where each sentence starts in its document's source."""
        return self._source_spans[0]

    @property
    def ends(self) -> Ints:
        return self._source_spans[1]

    @cached_property
    def texts(self) -> Sequence[str]:
        spans = self.prose_starts.tolist(), self.prose_ends.tolist()
        return tuple(map(self.prose.sentence_text, *spans))

    def text_at(self, row: int) -> str:
        return self.prose.sentence_text(self.prose_starts.item(row), self.prose_ends.item(row))

    def kind_at(self, row: int) -> ExtraKind | None:
        """`table_row` or `code` for what `include` brought in; None for prose."""
        kind = self.prose.blocks[self.blocks.item(row)].kind
        return kind if kind == "table_row" or kind == "code" else None

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        return tuple(self.sentences_at(np.arange(len(self))))

    def sentences_at(
        self, rows: Ints, scores: Floats | None = None, indices: Ints | None = None
    ) -> list[Sentence]:
        """Only these sentences, as objects. `scores` and `indices` have a value for each row."""
        starts, ends = self.prose_starts[rows], self.prose_ends[rows]
        return [
            Sentence(
                self.prose.sentence_text(start, end),
                span.start,
                span.end,
                span.document,
                index,
                score,
                _times(self.documents[span.document], span),
                self.kind_at(row),
            )
            for row, start, end, span, index, score in zip(
                rows.tolist(),
                starts.tolist(),
                ends.tolist(),
                self.spans(starts, ends, with_markup=True),
                (rows if indices is None else indices).tolist(),
                repeat(0.0) if scores is None else scores.tolist(),
                strict=False,
            )
        ]

    @cached_property
    def lengths(self) -> Ints:
        """The number of tokens, stop words included."""
        return frozen(self.tokens.starts.searchsorted(self.prose_ends) - self._first_tokens)

    @cached_property
    def offsets(self) -> Ints:
        """Sentence i has the tokens `offsets[i]:offsets[i + 1]`."""
        return frozen(offsets_of(self.lengths))

    @cached_property
    def content_lengths(self) -> Ints:
        return frozen(np.bincount(self.token_sentences[~self.stop], minlength=len(self)))

    def sum_by_sentence(self, token_values: Floats | Ints | Flags) -> Floats:
        return np.bincount(self.token_sentences, token_values, len(self))

    # For each token

    @cached_property
    def forms(self) -> Ints:
        """Each token as written: an index into `spellings`."""
        return frozen(self.tokens.forms[self._token_rows])

    @cached_property
    def terms(self) -> Ints:
        """Each token's term: an index into `vocabulary`."""
        return frozen(self.tokens.form_terms[self.forms])

    @cached_property
    def stop(self) -> Flags:
        return frozen(self.tokens.stop_terms[self.terms])

    @cached_property
    def token_sentences(self) -> Ints:
        return frozen(np.arange(len(self)).repeat(self.lengths))

    @cached_property
    def token_starts(self) -> Ints:
        """Where each token starts in `prose.text`. `spans` gives places in the source."""
        return frozen(self.tokens.starts[self._token_rows])

    @cached_property
    def token_ends(self) -> Ints:
        return frozen(self.tokens.ends[self._token_rows])

    @cached_property
    def joined(self) -> Flags:
        """Whether a token follows the one before in its sentence, with no punctuation between."""
        starts, ends = self.token_starts, self.token_ends
        spaces = characters.to_codes(self.prose.text)[ends[:-1]] == ord(" ")
        joined = np.zeros(len(starts) + 1, bool)
        np.less_equal(starts[1:] - ends[:-1], spaces, out=joined[1:-1])
        joined[self.offsets] = False
        return frozen(joined[:-1])

    # For each term

    @property
    def vocabulary(self) -> Sequence[str]:
        return self.tokens.vocabulary

    @property
    def vocabulary_size(self) -> int:
        return len(self.tokens.stop_terms)

    def of_terms(self, column: WordColumn) -> NDArray[Any]:
        """A column's value for each term of `vocabulary`."""
        return column(self.tokens.term_set)

    def of_forms(self, column: WordColumn) -> NDArray[Any]:
        """A column's value for each form of `spellings`."""
        return column(self.tokens.form_set)

    @property
    def spellings(self) -> Sequence[str]:
        return self.tokens.spellings

    @cached_property
    def frequencies(self) -> Ints:
        """How often each term occurs; 0 for stop words."""
        counts = np.bincount(self.terms, minlength=self.vocabulary_size)
        counts[self.tokens.stop_terms] = 0
        return frozen(counts)

    @cached_property
    def sentence_frequencies(self) -> Ints:
        """How many sentences hold each term; 0 for stop words."""
        return frozen(np.bincount(self.entries.terms, minlength=self.vocabulary_size))

    @cached_property
    def idf(self) -> Floats:
        if self.background is None:
            sentences = self.term_groups.spread(self.sentence_groups.sizes)
            return frozen(smoothed_idf(sentences, self.sentence_frequencies))
        return frozen(self.of_terms(self.background.idf_column))

    def term_ids(self, terms: Sequence[str]) -> Ints:
        """The index of each term in the vocabulary, or -1."""
        return np.fromiter(map(self.tokens.term_ids.get, terms, repeat(-1)), np.intp, len(terms))

    def frequencies_in(self, other: "Corpus") -> Ints:
        """How often each of this corpus's terms occurs in another, such as `query` or `known`."""
        return np.append(other.with_headings.frequencies, 0)[other.term_ids(self.vocabulary)]

    # Sentence by term

    @cached_property
    def entries(self) -> Entries:
        """The counts of content terms. With `np.bincount`, this needs no SciPy."""
        bits = self.vocabulary_size.bit_length()
        cells = ((self.token_sentences << bits) | self.terms)[~self.stop]
        cells.sort()
        is_first = np.ones(len(cells) + 1, bool)
        np.not_equal(cells[1:], cells[:-1], out=is_first[1:-1])
        firsts = is_first.nonzero()[0]
        cells = cells[firsts[:-1]]
        columns = cells >> bits, cells & ((1 << bits) - 1), firsts[1:] - firsts[:-1]
        return Entries(*map(frozen, columns))

    @cached_property
    def matrix(self) -> "csr_array":
        """The counts of content terms, as a sparse sentence-by-term matrix."""
        return self.matrix_of(frozen(self.entries.counts.astype(float)))

    def matrix_of(self, values: Floats) -> "csr_array":
        """A sparse sentence-by-term matrix with one value for each of `entries`."""
        from scipy.sparse import csr_array

        pointers = self.entries.sentences.searchsorted(np.arange(len(self) + 1))
        shape = len(self), self.vocabulary_size
        return csr_array((values, self.entries.terms, pointers), shape=shape)

    # Back to the source

    def spans(self, prose_starts: Ints, prose_ends: Ints, with_markup: bool = False) -> list[Span]:
        """Spans of `prose.text` as places in the sources, perhaps with the markup around them."""
        columns = self._locate(prose_starts, prose_ends, with_markup)
        return list(map(Span._make, zip(*(column.tolist() for column in columns), strict=True)))

    def find(self, phrase: str) -> list[Span]:
        """Every place where a word or phrase occurs, in any case or inflection, headings too."""
        return self._spans_of(find_places(self.with_headings, [phrase], tenses=True))[0]

    def find_keywords(
        self, texts: Sequence[str], sources: Sequence[int] | None = None
    ) -> list[list[Span]]:
        """The spans of each keyword. As `find`, but "sail" does not mark "sailed" or "sailing".

        In a chunk, `sources` says in which source to look for each.
        """
        found = find_places(self.with_headings, texts, or_stems=True, sources=sources)
        return self._spans_of(found)

    def _spans_of(self, found: list[list[Place]]) -> list[list[Span]]:
        places = np.array([place for each in found for place in each], np.intp).reshape(-1, 2)
        spans = iter(self.spans(places[:, 0], places[:, 1]))
        return [list(islice(spans, len(each))) for each in found]

    def _locate(
        self, prose_starts: Ints, prose_ends: Ints, with_markup: bool
    ) -> tuple[Ints, Ints, Ints]:
        starts, ends = self.prose.source_spans(prose_starts, prose_ends, with_markup)
        bases = np.array(self.prose.document_starts)
        documents = bases.searchsorted(starts, "right") - 1
        return documents, starts - bases[documents], ends - bases[documents]

    @cached_property
    def _source_spans(self) -> tuple[Ints, Ints]:
        _, starts, ends = self._locate(self.prose_starts, self.prose_ends, with_markup=True)
        return frozen(starts), frozen(ends)

    @cached_property
    def _first_tokens(self) -> Ints:
        return self.tokens.starts.searchsorted(self.prose_starts)

    @cached_property
    def _token_rows(self) -> Ints | slice:
        if self.offsets[-1] == len(self.tokens.forms):
            return slice(None)
        return ranges(self._first_tokens, self.lengths)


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


def _times(document: Document, span: Span) -> tuple[float, float] | None:
    if not document.cues:
        return None
    first, last = (
        document.cues[max(bisect_right(document.cues, place, key=lambda cue: cue.start) - 1, 0)]
        for place in (span.start, span.end - 1)
    )
    return first.begins, last.finishes
