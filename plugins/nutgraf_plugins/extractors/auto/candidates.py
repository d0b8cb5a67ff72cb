"""The phrases that could be keywords, and where each occurs."""

import numpy as np

from nutgraf import Groups
from nutgraf.arrays import Flags, Floats, Ints, lazy_property, offsets_of, ranges
from nutgraf_plugins.extractors.auto.words import Words


class Candidates:
    """Columns with a value for each phrase, or for each occurrence of one.

    A chunk's phrases lie source by source. Occurrences lie phrase by phrase, in reading order.
    """

    def __init__(self, words: Words, firsts: Ints, counts: Ints, lengths: Ints) -> None:
        self.words, self.corpus = words, words.corpus
        #: For each phrase, how often it occurs, its length in tokens, and its first occurrence.
        self.counts, self.lengths, self.offsets = counts, lengths, offsets_of(counts)[:-1]
        #: For each occurrence: its phrase, its first token and its last.
        self.phrases, self.firsts = np.arange(len(counts)).repeat(counts), firsts
        self.lasts: Ints = firsts + (lengths - 1)[self.phrases]
        #: Two rows, with the first and the last token of each phrase's first occurrence.
        self.outer_tokens = np.array([firsts[self.offsets], self.lasts[self.offsets]])
        self.first, self.last = self.outer_tokens[0], self.outer_tokens[1]
        self.outer_terms = self.corpus.terms[self.outer_tokens]
        self.by_source = Groups(self.first.searchsorted(self.corpus.token_groups.offsets))

    def __len__(self) -> int:
        return len(self.counts)

    def count_where(self, flags: Flags) -> Floats:
        """For each phrase, how many of its occurrences are flagged."""
        return np.bincount(self.phrases, flags)

    def tally(self, categories: Ints, size: int) -> Ints:
        """A row for each of `size` categories, with how many occurrences of each phrase have it.

        `categories` has a value for each occurrence, or several rows of such values.
        """
        cells = categories * len(self) + self.phrases
        return np.bincount(cells.ravel(), minlength=size * len(self)).reshape(size, -1)

    def sum_over_terms(self, term_values: Floats) -> Floats:
        """For each phrase, the sum of a value over its words' terms."""
        values = term_values[self.corpus.terms[self.tokens]]
        return np.add.reduceat(values, self.token_offsets, dtype=float)

    @lazy_property
    def tokens(self) -> Ints:
        """The tokens of each phrase's first occurrence, one phrase after another."""
        return ranges(self.first, self.lengths)

    @lazy_property
    def token_offsets(self) -> Ints:
        """Where each phrase starts among `tokens`."""
        return offsets_of(self.lengths)[:-1]

    @lazy_property
    def text_starts(self) -> Ints:
        """For each phrase, the first token of its source."""
        return self.by_source.spread(self.corpus.token_groups.offsets[:-1])

    @lazy_property
    def text_lengths(self) -> Ints:
        return self.by_source.spread(self.corpus.token_groups.sizes)

    @lazy_property
    def kinds(self) -> Ints:
        """Two rows, with the `Kind` of each phrase's first word and of its last."""
        return self.words.kinds[self.outer_tokens].astype(np.intp)

    @lazy_property
    def widths(self) -> Ints:
        """Each phrase's length in characters."""
        return self.corpus.token_ends[self.last] - self.corpus.token_starts[self.first]

    @lazy_property
    def whole_counts(self) -> Floats:
        """How often each phrase is not a part of a longer noun phrase."""
        is_part = self.words.after_nominal[self.firsts] | self.words.before_noun[self.lasts]
        return self.counts - self.count_where(is_part)

    @lazy_property
    def in_first_sentence(self) -> Flags:
        """That is the title, if there is one."""
        offsets = self.corpus.offsets
        return self.first < offsets[offsets.searchsorted(self.text_starts, "right")]
