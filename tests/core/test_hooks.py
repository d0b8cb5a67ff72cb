"""Who provides each hook, what wrappers see, and what happens when a plugin is wrong."""

import sys

import numpy as np
import pytest
from scipy import sparse

import nutgraf
from nutgraf import Pipeline, PluginError
from samples import ENGLISH

TEXT = "Owls hunt mice at night. Cats nap. Owls and cats both hunt mice in the old barn."


def plugin(name="Mine", wrapper=False, **hooks):
    marked = {hook: staticmethod(nutgraf.hookimpl(wrapper=wrapper)(f)) for hook, f in hooks.items()}
    return type(name, (), marked)()


def picked(pipeline, **options):
    return [s.index for s in pipeline.summarize(TEXT, **{"sentences": 1, **options}).sentences]


def test_a_ranker_may_return_negative_scores_in_a_list():
    shortest = plugin(rank=lambda corpus: [-len(s.text) for s in corpus.sentences])
    assert picked(Pipeline(ranker=shortest)) == [1]


def test_ties_go_to_the_earlier_sentence():
    assert picked(Pipeline(ranker=plugin(rank=lambda: [1, 1, 1])), sentences=2) == [0, 1]


def test_precedence_is_default_then_ranker_then_stage_then_plugins():
    ranker = plugin(rank=lambda: [0, 0, 1], select=lambda: [1])
    selector = plugin(select=lambda: [0], rank=lambda: [9, 0, 0])
    assert picked(Pipeline(ranker=ranker)) == [1]
    assert picked(Pipeline(ranker=ranker, selector="top")) == [2]
    assert picked(Pipeline(ranker=ranker, selector=selector)) == [0]
    assert Pipeline(ranker=ranker, selector=selector).analyze(TEXT).scores.tolist() == [0, 0, 1]
    assert picked(
        Pipeline(ranker=ranker, selector=selector, plugins=[plugin(select=lambda: [2])])
    ) == [2]


def test_a_displaced_ranker_brings_nothing():
    ranker = plugin(rank=lambda: [0, 0, 1], select=lambda: [1])
    assert picked(Pipeline(ranker=ranker, plugins=[plugin(rank=lambda: [1, 0, 0])])) == [0]


@pytest.mark.parametrize("order", [{}, {"tryfirst": True}, {"trylast": True}])
def test_every_wrapper_gets_an_array_with_nothing_negative(order):
    seen = []

    class Lower:
        @nutgraf.hookimpl(wrapper=True, **order)
        def rank(self):
            seen.append((yield))
            return [score - 5 for score in seen[-1]]

    pipeline = Pipeline(ranker=plugin(rank=lambda: [-1, 0, 2]), plugins=[Lower(), Lower()])
    assert pipeline.analyze(TEXT).scores.tolist() == [0, 1, 3]
    assert [each.tolist() for each in seen] == [[0, 1, 3]] * 2


def test_a_wrapper_steers_the_default_ranker():
    def rank(corpus):
        return (yield) * [1000 if "restaurant" in text else 1 for text in corpus.texts]

    pipeline = Pipeline(plugins=[plugin(wrapper=True, rank=rank)])
    assert pipeline.summarize(ENGLISH, sentences=1).text == "There will be no restaurant on board."


def test_similarity_is_computed_only_if_used_and_only_once():
    calls = []
    counted = plugin(similarity=lambda corpus: calls.append(1) or np.eye(len(corpus)))
    picked(Pipeline(similarity=counted, ranker="lead"))
    assert not calls
    picked(Pipeline(similarity=counted, ranker="lexrank", selector="mmr"), sentences=2)
    assert calls == [1]


@pytest.mark.parametrize("kind", [list, np.array, sparse.csr_matrix, sparse.coo_array])
def test_a_similarity_may_be_any_matrix(kind):
    star = plugin(similarity=lambda: kind([[0, 4, 0], [4, 0, 2], [0, 2, 0]]))
    pipeline = Pipeline(similarity=star, ranker="textrank")
    assert picked(pipeline) == [1]
    assert pipeline.analyze(TEXT).similarity.rows([1], scaled=True).tolist() == [[1, 0, 0.5]]


def test_a_tokenizer_is_a_few_lines():
    def tokenize(documents):
        return nutgraf.Corpus.build(
            documents, words=str.split, stop_words={"and"}, stem=lambda w: w[:3]
        )

    corpus = Pipeline(tokenizer=plugin(tokenize=tokenize)).tokenize(TEXT)
    assert corpus.lengths.tolist() == [5, 2, 10]
    assert corpus.matrix.sum() == 16
    assert [TEXT[start:end] for _, start, end in corpus.find("cat")] == ["Cats", "cats"]


def test_the_core_finds_the_spans_of_a_plugins_keywords():
    extractor = plugin(extract_keywords=lambda: [nutgraf.Keyword("barn", 1)])
    assert nutgraf.keywords(TEXT, extractor=extractor)[0].spans == [(0, 75, 79)]


def test_a_sentence_that_a_selector_repeats_is_said_once():
    summary = nutgraf.summarize(
        "Go on. Stop. Go on!", sentences=3, selector=plugin(select=lambda: [0, 2])
    )
    assert summary.text == "Go on."


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"rank": lambda: None}, "None"),
        ({"rank": lambda: [1, 2]}, "2 scores for 3 sentences"),
        ({"rank": lambda: [1, 2, float("nan")]}, "NaN"),
        ({"rank": lambda: ["a", "b", "c"]}, "not numbers"),
        ({"rank": lambda: 1 / 0}, "ZeroDivisionError"),
        ({"rank": lambda: sys.exit(3)}, "SystemExit"),
        ({"rank": lambda text: []}, "text"),
        ({"rnak": lambda: []}, "did you mean 'rank'"),
        ({"select": lambda: [3]}, "not the index"),
        ({"select": lambda: [0.0]}, "not the index"),
        ({"select": lambda: [0, 0]}, "twice"),
        ({"select": lambda: [0, 1]}, "budget"),
        ({"similarity": lambda: np.eye(2)}, "2 rows for 3"),
        ({"similarity": lambda: -np.eye(3)}, "negative"),
        ({"similarity": lambda: np.tri(3)}, "symmetric"),
        ({"tokenize": lambda: ["words"]}, "not a Corpus"),
        (
            {"read": lambda source: nutgraf.Document(source, [nutgraf.Block("paragraph", 0, 999)])},
            "outside",
        ),
        ({"read": lambda source: nutgraf.Document(source.lower(), [])}, "changed the source"),
        ({}, "hookimpl"),
    ],
)
def test_a_faulty_plugin_is_named(hooks, message):
    with pytest.raises(PluginError, match=f"(?s)'Faulty'.*{message}"):
        picked(Pipeline(ranker="lexrank", plugins=[plugin("Faulty", **hooks)]))


def test_a_wrapper_that_forgets_to_return_is_the_one_blamed():
    def rank():
        yield

    with pytest.raises(PluginError, match=r"^plugin 'Forgetful'.*return"):
        picked(Pipeline(plugins=[plugin("Forgetful", wrapper=True, rank=rank)]))
