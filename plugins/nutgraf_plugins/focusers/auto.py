"""The shared blend that gives `query` and `known` to a ranker that knows of neither."""

import numpy as np

import nutgraf
from nutgraf import Corpus
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.focusers.query import Query
from nutgraf_plugins.weights import dot_with, unit_tfidf

#: In a text of this many sentences, the passage counts for as much as it ever does.
_LONG_TEXT = 300


class Auto:
    """Favours the sentences and passages about the query, and those with words not yet known."""

    @nutgraf.hookimpl
    def focus(
        self, corpus: Corpus, scores: Floats, query: Corpus | None, known: Corpus | None
    ) -> Floats:
        top = scores.max()
        # Even what the ranker gave nothing may be the answer.
        scores = scores + 0.01 * top if top else np.ones(len(scores))
        if query is not None:
            scores *= self._relevance(corpus, query)
        if known is not None:
            scores *= (0.03 + novelty(corpus, known)) ** 2
        return scores

    def match(self, corpus: Corpus, query: Corpus) -> Floats:
        """How well each sentence alone answers the query; nothing negative."""
        return Query(corpus, query).words()

    def _relevance(self, corpus: Corpus, query: Corpus) -> Floats:
        """A short text answers in the sentence with the query's words; a long one, around it."""
        asked, length = Query(corpus, query), min(1, len(corpus) / _LONG_TEXT)
        match, passage = self.match(corpus, query), asked.passage()
        logs = (3.5 - 2.5 * length) * np.log(0.15 + divide(match, match.max()))
        logs += length * (0.4 * np.log(0.1 + passage) + 2 * passage**3)
        logs += length * 0.7 * np.log(0.05 + asked.subject(passage))
        logs += 1.2 * asked.speakers()
        return np.exp(logs - logs.max())


def novelty(corpus: Corpus, known: Corpus) -> Floats:
    """The share of each sentence's tf-idf weight that lies in terms which `known` lacks."""
    is_new = corpus.frequencies_in(known) == 0
    return dot_with(corpus, np.square(unit_tfidf(corpus)), is_new.astype(float))
