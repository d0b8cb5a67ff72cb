"""Term weights that several methods share. `weights` have a value for each of `corpus.entries`."""

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, Ints, divide


def tfidf(corpus: Corpus) -> Floats:
    return np.multiply(corpus.entries.counts, corpus.idf[corpus.entries.terms])


def unit_tfidf(corpus: Corpus) -> Floats:
    """tf-idf, scaled so that each sentence's vector has length 1."""
    weights, sentences = tfidf(corpus), corpus.entries.sentences
    return np.divide(weights, np.sqrt(np.bincount(sentences, weights**2))[sentences])


def dot_with(corpus: Corpus, weights: Floats, term_vector: Floats) -> Floats:
    """Each sentence's dot product with a vector that has a value for each term."""
    sentences, terms, _ = corpus.entries
    return np.bincount(sentences, weights * term_vector[terms], len(corpus)).astype(float)


def distribution(counts: Floats | Ints) -> Floats:
    """Counts as shares of their total; all 0 if that is 0."""
    return divide(counts, counts.sum())


def entropy(probabilities: Floats) -> float:
    """−Σ p·log p, in nats."""
    positive = probabilities[probabilities > 0]
    return float(positive @ np.log(1 / positive))
