"""Semantic units for the importance model: which words count as saying the same thing."""

import math
from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

import numpy as np

from nutgraf import Corpus, fold
from nutgraf.arrays import Floats, Ints, divide, numbered
from nutgraf_plugins.common.importance import Terms
from nutgraf_plugins.common.weights import unit_tfidf

_LSA_DIMENSIONS = 64
# Ranking and selecting need the same clusters, which take far longer than either.
_latest: WeakKeyDictionary[Corpus, tuple[object, Ints]] = WeakKeyDictionary()


def labelled_units(terms: Terms, label: Callable[[str], Hashable]) -> Ints:
    """Words to which a function gives the same label are one unit."""
    return numbered([[label(word) for word in _words(terms)]])[0]


def clustered_units(terms: Terms, count: int | None, model: str | None) -> Ints:
    """Seeded k-means over the words' vectors, from a model or else from LSA."""
    source, *others = terms.texts
    key = count, model, [other.texts for other in others]
    latest = _latest.get(source)
    if latest is None or latest[0] != key:
        latest = _latest[source] = key, _k_means(terms, count, model)
    return latest[1]


def _k_means(terms: Terms, count: int | None, model: str | None) -> Ints:
    from sklearn.cluster import KMeans

    if not terms.names:
        return np.zeros(0, np.intp)
    if model is None:
        vectors = _lsa_vectors(terms)
    else:
        from nutgraf_plugins.embeddings import load_encoder

        vectors = load_encoder(model).encode(_words(terms))
    # Words that only ever occur together have one vector, and k-means needs k distinct points.
    points, owners, weights = np.unique(
        vectors.round(3) + 0.0, axis=0, return_inverse=True, return_counts=True
    )
    count = min(count or round(math.sqrt(len(vectors))), len(points))
    means = KMeans(count, n_init=1, max_iter=30, random_state=0)
    labels = means.fit_predict(points, sample_weight=weights)
    return np.unique(labels, return_inverse=True)[1][owners.ravel()]


def _lsa_vectors(terms: Terms) -> Floats:
    """Rows of U·Σ for the term-by-sentence matrix of all the texts, at unit length."""
    from scipy.sparse import csr_array, hstack
    from sklearn.utils.extmath import randomized_svd

    matrix = hstack(
        [
            csr_array(
                (
                    unit_tfidf(text),
                    (terms.places(text)[text.entries.terms], text.entries.sentences),
                ),
                shape=(len(terms.names), len(text)),
            )
            for text in terms.texts
        ]
    )
    dimensions = min(_LSA_DIMENSIONS, len(terms.names), math.ceil(matrix.shape[1] / 2))
    left, values, _ = randomized_svd(matrix, dimensions, random_state=0)
    vectors = left * values
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return divide(vectors, lengths * (lengths > 1e-9))


def _words(terms: Terms) -> list[str]:
    """Each term's shortest spelling, in small letters, since a stem is often no word."""
    words: dict[str, str] = {}
    for text in terms.texts:
        for word, term in zip(fold(text.spellings), text.tokens.form_terms.tolist(), strict=True):
            name = text.vocabulary[term]
            words[name] = min(words.get(name, word), word, key=len)
    return [words[name] for name in terms.names]
