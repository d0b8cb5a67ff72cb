"""The shared blend that gives `query` and `known` to a ranker that knows of neither."""

import numpy as np

import nutgraf
from nutgraf import Corpus
from nutgraf.arrays import Floats, divide
from nutgraf_plugins.common.weights import dot_with, unit_tfidf
from nutgraf_plugins.focusers.query import Query, nearby

#: In a text of this many sentences, the passage counts for as much as it ever does.
_LONG_TEXT = 300


class DefaultFocuser:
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
        """A short text answers in the sentence with the query's words; a long talk, around it."""
        asked = Query(corpus, query)
        around = min(1, len(corpus) / _LONG_TEXT) * (1 if asked.is_transcript else 0.35)
        phrases, passage = asked.phrases(), asked.passage()
        logs = (3.5 - 3.2 * around) * _log_share(self.match(corpus, query), 0.15)
        logs += 0.7 * np.log1p(phrases) + 1.2 * asked.speakers()
        logs += around * (2 * passage**3 + 0.4 * _log_share(passage, 0.1))
        logs += around * 0.4 * _log_share(nearby(phrases), 0.3)
        logs += around * 0.3 * _log_share(asked.subject(passage), 0.05)
        return np.exp(logs - logs.max())


def _log_share(values: Floats, floor: float) -> Floats:
    return np.log(floor + divide(values, values.max()))


def novelty(corpus: Corpus, known: Corpus) -> Floats:
    """The share of each sentence's tf-idf weight that lies in terms which `known` lacks."""
    is_new = corpus.frequencies_in(known) == 0
    return dot_with(corpus, np.square(unit_tfidf(corpus)), is_new.astype(float))
