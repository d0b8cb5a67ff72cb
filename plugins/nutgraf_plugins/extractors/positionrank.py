"""PositionRank (Florescu & Caragea 2017)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls
from nutgraf_plugins.common.pagerank import pagerank
from nutgraf_plugins.common.weights import distribution
from nutgraf_plugins.extractors.phrases import Phrases, is_noun, is_noun_or_adjective, noun_phrases
from nutgraf_plugins.extractors.words import WordGraph, neighbours
from nutgraf_plugins.language.tagging import tag_tokens


@dataclass(frozen=True)
class PositionRank:
    """PageRank over nouns and adjectives, which jumps to the words that come early and often."""

    window: int = nutgraf.option(10, "join words within this many tokens", minimum=2, maximum=50)
    damping: float = nutgraf.option(
        0.85, "the chance of following an edge", minimum=0, maximum=0.99
    )
    max_words: int = nutgraf.option(3, "the most words in a phrase", minimum=1)

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        longest = controls.max_words or self.max_words
        corpus = corpus.with_headings
        joined = corpus.joined
        tags = tag_tokens(corpus)
        tokens = is_noun_or_adjective(tags).nonzero()[0]
        terms, sentences = corpus.terms[tokens], corpus.token_sentences[tokens]
        positions = 1 + tokens - corpus.offsets[sentences - corpus.positions[sentences]]
        jump = distribution(np.bincount(terms, 1 / positions, corpus.vocabulary_size))
        places = tokens + self.window * corpus.document_numbers[sentences]
        ones, others = neighbours(places, self.window)
        graph = WordGraph(terms[ones], terms[others], len(jump), weighted=True)
        scores = pagerank(graph, jump, self.damping)
        # A phrase is adjectives and then nouns, so an adjective after a noun starts another.
        nouns = is_noun(tags)
        joined = joined & (nouns | ~np.roll(nouns, 1))
        phrases = Phrases(corpus, *noun_phrases(tags, joined, longest))
        return phrases.best(phrases.sum_over_words(scores[corpus.terms]), count, known)
