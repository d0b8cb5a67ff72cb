"""Where a question's keys stand in and around the sentences that may answer it."""

import numpy as np

from nutgraf import Corpus, Request
from nutgraf.arrays import Flags, Floats, Ints, lazy_property
from nutgraf_plugins.focusers.questions.associations import Associations
from nutgraf_plugins.focusers.questions.index import index_of
from nutgraf_plugins.focusers.questions.question import Question
from nutgraf_plugins.focusers.questions.shortlist import shortlist
from nutgraf_plugins.focusers.questions.sought import Role, Sought
from nutgraf_plugins.focusers.questions.surroundings import Around

#: This share is most of a question, or of a heading.
MOST = 0.6
#: Proofs that should add up to 1 may be a rounding error short of it.
_PROVEN = 0.99


class Match:
    """The last axis of its tables has a cell for each *candidate*, in reading order.

    A *coverage* is the share of the question's weight that a candidate holds, from 0 to 1.
    """

    def __init__(self, corpus: Corpus, request: Request, associations: Associations) -> None:
        self.index = index = index_of(corpus)
        self.corpus = corpus.with_headings
        self.associations = associations
        self.question = question = Question(request, corpus)
        self.sought = sought = Sought(question, corpus)
        term_count, key_numbers = len(question.terms), np.arange(len(sought.keys))
        #: Each of the question's terms in the text's vocabulary, or -1.
        self.term_ids = sought.keys[:term_count]

        rows, counts = index.holders(sought.keys)
        keys_of_rows = key_numbers.repeat(counts)
        #: How far each key stands for each term.
        self.strengths = np.zeros((term_count, len(counts)), np.float32)
        self.strengths[sought.owners, key_numbers] = sought.strengths
        #: The weight of each key, and of each term: high if few rows have it.
        self.key_weights = index.idf[counts]
        loose_counts = (np.square(self.strengths) * counts).max(axis=1).astype(np.intp)
        self.weights = index.idf[loose_counts] * question.weights
        #: The terms' weights as shares of their sum.
        self.shares = self.weights / self.weights.sum()

        #: The numbers of the candidates, and of other sentences that have most of the question.
        self.candidates, self.others = shortlist(self, rows, keys_of_rows, MOST)
        self.size = len(self.candidates)
        self.surroundings = index.surroundings.take(self.candidates, axis=1)

        #: For each of `Around` and each key: 1 if it is there.
        self.keys_around = self._keys_around(rows, keys_of_rows)
        #: Likewise for each term, which is there in part if only its pieces or relatives are.
        self.terms_around = np.minimum(self.strengths @ self.keys_around, 1)
        self.coverage_around = self.shares @ self.terms_around
        #: The same three for the candidates themselves.
        self.keys = self.keys_around[Around.ITSELF]
        self.terms = self.terms_around[Around.ITSELF]
        self.coverage = self.coverage_around[Around.ITSELF]
        #: As `terms`, but for the very terms alone.
        self.exact = self.keys[:term_count]

    @lazy_property
    def term_grid(self) -> Ints:
        return self.index.term_grid.take(self.candidates, axis=0)

    @lazy_property
    def hits(self) -> Floats:
        """A grid with the share of each token that is one of the question's terms, or else 0."""
        shares = np.zeros(len(self.index.rarity), np.float32)
        shares[self.term_ids] = self.shares
        shares[-1] = 0
        return shares.take(self.term_grid)

    @lazy_property
    def is_unasked(self) -> Flags:
        """A grid that flags the tokens which are not the question's terms."""
        return np.equal(self.hits, 0)

    @lazy_property
    def heading_asked(self) -> Floats:
        """How much of each candidate's heading is in the question, from 0 to 1."""
        lengths = self.corpus.content_lengths[self.surroundings[Around.HEADING]]
        return np.minimum(1, self.terms_around[Around.HEADING].sum(0) / np.maximum(lengths, 1))

    def has_most(self) -> Flags:
        """Whether each candidate has most of the question, or is in a section that it names."""
        if not self.index.has_headings:
            return self.coverage >= MOST
        by_heading = np.minimum(self.coverage_around[Around.HEADING], self.heading_asked)
        return np.maximum(self.coverage, by_heading) >= MOST

    def mentions(self) -> tuple[Flags, Flags]:
        """Whether each candidate speaks of the question's subject; and whether it does, or one of
        its headings does, or the sentence before its pronoun."""
        found = self.sought.proofs @ self.keys_around >= _PROVEN
        near = found[Around.BEFORE] & self.index.opens_on_pronoun[self.candidates]
        if self.index.has_headings:
            near |= found[Around.HEADING : Around.OUTERMOST_HEADING + 1].any(axis=0)
        return found[Around.ITSELF], near | found[Around.ITSELF]

    def has_related_word(self) -> Flags:
        """Whether each candidate has a relative or a hint of one of the question's terms."""
        return (self.sought.roles >= Role.RELATIVE.value) @ self.keys > 0

    def _keys_around(self, rows: Ints, keys_of_rows: Ints) -> Floats:
        table = np.zeros((self.index.table_size, len(self.sought.keys)), bool)
        table[rows, keys_of_rows] = True
        table[self.index.paragraph_of_row[rows], keys_of_rows] = True
        return table.take(self.surroundings, axis=0).astype(np.float32).swapaxes(1, 2)
