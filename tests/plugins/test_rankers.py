"""The classic rankers, against slow and literal versions of their definitions."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import nutgraf
from handmade import count_matrix, document, picks, random_sentences, scores, uneven_idf
from nutgraf_plugins.rankers.edmundson import Edmundson

SEEDS = st.integers(0, 10**6)


def greedily(size, count, merit):
    """`merit` judges a list of picks, the candidate last."""
    chosen = []
    for _ in range(count):
        rest = [index for index in range(size) if index not in chosen]
        chosen.append(max(rest, key=lambda index: round(merit([*chosen, index]), 10)))
    return sorted(chosen)


@settings(max_examples=20)
@given(SEEDS, st.sampled_from([0.001, 0.3]))
def test_kl_sum(seed, smoothing):
    counts = count_matrix(sentences := random_sentences(seed, 15))
    source = counts.sum(0) / counts.sum()

    def closeness(chosen):
        summary = counts[chosen].sum(0) + smoothing
        return -source @ np.log(source * summary.sum() / summary)

    ranker = f"kl:smoothing={smoothing}"
    assert picks(document(sentences), ranker=ranker, sentences=5) == greedily(15, 5, closeness)
    assert np.log(scores(document(sentences), ranker)) == approx(
        [closeness([i]) for i in range(15)]
    )


def test_kl_sum_does_not_prefer_fragments():
    sentences = [words for words in random_sentences(0, 200, 1000, 25) if len(words) > 8]
    assert 0 not in picks(document([[900], *sentences]), ranker="kl", sentences=3)


@settings(max_examples=20)
@given(SEEDS, st.sampled_from([None, "w0 w0 w0 w1 w3 w500"]))
def test_importance_adds_the_sentence_that_the_scorer_likes_best(seed, known):
    source = document(sentences := random_sentences(seed, 8))

    def importance(chosen):
        return nutgraf.score(document(sentences[i] for i in chosen), source, known=known).importance

    found = picks(source, ranker="importance", sentences=3, known=known)
    assert found == greedily(8, 3, importance)


@settings(max_examples=30)
@given(SEEDS)
def test_sumbasic(seed):
    sentences = random_sentences(seed, 15)
    counts = Counter(word for sentence in sentences for word in sentence)
    p = {word: count / counts.total() for word, count in counts.items()}

    def mean(index):
        return round(sum(map(p.get, sentences[index])) / len(sentences[index]), 14)

    assert scores(document(sentences), "sumbasic") == approx([mean(i) for i in range(15)])
    rest = list(range(15))
    for _ in range(5):
        top = max(p[word] for index in rest for word in sentences[index])
        rest.remove(pick := max((i for i in rest if top in map(p.get, sentences[i])), key=mean))
        p |= {word: p[word] ** 2 for word in sentences[pick]}
    found = picks(document(sentences), ranker="sumbasic", sentences=5)
    assert found == sorted(set(range(15)) - set(rest))


@pytest.mark.parametrize(("size", "cutoff"), [(1, 0.5), (30, 0.5), (30, 0), (300, 0.5), (300, 0.2)])
def test_lsa(size, cutoff):
    sentences = random_sentences(size, size, vocabulary=200)
    _, values, topics = np.linalg.svd(count_matrix(sentences).T, full_matrices=False)
    kept = values >= cutoff * values[0]
    expected = np.sqrt(values[kept] ** 2 @ topics[kept] ** 2)
    assert scores(document(sentences), f"lsa:cutoff={cutoff}") == approx(expected, abs=1e-6)


@pytest.mark.parametrize("sentence", [lambda n: [1, 2], lambda n: [n]], ids=["same", "disjoint"])
def test_lsa_of_a_long_degenerate_text_is_repeatable(sentence):
    source = document(map(sentence, range(250)))
    assert scores(source, "lsa").tolist() == scores(source, "lsa").tolist()


@pytest.mark.parametrize(("size", "beta"), [(2, 0.6), (25, 0.6), (25, 0.0), (1100, 0.3)])
def test_pacsum(size, beta):
    sentences = random_sentences(3, size, vocabulary=100)
    background, idf = uneven_idf(sentences)
    vectors = count_matrix(sentences) * idf
    products = vectors @ vectors.T
    between = products[~np.eye(size, dtype=bool)]
    edges = np.maximum(0, products - between.min() - beta * np.ptp(between))
    expected = -0.3 * np.tril(edges, -1).sum(1) + 0.7 * np.triu(edges, 1).sum(1)
    found = scores(document(sentences), f"pacsum:beta={beta}", background=background)
    assert found == approx(expected - min(expected.min(), 0), abs=1e-8)


def test_luhns_options():
    source = document([[1, 1, 1], [2, 9, 8, 2], [3]])
    assert scores(source, "luhn") == approx([3, 1, 0])
    assert scores(source, "luhn:max_frequency=2") == approx([0, 1, 0])
    assert scores(source, "luhn:min_frequency=1,gap=0") == approx([3, 4, 1])


def test_edmundsons_four_methods():
    text = (
        "# Harbour dredging\n\nSilt fills the harbour. Boats wait. Silt keeps coming.\n\n"
        "Perhaps money helps. The most important cost is dredging silt. Crews agree.\n\n"
        "Work starts soon."
    )
    analysis = nutgraf.Pipeline(ranker="edmundson:key=2").analyze(text, format="markdown")
    assert {name: list(values) for name, values in analysis.contributions().items()} == {
        "cue": [0, 0, 0, -1, 1, 0, 0],
        "key": [2, 0, 2, 0, 2, 0, 0],
        "title": [1, 0, 0, 0, 1, 0, 0],
        "location": [2, 1, 2, 1, 0, 1, 2],
    }
    assert analysis.scores.tolist() == [5, 1, 4, 0, 4, 1, 2]


@pytest.mark.parametrize(
    ("sentences", "bonus", "stigma"),
    [
        (
            ["Maybe boats wait", "Crews rest in port", "We drew conclusions"],
            "in conclusion",
            "Maybe",
        ),
        (["也许会下雨", "今天很热", "价格很重要"], None, None),
    ],
)
def test_cue_words(sentences, bonus, stigma):
    ranker = Edmundson(location=0, bonus=bonus, stigma=stigma)
    assert scores(nutgraf.Document.from_sentences(sentences), ranker).tolist() == [0, 1, 2]


class Scale:
    def __init__(self, index, factor):
        self.index, self.factor = index, factor

    @nutgraf.hookimpl(wrapper=True)
    def rank(self):
        found = yield
        found[self.index] *= self.factor
        return found


@pytest.mark.parametrize("ranker", ["mead", "sumbasic", "kl", "importance"])
def test_stepwise_methods_respect_a_wrapper(ranker):
    source = document(random_sentences(5, 12))

    def chosen(index, factor):
        pipeline = nutgraf.Pipeline(ranker=ranker, plugins=[Scale(index, factor)])
        return [sentence.index for sentence in pipeline.summarize(source, sentences=3).sentences]

    for index in range(12):
        assert index in chosen(index, 1000)
        assert index not in chosen(index, 0)
    assert chosen(slice(None), 7) == picks(source, ranker=ranker, sentences=3)


@pytest.mark.parametrize("ranker", ["sumbasic", "kl", "importance"])
def test_a_sentence_of_stop_words_comes_last(ranker):
    source = document([["it", "is"], *random_sentences(1, 5)])
    assert picks(source, ranker=ranker, sentences=5) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("ranker", ["kl", "importance", "sumbasic"])
def test_a_summary_made_in_rounds_is_about_as_good_as_one_made_step_by_step(ranker, monkeypatch):
    words = np.random.default_rng(0).zipf(1.2, (1200, 8)) % 3000
    source = nutgraf.Document.from_sentences(" ".join(f"w{n}" for n in row) for row in words)
    in_rounds = nutgraf.summarize(source, ranker=ranker, ratio=0.5)
    monkeypatch.setattr("nutgraf_plugins.rankers.stepwise._EXACT_SENTENCES", 1200)
    exact = nutgraf.summarize(source, ranker=ranker, ratio=0.5)
    assert len(in_rounds) == len(exact) == 600
    assert len(set(in_rounds) & set(exact)) > 450
    assert nutgraf.score(in_rounds, source).coverage == approx(
        nutgraf.score(exact, source).coverage, abs=0.02
    )
