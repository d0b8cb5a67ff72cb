"""How a corpus answers a query: by its words, by the passage around them, and by who speaks."""

import numpy as np

from nutgraf import Corpus, fold
from nutgraf.arrays import Flags, Floats, divide
from nutgraf_plugins.common.weights import dot_with

# These say that something is being asked, not what about.
_ASKING_WORDS = """
summarize summary discuss discussion think thought talk opinion view conclusion decide decision
mention explain describe tell recommend suggest propose agree disagree regarding group team meeting
总结 概括 讨论 看法 观点 结论 提到 介绍 解释 会议
""".split()
_MOST_TERMS = 24
#: A word tells of the sentences this near it.
_REACH = 15
_NEARNESS = np.exp(-np.abs(np.arange(-3 * _REACH, 3 * _REACH + 1)) / _REACH)


def nearby(values: Floats) -> Floats:
    """For each sentence, the sum of the values around it, weighted by nearness."""
    return np.convolve(values, _NEARNESS)[3 * _REACH : 3 * _REACH + len(values)]


class Query:
    def __init__(self, corpus: Corpus, query: Corpus) -> None:
        self._corpus = corpus
        self._query = query.with_headings
        text = f" {' '.join(fold([query.spellings[form] for form in self._query.forms]))} "
        speakers = {block.speaker for block in corpus.prose.blocks} - {""}
        words = {name: corpus.tokens.scan(name).words for name in speakers}
        self.is_transcript = bool(speakers)
        self._named = {name for name in speakers if f" {' '.join(fold(words[name]))} " in text}
        self._spread = np.log((len(corpus) + 1) / (corpus.sentence_frequencies + 0.5))
        present = (corpus.frequencies_in(query) > 0) & (corpus.frequencies > 0)
        self._weights = np.where(present, self._spread * np.sqrt(corpus.idf), 0.0)
        beside = _ASKING_WORDS + [word for name in self._named for word in words[name]]
        terms = corpus.term_ids(corpus.tokens.lexicon.terms(beside))
        self._weights[terms[terms >= 0]] *= 0.1

    def words(self) -> Floats:
        """The weight of the query's words in each sentence."""
        return self._sum(self._weights)

    def phrases(self) -> Floats:
        """How many pairs of words in each sentence stand as they do in the query."""
        corpus, query, width = self._corpus, self._query, self._corpus.vocabulary_size + 1
        theirs = corpus.term_ids(query.vocabulary)[query.terms]
        pairs = (theirs[:-1] * width + theirs[1:])[~(query.stop[:-1] & query.stop[1:])]
        found = np.isin(corpus.terms[:-1] * width + corpus.terms[1:], pairs) & corpus.joined[1:]
        return np.bincount(corpus.token_sentences[1:], found, len(corpus)).clip(0, 3)

    def passage(self) -> Floats:
        """How much of the query is said near each sentence, from 0 to 1."""
        sentences, terms, _ = self._corpus.entries
        total = np.zeros(len(self._corpus))
        for term in np.argsort(-self._weights, kind="stable")[:_MOST_TERMS]:
            if self._weights[term]:
                near = nearby(np.bincount(sentences[terms == term], minlength=len(total)))
                total += self._weights[term] * near / (near + 1)
        return divide(total, total.max())

    def subject(self, passage: Floats) -> Floats:
        """How much each sentence says of what the best passages are about."""
        corpus = self._corpus
        sentences, terms, _ = corpus.entries
        there = np.bincount(terms, (passage**6)[sentences], corpus.vocabulary_size)
        return self._sum(there / (there + 1) * np.log1p(there) * self._spread * corpus.idf)

    def speakers(self) -> Flags:
        """Whether the query names each sentence's speaker."""
        named = [block.speaker in self._named for block in self._corpus.prose.blocks]
        return np.array(named)[self._corpus.blocks]

    def _sum(self, term_weights: Floats) -> Floats:
        return dot_with(self._corpus, np.ones(len(self._corpus.entries.terms)), term_weights)
