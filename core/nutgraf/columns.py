"""A corpus as arrays, with a value for each sentence, token or term."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import (
    Flags,
    Floats,
    Ints,
    edges_of_equals,
    frozen,
    lazy_property,
    offsets_of,
    ranges,
)
from nutgraf.background import Background, smoothed_idf
from nutgraf.document import HEADING_KINDS, Document, ExtraKind
from nutgraf.text.groups import Groups
from nutgraf.text.prose import Prose
from nutgraf.text.separation import Sources
from nutgraf.text.tokens import Tokens
from nutgraf.text.words import WordColumn, WordSet

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from nutgraf.corpus import Corpus


class Entries(NamedTuple):
    """The cells of the sentence-by-term matrix that are not zero, by sentence and then by term."""

    sentences: Ints
    terms: Ints
    counts: Ints


@dataclass(frozen=True, eq=False, repr=False)
class Columns:
    """The arrays of a `Corpus`. Each is read-only, and made on first use.

    The vocabulary is shared with the headings and with any subset, so a term of it may not occur
    here. *Content* tokens are those that are not stop words.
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
    #: Set only in a chunk of several sources.
    _sources: Sources | None = None

    def __len__(self) -> int:
        return len(self.blocks)

    # For each sentence

    @property
    def documents(self) -> tuple[Document, ...]:
        return self.prose.documents

    @lazy_property
    def document_numbers(self) -> Ints:
        return frozen(self.prose.block_documents[self.blocks])

    @lazy_property
    def positions(self) -> Ints:
        """Each sentence's place in its own document, from 0."""
        numbers = self.document_numbers
        return frozen(np.arange(len(self)) - numbers.searchsorted(numbers))

    @lazy_property
    def is_heading(self) -> Flags:
        """All false, but in `with_headings`."""
        if not self.prose.has_headings:
            return frozen(np.zeros(len(self), bool))
        return frozen(self._heading_blocks[self.blocks])

    @lazy_property
    def texts(self) -> Sequence[str]:
        spans = self.prose_starts.tolist(), self.prose_ends.tolist()
        return tuple(map(self.prose.sentence_text, *spans))

    def text_at(self, row: int) -> str:
        return self.prose.sentence_text(self.prose_starts.item(row), self.prose_ends.item(row))

    def kind_at(self, row: int) -> ExtraKind | None:
        """`table_row` or `code` for what `include` brought in; None for prose."""
        kind = self.prose.blocks[self.blocks.item(row)].kind
        return kind if kind == "table_row" or kind == "code" else None

    def ends_item_at(self, row: int) -> bool:
        """Whether a sentence is the last of a list item."""
        block = self.blocks.item(row)
        is_last = self.prose_ends.item(row) + 1 == self.prose.block_starts.item(block + 1)
        return bool(is_last and self.prose.blocks[block].kind == "list_item")

    @lazy_property
    def lengths(self) -> Ints:
        """The number of tokens, stop words included."""
        return frozen(self.tokens.starts.searchsorted(self.prose_ends) - self._first_tokens)

    @lazy_property
    def offsets(self) -> Ints:
        """Sentence i has the tokens `offsets[i]:offsets[i + 1]`."""
        return frozen(offsets_of(self.lengths))

    @lazy_property
    def content_lengths(self) -> Ints:
        return frozen(np.bincount(self.token_sentences[self._content_tokens], minlength=len(self)))

    def sum_by_sentence(self, token_values: Floats | Ints | Flags) -> Floats:
        return self._tokens_by_sentence.sum(np.asarray(token_values, float))

    # For each token

    @lazy_property
    def forms(self) -> Ints:
        """Each token as written: an index into `spellings`."""
        return frozen(self.tokens.forms[self._token_rows])

    @lazy_property
    def terms(self) -> Ints:
        """Each token's term: an index into `vocabulary`."""
        return frozen(self.tokens.form_terms[self.forms])

    @lazy_property
    def stop(self) -> Flags:
        return frozen(self.tokens.stop_terms[self.terms])

    @lazy_property
    def token_sentences(self) -> Ints:
        return frozen(np.arange(len(self)).repeat(self.lengths))

    @lazy_property
    def token_starts(self) -> Ints:
        """Where each token starts in `prose.text`. `spans` gives places in the source."""
        return frozen(self.tokens.starts[self._token_rows])

    @lazy_property
    def token_ends(self) -> Ints:
        return frozen(self.tokens.ends[self._token_rows])

    @lazy_property
    def joined(self) -> Flags:
        """Whether a token follows the one before in its sentence, with no punctuation between."""
        starts, ends = self.token_starts, self.token_ends
        spaces = self.prose.codes.take(ends[:-1]) == ord(" ")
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

    def of_terms(
        self, column: Callable[[WordSet], NDArray[Any]], terms: Ints | None = None
    ) -> NDArray[Any]:
        """A column's value for each term of `vocabulary`, or only for those with these indices."""
        words = self.tokens.term_set
        return column(words if terms is None else words.at(terms))

    def of_forms(self, column: WordColumn, forms: Ints | None = None) -> NDArray[Any]:
        """A column's value for each form of `spellings`, or only for those with these indices."""
        words = self.tokens.form_set
        return column(words if forms is None else words.at(forms))

    @property
    def spellings(self) -> Sequence[str]:
        return self.tokens.spellings

    @lazy_property
    def frequencies(self) -> Ints:
        """How often each term occurs; 0 for stop words."""
        counts = np.bincount(self.terms, minlength=self.vocabulary_size)
        counts[self.tokens.stop_terms] = 0
        return frozen(counts)

    @lazy_property
    def sentence_frequencies(self) -> Ints:
        """How many sentences hold each term; 0 for stop words."""
        return frozen(np.bincount(self.entries.terms, minlength=self.vocabulary_size))

    @lazy_property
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

    @lazy_property
    def entries(self) -> Entries:
        """The counts of content terms. With `np.bincount`, this needs no SciPy."""
        bits = self.vocabulary_size.bit_length()
        cells = ((self.token_sentences << bits) | self.terms)[self._content_tokens]
        cells.sort()
        firsts = edges_of_equals(cells)
        cells = cells[firsts[:-1]]
        columns = cells >> bits, cells & ((1 << bits) - 1), firsts[1:] - firsts[:-1]
        return Entries(*map(frozen, columns))

    @lazy_property
    def entry_offsets(self) -> Ints:
        """Sentence i has the entries `entry_offsets[i]:entry_offsets[i + 1]`."""
        return frozen(self.entries.sentences.searchsorted(np.arange(len(self) + 1)))

    @lazy_property
    def matrix(self) -> "csr_array":
        """The counts of content terms, as a sparse sentence-by-term matrix."""
        return self.matrix_of(frozen(self.entries.counts.astype(float)))

    def matrix_of(self, values: Floats) -> "csr_array":
        """A sparse sentence-by-term matrix with one value for each of `entries`."""
        from scipy.sparse import csr_array

        shape = len(self), self.vocabulary_size
        return csr_array((values, self.entries.terms, self.entry_offsets.copy()), shape=shape)

    # For each source. A corpus has one source, unless it is a chunk.

    @lazy_property
    def document_groups(self) -> Groups:
        return self._sources.documents if self._sources else _one_group(len(self.documents))

    @lazy_property
    def sentence_groups(self) -> Groups:
        return Groups(self.document_numbers.searchsorted(self.document_groups.offsets))

    @lazy_property
    def token_groups(self) -> Groups:
        return Groups(self.offsets[self.sentence_groups.offsets])

    @lazy_property
    def form_groups(self) -> Groups:
        return self._sources.forms if self._sources else _one_group(len(self.tokens.form_terms))

    @lazy_property
    def term_groups(self) -> Groups:
        return self._sources.terms if self._sources else _one_group(self.vocabulary_size)

    @lazy_property
    def _tokens_by_sentence(self) -> Groups:
        return Groups(self.offsets)

    @lazy_property
    def _heading_blocks(self) -> Flags:
        return np.array([block.kind in HEADING_KINDS for block in self.prose.blocks], bool)

    @lazy_property
    def _content_tokens(self) -> Ints:
        """Indices, which pick from an array five times as fast as a mask this irregular does."""
        return (~self.stop).nonzero()[0]

    @lazy_property
    def _first_tokens(self) -> Ints:
        return self.tokens.starts.searchsorted(self.prose_starts)

    @lazy_property
    def _token_rows(self) -> Ints | slice:
        if self.offsets[-1] == len(self.tokens.forms):
            return slice(None)
        return ranges(self._first_tokens, self.lengths)


def _one_group(size: int) -> Groups:
    return Groups(np.array([0, size]))
