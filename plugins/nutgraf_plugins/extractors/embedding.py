"""The noun phrases whose meaning is nearest the text's, after EmbedRank (Bennani-Smires 2018)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls
from nutgraf.arrays import best_first, divide
from nutgraf_plugins.embeddings import ModelOption, load_encoder
from nutgraf_plugins.extractors.phrases import Phrases, noun_phrases
from nutgraf_plugins.language.tagging import tag_tokens

# A model is slow, so a long text is stood for by its weightiest phrases and an even sample.
_MOST_PHRASES = 300
_MOST_SENTENCES = 100


@dataclass(frozen=True)
class Embedding(ModelOption):
    """The noun phrases whose embeddings are nearest the whole text's."""

    max_words: int = nutgraf.option(3, "the most words in a phrase", minimum=1)
    frequency: float = nutgraf.option(
        0.5, "the cosine is multiplied by the phrase's count to this power", minimum=0, maximum=4
    )

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        longest = controls.max_words or self.max_words
        corpus, encoder = corpus.with_headings, load_encoder(self.model)
        joined = corpus.joined
        phrases = Phrases(corpus, *noun_phrases(tag_tokens(corpus), joined, longest))
        weights = phrases.counts * phrases.sum_over_words(corpus.idf[corpus.terms])
        tried = best_first(weights)[: max(count, _MOST_PHRASES)]
        topic = encoder.encode(corpus.texts[:: -(-len(corpus) // _MOST_SENTENCES)]).sum(0)
        vectors = encoder.encode([phrases.text(phrase) for phrase in tried])
        scores = np.zeros(len(phrases))
        scores[tried] = np.maximum(vectors @ divide(topic, float(np.linalg.norm(topic))), 0)
        return phrases.best(scores * phrases.counts**self.frequency, count, known)
