"""A query on a transcript, which is answered by a stretch of talk more than by one sentence."""

import re

import numpy as np

from nutgraf import Corpus, Request, fold
from nutgraf.arrays import Flags, Floats, divide
from nutgraf_plugins.common.weights import dot_with
from nutgraf_plugins.focusers.questions.index import index_of

# These say that something is being asked, not what about.
_ASKING_WORDS = """
summarize summary discuss discussion think thought talk opinion view conclusion decide decision
mention explain describe tell recommend suggest propose agree disagree regarding group team meeting
总结 概括 讨论 看法 观点 结论 提到 介绍 解释 会议
""".split()
_ASKS_FOR_A_FACT = re.compile(
    r"(?i)^\W*(?:when|where|who|how (?:many|much|long))\b|多少|谁|誰|什么时候|何[时時]|哪[里裡儿]"
)
_MOST_TERMS = 24
#: A talk of fewer sentences is searched like any other text, but for its speakers.
_SHORT_TALK = 100
#: In a talk of this many sentences, the passage counts for as much as it ever does.
_LONG_TALK = 300
#: A passage is relevant if it has this much of the query, beside the best passage.
_ON_THE_SUBJECT = 0.3
#: A word tells of the sentences this near it.
_REACH = 15
_NEARNESS = np.exp(-np.abs(np.arange(-3 * _REACH, 3 * _REACH + 1)) / _REACH)


def is_transcript(corpus: Corpus) -> bool:
    """Whether most of the text's blocks are turns of named speakers."""
    return index_of(corpus).spoken_share > 0.5


def asks_for_discussion(corpus: Corpus, request: Request) -> bool:
    """Whether the query asks what was said of a subject in a long talk, and not for one fact."""
    is_long = len(corpus) >= _SHORT_TALK
    return is_long and is_transcript(corpus) and not _ASKS_FOR_A_FACT.search(request.text)


def relevance_in_talk(corpus: Corpus, request: Request, as_answers: Floats) -> Floats:
    """From 0 to 1. `as_answers` is the relevance that each sentence would have in any other text.

    The longer the talk, the less that counts, and the more does the passage around the sentence.
    """
    asked = _Subject(corpus, request)
    phrases, passage, is_named = asked.phrases(), asked.passage(), asked.speakers()
    around = min(1, len(corpus) / _LONG_TALK) * asks_for_discussion(corpus, request)
    logs = (1 - around) * np.log(as_answers + 1e-3)
    logs += 0.7 * np.log1p(phrases) + (3.2 - 2 * around) * is_named
    logs += around * 0.3 * _log_share(asked.words(), 0.15)
    logs += around * (2 * passage**3 + 0.4 * _log_share(passage, 0.1))
    logs += around * 0.4 * _log_share(_nearby(phrases), 0.3)
    logs += around * 0.3 * _log_share(asked.subject(passage), 0.05)
    is_relevant = (as_answers > 0) | (around * passage >= _ON_THE_SUBJECT)
    return np.exp(logs - logs.max()) * (is_relevant if is_relevant.any() else is_named)


def _log_share(values: Floats, floor: float) -> Floats:
    return np.log(floor + divide(values, values.max()))


def _nearby(values: Floats) -> Floats:
    """For each sentence, the sum of the values around it, weighted by nearness."""
    return np.convolve(values, _NEARNESS)[3 * _REACH : 3 * _REACH + len(values)]


class _Subject:
    """A query, and where a transcript has its words, its phrases and the speakers it names."""

    def __init__(self, corpus: Corpus, request: Request) -> None:
        self._corpus = corpus
        self._query = query = request.corpus.with_headings
        text = f" {request.wording} "
        speakers = {block.speaker for block in corpus.prose.blocks} - {""}
        words = {name: corpus.tokens.scan(name).words for name in speakers}
        self._named = {name for name in speakers if f" {' '.join(fold(words[name]))} " in text}
        self._rarity = np.log((len(corpus) + 1) / (corpus.sentence_frequencies + 0.5))
        present = (corpus.frequencies_in(query) > 0) & (corpus.frequencies > 0)
        self._weights = np.where(present, self._rarity * np.sqrt(corpus.idf), 0.0)
        off_the_subject = _ASKING_WORDS + [word for name in self._named for word in words[name]]
        terms = corpus.term_ids(corpus.tokens.lexicon.terms(off_the_subject))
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
                near = _nearby(np.bincount(sentences[terms == term], minlength=len(total)))
                total += self._weights[term] * near / (near + 1)
        return divide(total, total.max())

    def subject(self, passage: Floats) -> Floats:
        """How much each sentence says of what the best passages are about."""
        corpus = self._corpus
        sentences, terms, _ = corpus.entries
        counts = np.bincount(terms, (passage**6)[sentences], corpus.vocabulary_size)
        return self._sum(counts / (counts + 1) * np.log1p(counts) * self._rarity * corpus.idf)

    def speakers(self) -> Flags:
        """Whether the query names each sentence's speaker."""
        named = [block.speaker in self._named for block in self._corpus.prose.blocks]
        return np.array(named)[self._corpus.blocks]

    def _sum(self, term_weights: Floats) -> Floats:
        return dot_with(self._corpus, np.ones(len(self._corpus.entries.terms)), term_weights)
