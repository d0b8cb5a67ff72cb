"""The phrases that could be keywords, and the columns that several signals or rules read."""

from typing import NamedTuple

import numpy as np

from nutgraf import Groups, InlineKind
from nutgraf.arrays import Flags, Floats, Ints, lazy_property, ranges
from nutgraf_plugins.extractors.auto.kinds import DESCRIPTIONS
from nutgraf_plugins.extractors.auto.marks import Mark
from nutgraf_plugins.extractors.auto.occurrences import Occurrences
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import Phrases
from nutgraf_plugins.language.tagging import Tag


class Nested(NamedTuple):
    """Pairs of phrases, of which the `outer` one holds the `inner` one."""

    inner: Ints
    outer: Ints


class Candidates:
    """Columns with a value for each phrase. A chunk's phrases lie source by source.

    `first` and `last` are the outer tokens of a phrase's first occurrence.
    """

    #: Rows of what a model has learned of each phrase's words. It sets them before any signal.
    learned: Floats

    def __init__(self, words: Words, phrases: Phrases) -> None:
        self.words, self.phrases, self.corpus = words, phrases, words.corpus
        self.occurrences = Occurrences(words, phrases)
        self.counts, self.lengths = phrases.counts, phrases.lengths
        self.first, self.last = phrases.firsts, phrases.firsts + phrases.lengths - 1
        terms = self.corpus.terms
        self.first_term, self.last_term = terms[self.first], terms[self.last]
        tokens = self.corpus.token_groups
        self.by_source = Groups(self.first.searchsorted(tokens.offsets))
        #: For each phrase, the first token of its source, and how many tokens that has.
        self.text_starts = self.by_source.spread(tokens.offsets[:-1])
        self.text_lengths = self.by_source.spread(tokens.sizes)

    def __len__(self) -> int:
        return len(self.counts)

    def only(self, kept: Flags) -> "Candidates":
        return Candidates(self.words, self.phrases.only(kept))

    def likeliest(self, chances: Floats, sizes: Ints) -> Flags:
        """Flags the best phrases of each source. `sizes` says how many, at most."""
        sources = self.by_source
        # Chances lie from 0 to 1, so these keys sort by source, and then by falling chance.
        keys = 2 * sources.numbers - chances
        in_order = np.concatenate([[-1], np.sort(keys)])
        cutoffs = in_order[sources.offsets[:-1] + np.minimum(sizes, sources.sizes)]
        return (keys <= sources.spread(cutoffs)) & (chances > 0)

    # From occurrences to phrases

    def count_where(self, flags: Flags) -> Floats:
        """For each phrase, how many of its occurrences are flagged."""
        return np.bincount(self.occurrences.groups, flags)

    def share_where(self, flags: Flags) -> Floats:
        return np.bincount(self.occurrences.groups, flags) / self.counts

    def tally(self, categories: Ints, size: int) -> Ints:
        """A row for each of `size` categories, with how many occurrences of each phrase have it."""
        phrases = len(self.counts)
        cells = np.bincount(
            categories * phrases + self.occurrences.groups, minlength=size * phrases
        )
        return cells.reshape(size, phrases)

    def against_best(self, values: Floats) -> Floats:
        """Each phrase's value, over the highest in its source."""
        return values / self.by_source.spread(np.maximum(self.by_source.max(values), 1e-9))

    # Counts

    @lazy_property
    def log_counts(self) -> Floats:
        return np.log1p(self.counts)

    @lazy_property
    def whole_counts(self) -> Floats:
        """How often each phrase is not a part of a longer noun phrase."""
        words, each = self.words, self.occurrences
        return self.count_where(~(words.after_nominal[each.firsts] | words.before_noun[each.lasts]))

    @lazy_property
    def nested(self) -> Nested:
        """Found among the occurrences that start inside each phrase's first one."""
        firsts = self.occurrences.firsts
        lowest = firsts.searchsorted(self.first)
        sizes = firsts.searchsorted(self.last, "right") - lowest
        rows, outer = ranges(lowest, sizes), np.arange(len(self)).repeat(sizes)
        inner = self.occurrences.groups[rows]
        is_inside = (self.occurrences.lasts[rows] <= self.last[outer]) & (inner != outer)
        pairs = is_inside.nonzero()[0]
        return Nested(inner[pairs], outer[pairs])

    # Shape

    @lazy_property
    def outer_words(self) -> Ints:
        """Two rows: `first` and `last`."""
        return np.array([self.first, self.last])

    @lazy_property
    def widths(self) -> Ints:
        """Its length in characters."""
        return self.corpus.token_ends[self.last] - self.corpus.token_starts[self.first]

    @lazy_property
    def share_all_capitalized(self) -> Floats:
        """How often its first and its last word have capitals, wherever it stands."""
        capitalized, each = self.words.capitalized, self.occurrences
        return self.share_where(capitalized[each.firsts] & capitalized[each.lasts])

    @lazy_property
    def last_tags(self) -> Floats:
        """A row for each `Tag`, with the share of its occurrences that end on one."""
        return self.tally(self.words.tags[self.occurrences.lasts], len(Tag)) / self.counts

    @lazy_property
    def first_kinds(self) -> Ints:
        return self.descriptions[:, 0][self.phrases.word_offsets[:-1]]

    @lazy_property
    def last_kinds(self) -> Ints:
        return self.descriptions[:, 0][self.phrases.word_offsets[1:] - 1]

    @property
    def looks(self) -> Ints:
        """The `Look` of whichever of its words is the most like code."""
        return self.highest_descriptions[1]

    @lazy_property
    def highest_descriptions(self) -> Ints:
        """A row for each column of `DESCRIPTIONS`, with the highest value among its words."""
        return np.maximum.reduceat(self.descriptions, self.phrases.word_offsets[:-1]).T

    @lazy_property
    def descriptions(self) -> Ints:
        """A row for each of `phrases.words`. No other word of the text need be described."""
        return self.corpus.of_forms(DESCRIPTIONS, self.corpus.forms[self.phrases.words])

    # Place

    @lazy_property
    def quoted(self) -> Flags:
        before, after = self.occurrences.marks_around
        return self.count_where((before == Mark.QUOTE) & (after == Mark.QUOTE)) > 0

    @lazy_property
    def in_first_sentence(self) -> Flags:
        """That is the title, if there is one."""
        offsets = self.corpus.offsets
        return self.first < offsets[offsets.searchsorted(self.text_starts, "right")]

    @lazy_property
    def heading_counts(self) -> Floats:
        return self.count_where(self.occurrences.in_heading)

    @lazy_property
    def in_title(self) -> Flags:
        return self.count_where(self.words.in_title[self.occurrences.firsts]) > 0

    def share_inside(self, kind: InlineKind) -> Floats | float:
        """The share of its occurrences that open inside an inline of this kind."""
        firsts, lengths = self.words.inlines(kind)
        if not len(firsts):
            return 0.0
        inside = np.zeros(len(self.words), bool)
        inside[ranges(firsts, lengths)] = True
        return self.share_where(inside[self.occurrences.firsts])

    def fills(self, kind: InlineKind) -> Flags | bool:
        """Whether it is ever the whole text of an inline of this kind."""
        firsts, lengths = self.words.inlines(kind)
        if not len(firsts):
            return False
        lasts = np.full(len(self.words) + 1, -1)
        lasts[firsts] = firsts + lengths - 1
        each = self.occurrences
        return self.count_where(lasts[each.firsts] == each.lasts) > 0

    @lazy_property
    def share_in_code(self) -> Floats | float:
        return self.share_inside("code")
