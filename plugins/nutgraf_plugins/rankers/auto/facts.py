"""What several signals and rules need to know of a text's words, each worked out once."""

from collections.abc import Mapping

import numpy as np

from nutgraf import Corpus, characters
from nutgraf.arrays import Flags, Floats, Ints, edges_of_equals, lazy_property
from nutgraf_plugins.common.weights import unit_tfidf
from nutgraf_plugins.rankers.auto.endings import Ending, endings
from nutgraf_plugins.rankers.auto.layout import Layout
from nutgraf_plugins.rankers.auto.word_kinds import IN_HEADINGS, IN_SENTENCES

#: Texts with more rows than any in training are treated like the longest.
LONG_TEXT = 1000
_OPENING = np.arange(3)


class Facts:
    """A *row* is a sentence or a heading. A *label* is a row with no stop, as headings are.

    The corpus may be a chunk of several sources, so whatever concerns a whole text goes through
    `sources`, `mean` or `share_of_highest`.
    """

    #: What a scorer has learned: for each name, a weight for each term.
    word_weights: Mapping[str, Floats]
    #: For each term, its chance of being in a summary. A scorer's first network sets it.
    term_chances: Floats

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.size = len(corpus)
        self.rows = np.arange(self.size)
        self.sources = corpus.sentence_groups
        #: For each row, the number of rows in its source.
        self.source_sizes = self.sources.spread(self.sources.sizes)
        #: The code points of the prose.
        self.codes = corpus.prose.codes
        self.endings = endings(corpus, self.codes)
        self.is_label = self.endings == Ending.NONE
        self.is_question = self.endings == Ending.QUESTION
        self.is_quotation = self.endings == Ending.QUOTATION
        self.layout = Layout(corpus, self.endings)
        #: For each token, the kind of its first character.
        self.initials = characters.kinds_of(self.codes[corpus.token_starts])
        #: Each row's tokens, and its distinct content terms. Both are at least 1, to divide by.
        self.lengths = np.maximum(corpus.lengths, 1.0)
        self.distinct_terms = np.maximum(corpus.entry_offsets[1:] - corpus.entry_offsets[:-1], 1.0)
        self.log_lengths = np.log(self.lengths)
        #: For each term: the rows of its source, and the first of them that has the term.
        self.rows_of_source = corpus.term_groups.spread(np.maximum(self.sources.sizes, 1))
        self.first_rows = corpus.term_groups.spread(self.sources.offsets[1:] - 1)
        np.minimum.at(self.first_rows, corpus.entries.terms, corpus.entries.sentences)
        self.rarity = corpus.idf / corpus.term_groups.spread(
            np.maximum(corpus.term_groups.max(corpus.idf), 1)
        )
        #: How many sentences of its document stand before each row. A title or byline is none.
        self.places = np.minimum(self.layout.count_before(~self.is_label), LONG_TEXT // 2)

    def with_word_weights(self, word_weights: Mapping[str, Floats]) -> "Facts":
        """A copy for one scorer, in which to keep what follows from the words that it knows."""
        facts = object.__new__(Facts)
        facts.__dict__.update(self.__dict__, word_weights=word_weights)
        return facts

    def sum_of_entries(self, values: Floats | Flags) -> Floats:
        """For each row, the sum of its values, given one for each of `corpus.entries`."""
        return np.bincount(self.corpus.entries.sentences, values, self.size)

    def sum_of_terms(self, values: Floats | Flags) -> Floats:
        """For each row, the sum over its distinct content terms, given a value for each term."""
        return self.sum_of_entries(values[self.corpus.entries.terms])

    def rows_with_term(self, row_values: Floats | Flags) -> Floats:
        """For each term, the sum over the rows that have it, given a value for each row."""
        sentences, terms, _ = self.corpus.entries
        return np.bincount(terms, row_values[sentences], self.corpus.vocabulary_size)

    def mean(self, values: Floats | Flags) -> Floats:
        """For each row, the mean over the rows of its source."""
        return self.sources.spread(self.sources.sum(values)) / self.source_sizes

    def share_of_highest(self, values: Floats) -> Floats:
        return values / self.sources.spread(self.sources.max(values) + 1e-9)

    @lazy_property
    def opening_tokens(self) -> Ints:
        """The first three tokens of each row, which mostly hold its subject."""
        tokens = self.corpus.offsets[:-1, None] + _OPENING
        return tokens[tokens < self.corpus.offsets[1:, None]]

    @lazy_property
    def first_tokens(self) -> Ints:
        """Each row's first token. A row without words gets the next, or else its source's last."""
        last_tokens = self.sources.spread(self.corpus.token_groups.offsets[1:] - 1)
        return np.minimum(self.corpus.offsets[:-1], last_tokens)

    @lazy_property
    def cue_kinds(self) -> Ints:
        """For each token, its kind in `IN_SENTENCES`."""
        return IN_SENTENCES.of_tokens(self.corpus)

    @lazy_property
    def has_cue_kind(self) -> Flags:
        """For each kind and each row, whether the row has such a word."""
        return IN_SENTENCES.present(self.cue_kinds, self.corpus.token_sentences, self.size)

    @lazy_property
    def caption_kinds(self) -> Floats:
        """For each kind in `IN_HEADINGS` and each row, how far the row is such a caption."""
        corpus = self.corpus
        kinds = IN_HEADINGS.present(
            IN_HEADINGS.of_tokens(corpus), corpus.token_sentences, self.size
        )
        # In a long heading, one word says less.
        return kinds * (self.layout.is_caption / np.sqrt(np.maximum(self.lengths / 3, 1)))

    @lazy_property
    def in_title(self) -> Flags:
        """For each term, whether a document's opening heading has it."""
        return self.rows_with_term(self.layout.is_title) > 0

    @lazy_property
    def in_headings(self) -> Floats:
        """For each term, how many headings have it."""
        return self.rows_with_term(self.corpus.is_heading)

    @lazy_property
    def salience(self) -> Floats:
        """How many of each row's terms a summary may be expected to use."""
        return self.sum_of_terms(self.term_chances)

    @lazy_property
    def topicality(self) -> Floats:
        """How much a row has of rare terms that many paragraphs use. The most is 1."""
        corpus = self.corpus
        sentences, terms, _ = corpus.entries
        cells = np.sort(terms * self.size + self.layout.paragraph_starts[sentences])
        distinct = cells[edges_of_equals(cells)[:-1]]
        paragraphs = np.bincount(distinct // self.size, minlength=corpus.vocabulary_size)
        weights = np.log(np.maximum(paragraphs, 1)) * self.rarity
        return self.share_of_highest(self.sum_of_terms(weights))

    @lazy_property
    def share_of_title(self) -> Floats:
        """How much of the title a row repeats, with rare words counting for more."""
        weights = self.in_title * self.rarity
        whole = self.sources.spread(self.corpus.term_groups.sum(weights) + 1e-9)
        return self.sum_of_terms(weights) / whole

    @lazy_property
    def introduces(self) -> Flags:
        """For each entry, whether its row is the first to use its term."""
        sentences, terms, _ = self.corpus.entries
        return np.equal(self.first_rows[terms], sentences)

    @lazy_property
    def centrality(self) -> Floats:
        """The sum of each row's cosines with the other rows."""
        return self._cosines_with(self._unit_weights)

    @lazy_property
    def commonness(self) -> Floats:
        return np.sqrt(self.centrality / self.source_sizes)

    @lazy_property
    def likeness_to_opening(self) -> Floats:
        """The cosine with the first sentence and any labels above it."""
        opens = self.places == 0
        cosines = self._cosines_with(self._unit_weights * opens[self.corpus.entries.sentences])
        return cosines / self.sources.spread(np.sqrt(self.sources.sum(opens), dtype=float))

    @lazy_property
    def phrase_repeats(self) -> Floats:
        """How often, for each token, a row's pairs of words occur in the text."""
        corpus = self.corpus
        ends_pair = np.zeros(len(corpus.terms) + 1, bool)
        # A pair that occurs once adds nothing, so the words that occur once are left out.
        may_recur = (corpus.frequencies != 1).take(corpus.terms)
        ends_pair[1:-1] = (may_recur[1:] & may_recur[:-1]) > (corpus.stop[1:] & corpus.stop[:-1])
        ends_pair[corpus.token_groups.offsets] = False
        seconds = ends_pair.nonzero()[0]
        pairs = corpus.terms[seconds - 1] * corpus.vocabulary_size + corpus.terms[seconds]
        # Sorting is much faster than argsort, so each pair carries its row in its lowest bits.
        bits = self.size.bit_length()
        cells = np.sort(pairs << bits | corpus.token_sentences[seconds])
        pairs, rows = cells >> bits, cells & ((1 << bits) - 1)
        edges = edges_of_equals(pairs)
        counts = edges[1:] - edges[:-1]
        return np.bincount(rows, np.log(counts).repeat(counts), self.size) / (self.lengths + 4)

    @lazy_property
    def kept_words(self) -> Floats:
        odds = self.word_weights["keeping_odds"][self.corpus.terms]
        return self.corpus.sum_by_sentence(odds) / (self.lengths + 2)

    @lazy_property
    def _unit_weights(self) -> Floats:
        return unit_tfidf(self.corpus)

    def _cosines_with(self, weights: Floats) -> Floats:
        """Each row's dot product with the other rows' `weights`, which has one for each entry."""
        terms = self.corpus.entries.terms
        others = np.bincount(terms, weights)[terms] - weights
        return self.sum_of_entries(self._unit_weights * others)
