"""The matrix-free similarities and graph rankers, against the dense textbook formulas."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nutgraf
from handmade import count_matrix, document, random_sentences, scores, uneven_idf
from nutgraf.arrays import divide

NAMES = ["cosine", "overlap", "jaccard", "bm25"]


def textbook(name, counts, idf):
    lengths, present = counts.sum(1), np.sign(counts)
    shared = present @ present.T
    if name == "cosine":
        unit = divide(counts * idf, np.linalg.norm(counts * idf, axis=1, keepdims=True))
        return unit @ unit.T
    if name == "overlap":
        logs = np.log(np.maximum(lengths, 1))
        return divide(shared, logs[:, None] + logs)
    if name == "jaccard":
        return divide(shared, present.sum(1)[:, None] + present.sum(1) - shared)
    answers = (
        idf * counts * 2.2 / (counts + 1.2 * (0.25 + 0.75 * lengths / lengths.mean())[:, None])
    )
    return (counts @ answers.T + answers @ counts.T) / 2


def power_iteration(weights, jump):
    transitions, ranks = divide(weights, weights.sum(1, keepdims=True)).T, jump
    for _ in range(200):
        ranks = 0.15 * jump + 0.85 * transitions @ ranks
    return ranks


def awkward_text(seed, size):
    """With repeats, sentences of one word, one of none, and one that shares nothing."""
    sentences = random_sentences(seed, size, vocabulary=2 * size + 5, longest=30)
    sentences += [sentences[0], [9001], [9001], [], list(range(9100, 9180))]
    return sentences, document(words or ["the"] for words in sentences)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [6, 1100])
def test_every_view_of_a_similarity_is_its_formula(name, size):
    sentences, source = awkward_text(1, size)
    background, idf = uneven_idf(sentences)
    pipeline = nutgraf.Pipeline(ranker="lead", similarity=name, background=background)
    similarity = pipeline.analyze(source).similarity
    expected = textbook(name, count_matrix(sentences), idf)
    assert_allclose(np.vstack([rows for _, rows in similarity.blocks()]), expected, atol=1e-9)
    assert_allclose(similarity.rows([3, 0, 3]), expected[[3, 0, 3]], atol=1e-9)
    assert_allclose(similarity.diagonal(), expected.diagonal(), atol=1e-9)
    for vector in np.random.default_rng(0).normal(size=(2, len(sentences))):
        assert_allclose(similarity @ vector, expected @ vector, atol=1e-7)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [3, 40, 200], ids=["tiny", "small", "matrix-free"])
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6))
def test_graph_rankers_equal_the_power_iteration(name, size, seed):
    sentences, source = awkward_text(seed, size)
    background, idf = uneven_idf(sentences)
    weights, ones = textbook(name, count_matrix(sentences), idf), np.ones(len(sentences))
    scale = divide(1.0, np.sqrt(weights.diagonal()))
    edges = 1.0 * (weights * scale * scale[:, None] > 0.1234)

    def looped(matrix):
        return matrix + np.diag(matrix.sum(1) == 0)

    expected = {
        "textrank": power_iteration(weights - np.diag(weights.diagonal()), ones),
        "lexrank": power_iteration(looped(weights), ones / len(ones)),
        "lexrank:threshold=0.1234": power_iteration(looped(edges), ones / len(ones)),
        "degree:threshold=0.1234": edges.sum(1),
    }
    for ranker, ranks in expected.items():
        assert_allclose(scores(source, ranker, name, background=background), ranks, rtol=1e-6)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [20, 300])
def test_sentences_with_nothing_in_common_are_isolated(name, size):
    source = document(range(1000 * n, 1000 * n + 1 + n) for n in range(size))
    assert_allclose(scores(source, "textrank", name), 0.15)


def test_edges_that_overflow_the_store_are_worked_out_again(monkeypatch):
    source = awkward_text(2, 1500)[1]
    stored = scores(source, "lexrank", "jaccard")
    monkeypatch.setattr("nutgraf_plugins.common.blockwise._MOST_STORED_BYTES", 1)
    assert_allclose(scores(source, "lexrank", "jaccard"), stored)
