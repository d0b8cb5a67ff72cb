"""TextRank for keywords (Mihalcea & Tarau 2004)."""

import math
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls
from nutgraf.arrays import Flags, Floats, best_first
from nutgraf_plugins.common.pagerank import pagerank
from nutgraf_plugins.extractors.phrases import Phrases, is_noun_or_adjective
from nutgraf_plugins.extractors.words import WordGraph, neighbours, short_runs
from nutgraf_plugins.language.tagging import tag_tokens


@dataclass(frozen=True)
class TextRank:
    """PageRank over nouns and adjectives that stand close; the best, where adjacent, are merged."""

    window: int = nutgraf.option(2, "join words within this many tokens", minimum=2, maximum=50)
    damping: float = nutgraf.option(
        0.85, "the chance of following an edge", minimum=0, maximum=0.99
    )
    share: float = nutgraf.option(1 / 3, "the share of words that merge", minimum=0, maximum=1)
    max_words: int = nutgraf.option(4, "the most words in a phrase", minimum=1)

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        longest = controls.max_words or self.max_words
        corpus = corpus.with_headings
        joined = corpus.joined
        vertices = is_noun_or_adjective(tag_tokens(corpus))
        scores = self.word_scores(corpus, vertices, joined)
        kept = np.zeros(len(scores), bool)
        kept[best_first(scores)[: math.ceil(self.share * np.count_nonzero(scores))]] = True
        # Only the best words merge. The others follow singly, in case `count` asks for more.
        merging = kept[corpus.terms]
        joined = joined & merging & np.roll(merging, 1)
        phrases = Phrases(corpus, *short_runs(vertices, joined, longest))
        return phrases.best(phrases.sum_over_words(scores[corpus.terms]), count, known)

    def word_scores(self, corpus: Corpus, vertices: Flags, joined: Flags) -> Floats:
        """Each term's score, given the tokens that are vertices; 0 for any other term."""
        # As in the paper's example, a comma takes up a place and a full stop does not.
        commas = np.append(~joined, False)
        commas[corpus.offsets] = False
        places = (1 + commas[:-1]).cumsum() + self.window * corpus.blocks[corpus.token_sentences]
        terms = corpus.terms[vertices]
        ones, others = neighbours(places[vertices], self.window)
        jump = 1.0 * (np.bincount(terms, minlength=corpus.vocabulary_size) > 0)
        graph = WordGraph(terms[ones], terms[others], len(jump), weighted=False)
        return pagerank(graph, jump, self.damping)
