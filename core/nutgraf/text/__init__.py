"""From documents to sentences and words: the parts that `Corpus.build` is made of."""
