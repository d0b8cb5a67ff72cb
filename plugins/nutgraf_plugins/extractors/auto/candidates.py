"""The phrases that could be keywords, and the columns that several signals read."""

import numpy as np

from nutgraf import InlineKind
from nutgraf.arrays import Flags, Floats, Ints, code_table, lazy_property, ranges
from nutgraf.characters import Codes
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import Phrases
from nutgraf_plugins.language.tagging import Tag

_OPENING_QUOTES, _CLOSING_QUOTES = code_table('"“‘「『《'), code_table('"”’」』》')


class Candidates:
    """Phrases, with their occurrences.

    `firsts` and `lasts` have a token for each occurrence. `first` and `last` have one for each
    phrase, from its first occurrence. A chunk's phrases lie source by source, in `by_source`.
    """

    #: Rows of what a model has learned of each phrase's words. It sets them before any signal.
    learned: Floats

    def __init__(self, words: Words, phrases: Phrases) -> None:
        self.words, self.phrases, self.corpus = words, phrases, words.corpus
        self.counts, self.lengths = phrases.counts, phrases.lengths
        self.firsts = phrases.occurrences
        self.lasts = self.firsts + (self.lengths - 1)[phrases.groups]
        self.first, self.last = phrases.firsts, phrases.firsts + phrases.lengths - 1
        terms = self.corpus.terms
        self.first_term, self.last_term = terms[self.first], terms[self.last]
        tokens = self.corpus.token_groups
        self.by_source = tokens.of(self.first)
        #: For each phrase, the first token of its source, and how many tokens that has.
        self.text_starts = self.by_source.spread(tokens.offsets[:-1])
        self.text_lengths = self.by_source.spread(tokens.sizes)

    def __len__(self) -> int:
        return len(self.counts)

    def count_where(self, occurrences: Flags) -> Floats:
        """For each phrase, how many of its occurrences are flagged."""
        return np.bincount(self.phrases.groups, occurrences)

    def share_where(self, occurrences: Flags) -> Floats:
        return np.bincount(self.phrases.groups, occurrences) / self.counts

    def count_distinct(self, values: Ints) -> Floats:
        """For each phrase, how many different values above 0 its occurrences have."""
        keys = (self.phrases.groups.astype(np.int64) << 32) + values
        keys.sort()
        is_new = keys & 0xFFFFFFFF > 0
        is_new[1:] &= keys[1:] != keys[:-1]
        return np.bincount(keys >> 32, is_new)

    def mean_over_terms(self, term_values: Floats) -> Floats:
        return self.phrases.sum_over_terms(term_values) / self.lengths

    def against_best(self, values: Floats) -> Floats:
        """Each phrase's value, over the highest in its source."""
        return values / self.by_source.spread(np.maximum(self.by_source.max(values), 1e-9))

    def share_inside(self, kind: InlineKind) -> Floats | float:
        """The share of its occurrences that open inside an inline of this kind."""
        firsts, lengths = self.words.inlines(kind)
        if not len(firsts):
            return 0.0
        inside = np.zeros(len(self.words), bool)
        inside[ranges(firsts, lengths)] = True
        return self.share_where(inside[self.firsts])

    def fills(self, kind: InlineKind) -> Flags | bool:
        """Whether it is ever the whole text of an inline of this kind."""
        firsts, lengths = self.words.inlines(kind)
        if not len(firsts):
            return False
        lasts = np.full(len(self.words) + 1, -1)
        lasts[firsts] = firsts + lengths - 1
        return self.count_where(lasts[self.firsts] == self.lasts) > 0

    @lazy_property
    def whole_counts(self) -> Floats:
        """How often each phrase is not a part of a longer noun phrase."""
        words = self.words
        return self.count_where(~(words.after_nominal[self.firsts] | words.before_noun[self.lasts]))

    @lazy_property
    def stands_alone(self) -> Flags:
        """Whether each occurrence has punctuation, or a sentence's edge, on both sides."""
        return ~(self.corpus.joined[self.firsts] | self.words.joined_to_next[self.lasts])

    @lazy_property
    def characters_around(self) -> tuple[Codes, Codes]:
        """The character before each occurrence, and the one after it."""
        corpus, codes = self.corpus, self.words.codes
        return codes[corpus.token_starts[self.firsts] - 1], codes[corpus.token_ends[self.lasts]]

    @lazy_property
    def verb_shares(self) -> Floats:
        """The share of its occurrences that end on what can only be a verb there."""
        return self.share_where(self.words.tags[self.lasts] == Tag.VERB.value)

    @property
    def in_first_sentence(self) -> Flags:
        """That is the title, if there is one."""
        sentences = self.corpus.token_sentences
        return sentences[self.first] == sentences[self.text_starts]

    @lazy_property
    def heading_counts(self) -> Floats:
        return self.count_where(self.words.in_heading[self.firsts])

    @lazy_property
    def in_title(self) -> Flags:
        if not self.corpus.prose.has_headings:
            return np.zeros(len(self), bool)
        return self.count_where(self.words.in_title[self.firsts]) > 0

    @lazy_property
    def quoted(self) -> Flags:
        before, after = self.characters_around
        quotes = _OPENING_QUOTES.take(before, mode="clip") & _CLOSING_QUOTES.take(
            after, mode="clip"
        )
        return self.count_where(quotes) > 0

    @lazy_property
    def share_in_code(self) -> Floats | float:
        return self.share_inside("code")

    @lazy_property
    def first_kinds(self) -> Ints:
        return self.words.kinds[self.first]

    @lazy_property
    def last_kinds(self) -> Ints:
        return self.words.kinds[self.last]

    @lazy_property
    def parts(self) -> tuple[Ints, Ints]:
        """The phrases of several words, and four rows with the phrases that are their parts.

        Those are all but the last word, the first word, all but the first word, and the last word.
        A part that is no candidate has the number `len(self)`.
        """
        lengths, groups = self.lengths, self.phrases.groups
        phrase_at = np.full((len(self.words), lengths.max() + 1), len(self), np.int32)
        phrase_at[self.firsts, lengths[groups]] = groups
        longer = (lengths > 1).nonzero()[0]
        first, shorter = self.first[longer], lengths[longer] - 1
        places = (first, shorter), (first, 1), (first + 1, shorter), (first + shorter, 1)
        return longer, np.array([phrase_at[place] for place in places], np.intp)

    @lazy_property
    def longer_counts(self) -> Ints:
        """Two rows: the count of the commonest longer phrase that it opens, and that it closes."""
        longer, parts = self.parts
        most, counts = np.zeros((2, len(self) + 1), np.intp), self.counts[longer]
        for row, its_parts in zip((0, 0, 1, 1), parts, strict=True):
            np.maximum.at(most[row], its_parts, counts)
        return np.minimum(most[:, :-1], self.counts)

    @lazy_property
    def times_in_longer(self) -> Ints:
        """The count of the commonest longer phrase that holds it."""
        return np.maximum(self.longer_counts[0], self.longer_counts[1])

    @lazy_property
    def widths(self) -> Ints:
        """Its length in characters."""
        return self.corpus.token_ends[self.last] - self.corpus.token_starts[self.first]

    @lazy_property
    def log_counts(self) -> Floats:
        return np.log1p(self.counts)

    @lazy_property
    def term_rarities(self) -> Floats:
        idf, terms = self.corpus.idf, self.corpus.term_groups
        return idf / terms.spread(terms.max(idf))

    @lazy_property
    def term_log_counts(self) -> Floats:
        return np.log1p(self.corpus.frequencies)

    @lazy_property
    def term_counts(self) -> Ints:
        """Unlike `corpus.frequencies`, this counts stop words too."""
        return np.bincount(self.corpus.terms)
