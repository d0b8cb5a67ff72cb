"""The shared blend that gives `query` and `known` to a ranker that knows of neither."""

import numpy as np

import nutgraf
from nutgraf import Corpus
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.weights import dot_with, unit_tfidf


class Auto:
    """Favours the sentences that hold the query's words, and those with words not yet known."""

    @nutgraf.hookimpl
    def focus(
        self, corpus: Corpus, scores: Floats, query: Corpus | None, known: Corpus | None
    ) -> Floats:
        scores = divide(scores, scores.max()) + 0.01
        if query is not None:
            match = self.match(corpus, query)
            if match.any():
                scores = (0.25 + scores) * (0.02 + match / match.max())
        if known is not None:
            scores = scores * (0.01 + novelty(corpus, known))
        return scores

    def match(self, corpus: Corpus, query: Corpus) -> Floats:
        """How well each sentence answers the query; nothing negative."""
        return dot_with(corpus, unit_tfidf(corpus), (corpus.frequencies_in(query) > 0) * corpus.idf)


def novelty(corpus: Corpus, known: Corpus) -> Floats:
    """The share of each sentence's tf-idf weight that lies in terms which `known` lacks."""
    return dot_with(
        corpus, np.square(unit_tfidf(corpus)), 1.0 * (corpus.frequencies_in(known) == 0)
    )
