"""The cosine of tf-idf vectors (Erkan & Radev 2004), as the product X·Xᵀ."""

import nutgraf
from nutgraf import Corpus, Similarity
from nutgraf_plugins.common.products import DotProducts
from nutgraf_plugins.common.weights import unit_tfidf


class Cosine:
    """The cosine of the sentences' tf-idf vectors."""

    @nutgraf.hookimpl
    def similarity(self, corpus: Corpus) -> Similarity:
        return DotProducts(corpus, unit_tfidf(corpus))
