"""What several signals and rules need to know of one text, each worked out once."""

import math
from functools import cached_property

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, first_places
from nutgraf_plugins.common.weights import unit_tfidf
from nutgraf_plugins.language.shapes import edge_kinds
from nutgraf_plugins.rankers.auto.endings import Ending, endings

#: Texts with more rows than any in training are treated like the longest.
LONG_TEXT = 1000


class Facts:
    """A *row* is a sentence or a heading. A *label* is a row with no stop, as headings are."""

    #: For each term, its chance of being in a person's summary. The model's first step sets it.
    term_chances: Floats

    def __init__(self, corpus: Corpus, word_weights: Floats) -> None:
        self.corpus = corpus
        self.size = len(corpus)
        self.rows = np.arange(self.size)
        #: For each term: how often summaries keep it, and what it says of its sentence when it
        #: stands anywhere, and when it stands first.
        self.keeping_odds, self.cue_weights, self.first_word_weights = word_weights
        self.endings = endings(corpus)
        self.is_label = self.endings == Ending.NONE
        self.is_question = self.endings == Ending.QUESTION
        self.is_quotation = self.endings == Ending.QUOTATION
        #: For each token, the kind of its first character.
        self.initials = edge_kinds(corpus)[:, 0][corpus.forms]
        #: Each row's tokens, and its distinct content terms. Both are at least 1, to divide by.
        self.lengths = np.maximum(corpus.lengths, 1.0)
        self.distinct_terms = np.maximum(self.sum_of_entries(None), 1.0)
        self.log_lengths = np.log(self.lengths)
        self.rarity = corpus.idf / corpus.idf.max(initial=1)
        #: For each term, the row in which it first occurs.
        self.first_rows = np.full(corpus.vocabulary_size, self.size - 1)
        np.minimum.at(self.first_rows, corpus.entries.terms, corpus.entries.sentences)
        is_sentence = ~self.is_label
        before = is_sentence.cumsum() - is_sentence
        #: How many sentences of its document stand before each row. A title or byline is none.
        self.places = np.minimum(before - before[self.rows - corpus.positions], LONG_TEXT // 2)

    def sum_of_entries(self, values: Floats | None) -> Floats:
        """For each row, the sum of its values, given one for each of `corpus.entries`."""
        return np.bincount(self.corpus.entries.sentences, values, self.size)

    @cached_property
    def salience(self) -> Floats:
        """How many of each row's terms a summary may be expected to use."""
        return self.sum_of_entries(self.term_chances[self.corpus.entries.terms])

    @cached_property
    def introduces(self) -> Floats:
        """For each entry, whether its row is the first to use its term."""
        sentences, terms, _ = self.corpus.entries
        return self.first_rows[terms] == sentences

    @cached_property
    def centrality(self) -> Floats:
        """The sum of each row's cosines with the other rows."""
        return self._cosines_with(self._unit_weights)

    @cached_property
    def commonness(self) -> Floats:
        return np.sqrt(self.centrality / self.size)

    @cached_property
    def likeness_to_opening(self) -> Floats:
        """The cosine with the first sentence and any labels above it."""
        opens = self.places == 0
        cosines = self._cosines_with(self._unit_weights * opens[self.corpus.entries.sentences])
        return cosines / math.sqrt(np.count_nonzero(opens))

    @cached_property
    def phrase_repeats(self) -> Floats:
        """How often, for each token, a row's pairs of words occur in the text."""
        corpus = self.corpus
        seconds = (~(corpus.stop[1:] & corpus.stop[:-1])).nonzero()[0] + 1
        pairs = first_places(
            corpus.terms[seconds - 1] * corpus.vocabulary_size + corpus.terms[seconds]
        )
        repeats = np.log(np.bincount(pairs)[pairs])
        return np.bincount(corpus.token_sentences[seconds], repeats, self.size) / (self.lengths + 4)

    @cached_property
    def kept_words(self) -> Floats:
        corpus = self.corpus
        return corpus.sum_by_sentence(self.keeping_odds[corpus.terms]) / (self.lengths + 2)

    @cached_property
    def cues(self) -> Floats:
        corpus = self.corpus
        return corpus.sum_by_sentence(self.cue_weights[corpus.terms]) / np.sqrt(self.lengths)

    @cached_property
    def paragraph_starts(self) -> Floats:
        """The first row of each row's block."""
        return self.corpus.blocks.searchsorted(self.corpus.blocks)

    @cached_property
    def _unit_weights(self) -> Floats:
        return unit_tfidf(self.corpus)

    def _cosines_with(self, weights: Floats) -> Floats:
        """Each row's dot product with the other rows' `weights`, which has one for each entry."""
        terms = self.corpus.entries.terms
        others = np.bincount(terms, weights)[terms] - weights
        return self.sum_of_entries(self._unit_weights * others)
