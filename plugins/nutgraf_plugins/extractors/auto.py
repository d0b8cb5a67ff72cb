"""The default extractor."""

import nutgraf
from nutgraf import Corpus, Keyword
from nutgraf.arrays import best_first


class Auto:
    """The terms with the highest tf-idf."""

    @nutgraf.hookimpl
    def extract_keywords(self, corpus: Corpus, count: int) -> list[Keyword]:
        corpus = corpus.with_headings
        weights = corpus.frequencies * corpus.idf
        keywords = []
        for term in best_first(weights)[:count]:
            if weights[term]:
                token = (corpus.terms == term).argmax()
                text = corpus.prose.text[corpus.token_starts[token] : corpus.token_ends[token]]
                keywords.append(Keyword(text, weights[term]))
        return keywords
