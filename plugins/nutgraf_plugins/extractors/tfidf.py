"""tf-idf of short phrases (Spärck Jones 1972)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls
from nutgraf.arrays import offsets_of, ranges
from nutgraf_plugins.extractors.phrases import Phrases
from nutgraf_plugins.extractors.words import content_words, inner_ngrams


@dataclass(frozen=True)
class TfIdf:
    """The phrases that are frequent here and rare elsewhere."""

    max_words: int = nutgraf.option(3, "the most words in a phrase", minimum=1, maximum=10)

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        longest = controls.max_words or self.max_words
        corpus = corpus.with_headings
        joined = corpus.joined
        words = content_words(corpus)
        phrases = Phrases(corpus, *inner_ngrams(corpus, words, joined, longest))
        # Backgrounds count only words, but a phrase is at least as rare as its rarest word.
        word_idf = (corpus.idf[corpus.terms] * words)[ranges(phrases.firsts, phrases.lengths)]
        idf = np.maximum.reduceat(word_idf, offsets_of(phrases.lengths)[:-1])
        return phrases.best(phrases.counts * idf, count, known)
