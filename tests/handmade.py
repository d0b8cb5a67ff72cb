"""Texts of made-up words such as w7, whose counts a test can work out for itself."""

import json
import random
from pathlib import Path

import numpy as np

import nutgraf


def oracle(name):
    return json.loads((Path(__file__).parent / "plugins" / "oracles" / f"{name}.json").read_text())


def document(sentences):
    """A document from lists of words, where a number n stands for the word wn."""
    return nutgraf.Document.from_sentences(
        " ".join(word if isinstance(word, str) else f"w{word}" for word in words)
        for words in sentences
    )


def random_sentences(seed, size, vocabulary=40, longest=12):
    """Distinct sentences of word numbers, the low numbers commoner."""
    rng, found = random.Random(seed), {}
    weights = [1 / (rank + 2) for rank in range(vocabulary)]
    while len(found) < size:
        words = rng.choices(range(vocabulary), weights, k=rng.randint(1, longest))
        found.setdefault(tuple(sorted(words)), words)
    return list(found.values())


def count_matrix(sentences):
    """Sentence by word, for the words that occur."""
    words = sorted({word for sentence in sentences for word in sentence})
    return np.array([[sentence.count(word) for word in words] for sentence in sentences], float)


def scores(source, ranker, similarity=None, **options):
    return nutgraf.Pipeline(ranker=ranker, similarity=similarity).analyze(source, **options).scores


def picks(source, **options):
    return [sentence.index for sentence in nutgraf.summarize(source, **options).sentences]


class FixedIdf(nutgraf.Background):
    """Gives the words that it lists their IDF, and 1 to the rest."""

    def __init__(self, weights):
        super().__init__(1, [], [], [])
        self.weights = weights

    def idf(self, terms):
        return np.array([self.weights.get(term, 1.0) for term in terms])


def uneven_idf(sentences):
    """An IDF for made-up words, as a background and as a column for each of `count_matrix`."""
    words = sorted({word for sentence in sentences for word in sentence})
    values = 1 + np.log1p(words)
    return FixedIdf({f"w{word}": idf for word, idf in zip(words, values, strict=True)}), values
