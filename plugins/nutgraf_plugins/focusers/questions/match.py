"""Where a question's words, pieces and pairs stand in a text, and how much each one tells."""

from functools import cached_property

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.focusers.questions.associations import Associations
from nutgraf_plugins.focusers.questions.index import index_of
from nutgraf_plugins.focusers.questions.keys import is_chinese
from nutgraf_plugins.focusers.questions.question import Question
from nutgraf_plugins.focusers.questions.related import relatives_of

#: A term counts for this much in a row that has all its pieces, but not the term itself.
_ALL_PIECES = 0.8
#: A relative counts for nothing at this likeness, and for a whole term at 1.
_UNLIKE = 0.4
#: A relative this alike shows that a text speaks of the term.
_SYNONYM = 0.75
#: This share is most of a question, or of a heading.
_MOST = 0.6
#: A pair's weight by the number of stop words in it.
_PAIR_WEIGHTS = np.array([1, 0.5, 0.2], np.float32)


class Match:
    """Its tables have a row for each term, piece or pair, and a column for each row of the text."""

    def __init__(self, corpus: Corpus, question: Question, associations: Associations) -> None:
        self.index = index_of(corpus)
        self.corpus = corpus = corpus.with_headings
        self.question = question
        self.associations = associations

        ids = corpus.tokens.term_ids
        own = [ids.get(term, -1) for term in question.terms]
        relatives = [
            (number, ids[other], likeness)
            for number, term in enumerate(question.terms)
            for other, likeness in (relatives_of(term) if corpus.language == "en" else ())
            if other in ids
        ]
        terms = own + [term for _, term, _ in relatives]
        found = self.index.holders(
            np.concatenate([terms, question.pieces.keys, question.pieces.pairs()])
        )
        first_pair = len(terms) + len(question.pieces.keys)
        self.exact = found[: len(own)]
        self.pieces = found[len(terms) : first_pair]
        self.pairs = found[first_pair:]

        piece_counts = question.own_pieces.sum(1, np.float32, keepdims=True)
        share = (question.own_pieces / np.maximum(piece_counts, 1)) @ self.pieces
        #: How far each row has each term: 1 for the term itself, less for its pieces or a relative.
        self.loose = np.maximum(self.exact, _ALL_PIECES * share * np.sqrt(share))
        self._synonyms = []
        for (number, _, likeness), holders in zip(relatives, found[len(own) :], strict=False):
            row = self.loose[number]
            np.maximum(row, holders * ((likeness - _UNLIKE) / (1 - _UNLIKE)), out=row)
            if likeness >= _SYNONYM and question.weights[number] == 1:
                self._synonyms.append(holders)

        #: Each term's weight: high if few rows have it.
        self.weights = self.idf(np.square(self.loose)) * question.weights
        #: The weights as shares of their sum.
        self.shares = self.weights / self.weights.sum()
        self.coverage = self.shares @ self.loose
        stops = question.piece_is_stop.astype(np.intp)
        self.stops_in_pair = stops[1:] + stops[:-1]
        self.pair_weights = self.idf(self.pairs) * _PAIR_WEIGHTS[self.stops_in_pair]

        is_asked = np.zeros(corpus.vocabulary_size + 1, bool)
        is_asked[own] = True
        #: For each token, whether it is one of the question's terms.
        self.is_hit: Flags = is_asked[corpus.terms]
        #: Those tokens, and the row of each.
        self.hits = self.is_hit.nonzero()[0]
        self.hit_rows = corpus.token_sentences[self.hits]

    @cached_property
    def in_heading(self) -> Floats:
        """`loose` for each row's heading."""
        return self.loose.take(self.index.headings, axis=1) * (self.index.headings >= 0)

    @cached_property
    def heading_asked(self) -> Floats:
        """How much of each row's heading is in the question, from 0 to 1."""
        lengths = np.maximum(self.corpus.content_lengths[self.index.headings], 1)
        return np.minimum(1, self.in_heading.sum(0) / lengths)

    def has_most(self) -> Flags:
        """Whether each row has most of the question, or is in a section that the question names."""
        found = self.coverage >= _MOST
        if self.index.outer_headings is not None:
            found |= np.minimum(self.shares @ self.in_heading, self.heading_asked) >= _MOST
        return found

    def idf(self, table: Floats) -> Floats:
        """BM25's weight for each row of a table. What is absent weighs about as the rarest does."""
        return np.log((self.index.size + 1) / (np.maximum(table.sum(1), 0.7) + 0.5))

    def gain_from(self, context: Floats) -> Floats:
        """The share of the question that each row lacks, and that its context has."""
        return self.shares @ np.maximum(context - self.loose, 0)

    def mentions(self) -> Flags:
        """Whether each row has a term of the question, or a synonym, beyond how it is put."""
        question = self.question
        telling = question.weights == question.weights.max()
        tables = [self.exact[telling], *(holders[None] for holders in self._synonyms)]
        for number in telling.nonzero()[0].tolist():
            # A Chinese word may be part of a longer one, or have been cut in another place.
            if is_chinese(term := question.terms[number]):
                own = question.own_pieces[number]
                tables.append(
                    self.pieces[own] if len(term) == 1 else self.pairs[own[1:] & own[:-1]]
                )
        return np.concatenate(tables).sum(0) > 0
