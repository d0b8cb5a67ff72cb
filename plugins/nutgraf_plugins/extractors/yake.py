"""YAKE (Campos et al. 2020)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls
from nutgraf.arrays import Flags, Floats, Ints, best_first, divide, offsets_of
from nutgraf_plugins.extractors.phrases import Phrases
from nutgraf_plugins.extractors.spellings import Spellings
from nutgraf_plugins.extractors.words import content_words, inner_ngrams, neighbours
from nutgraf_plugins.language.tagging import capitals


@dataclass(frozen=True)
class YAKE:
    """Capitals, position, frequency, context and spread. The score is 1 / H: higher is better."""

    max_words: int = nutgraf.option(3, "the most words in a phrase", minimum=1, maximum=10)
    window: int = nutgraf.option(1, "the neighbours counted on each side", minimum=1, maximum=50)
    deduplication: float = nutgraf.option(
        0.9, "drop a phrase spelt this much like a better one", minimum=0, maximum=1
    )

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        longest = controls.max_words or self.max_words
        corpus = corpus.with_headings
        joined = corpus.joined
        words = content_words(corpus)
        if not words.any():
            return []
        tf = np.bincount(corpus.terms, minlength=corpus.vocabulary_size)
        context = _Context(corpus, joined, words | corpus.stop, self.window)
        h = _term_weights(corpus, tf, context)[corpus.terms]
        # A stop word inside a phrase counts by how surely it binds its two neighbours.
        binding = context.binding(tf)
        factors, addends = np.where(words, h, 2 - binding), np.where(words, h, binding - 1)
        phrases = Phrases(corpus, *inner_ngrams(corpus, words, joined, longest))
        product = np.exp(phrases.sum_over_words(np.log(factors)))
        scores = phrases.counts * np.maximum(1 + phrases.sum_over_words(addends), 0) / product
        scores = phrases.discount(scores, known)
        return phrases.keywords(self._unlike(phrases, best_first(scores)), scores, count)

    def _unlike(self, phrases: Phrases, order: Ints) -> Iterator[int]:
        kept = Spellings(self.deduplication, capacity=len(order))
        for phrase in map(int, order):
            if self.deduplication == 1 or kept.add_if_unlike(phrases.text(phrase).lower()):
                yield phrase


class _Context:
    """How often each term comes shortly before each other, with no punctuation between."""

    def __init__(self, corpus: Corpus, joined: Flags, counted: Flags, window: int) -> None:
        self._terms, self._size = corpus.terms, corpus.vocabulary_size
        places = (1 + window * ~joined).cumsum()[counted]
        lefts, rights = (self._terms[counted][side] for side in neighbours(places, window + 1))
        self._pairs, self._counts = np.unique(lefts * self._size + rights, return_counts=True)

    def variety(self) -> Floats:
        """DL + DR: each term's distinct neighbours over all its neighbours, on each side."""
        left, right = (
            divide(np.bincount(side, None, self._size), np.bincount(side, self._counts, self._size))
            for side in np.divmod(self._pairs, self._size)
        )
        return left + right

    def binding(self, tf: Ints) -> Floats:
        """For each token, P(it | the one before)·P(it | the one after)."""
        terms = self._terms
        adjacent = terms[:-1] * self._size + terms[1:]
        places = self._pairs.searchsorted(adjacent)
        counts = np.append(self._counts, 0)[places] * (
            np.append(self._pairs, -1)[places] == adjacent
        )
        binding = np.zeros(len(terms))
        binding[1:-1] = counts[:-1] / tf[terms[:-2]] * counts[1:] / tf[terms[2:]]
        return np.minimum(binding, 1)


def _term_weights(corpus: Corpus, tf: Ints, context: _Context) -> Floats:
    """H = Pos·Rel / (Case + Freq / Rel + Spread / Rel); lower is better."""
    terms, size = corpus.terms, len(tf)
    capital, acronym = capitals(corpus)
    inner = np.diff(corpus.token_sentences, prepend=-1) == 0
    marked = np.maximum(
        *(np.bincount(terms, m, size) for m in (acronym, capital & inner & ~acronym))
    )
    case = marked / (1 + np.log(np.maximum(tf, 1)))
    content_tf = tf[corpus.frequencies > 0]
    frequency = tf / (content_tf.mean() + content_tf.std())
    relatedness = 1 + context.variety() * tf / tf.max()
    spread = corpus.sentence_frequencies / len(corpus)
    position = np.log(np.log(3 + _median_positions(corpus)))
    return divide(position * relatedness, case + (frequency + spread) / relatedness)


def _median_positions(corpus: Corpus) -> Floats:
    """For each content term, the median place of the sentences that hold it."""
    sentences, terms, _ = corpus.entries
    by_term = np.sort(terms * len(corpus) + corpus.positions[sentences]) % len(corpus)
    offsets = offsets_of(corpus.sentence_frequencies)
    middles = offsets[:-1] + offsets[1:]
    return (
        by_term.take((middles - 1) // 2, mode="clip") + by_term.take(middles // 2, mode="clip")
    ) / 2
