from collections import Counter
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nutgraf
from handmade import document, picks, random_sentences

REPETITIVE = document([[1, 2, 3, 4], [1, 2, 3, 5], [6, 7, 8]])


class Fixed:
    def __init__(self, *scores):
        self.scores = scores

    @nutgraf.hookimpl
    def rank(self):
        return self.scores


@pytest.mark.parametrize(
    ("selector", "expected"),
    [("top", [0, 1]), ("mmr", [0, 2]), ("mmr:relevance=1", [0, 1]), ("coverage", [0, 2])],
)
def test_redundancy(selector, expected):
    assert picks(REPETITIVE, ranker=Fixed(10, 9, 8), selector=selector, sentences=2) == expected


def test_top_passes_over_what_does_not_fit():
    assert picks(REPETITIVE, ranker=Fixed(3, 2, 1), selector="top", words=7) == [0, 2]


def test_coverage_follows_the_scores_unless_told_not_to():
    options = {"ranker": Fixed(1, 1, 9), "sentences": 1}
    assert picks(REPETITIVE, selector="coverage", **options) == [2]
    assert picks(REPETITIVE, selector="coverage:use_scores=no", **options) == [0]


def test_coverage_counts_each_of_several_documents_once():
    insistent = document([[1, 2], [1, 2, "the"], [1, 2, "a"], [3, 4]])
    sources = [insistent, document([[3, 4]])]
    assert picks(sources, ranker="lead", selector="coverage:use_scores=no", words=2) == [3]


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(4, 25))
def test_coverage_against_every_subset(seed, limit):
    sentences = random_sentences(seed, 8, vocabulary=6, longest=8)
    concepts = [set(pairwise(sentence)) for sentence in sentences]
    weights = Counter(concept for each in concepts for concept in each)

    def worth(chosen):
        return sum(map(weights.get, set().union(*(concepts[index] for index in chosen))))

    def fits(chosen):
        return sum(len(sentences[index]) for index in chosen) <= limit

    def found(options):
        selector = f"coverage:use_scores=no,{options}"
        return worth(picks(document(sentences), ranker="lead", selector=selector, words=limit))

    subsets = [each for size in range(9) for each in combinations(range(8), size) if fits(each)]
    assert found("exact=yes") == max(map(worth, subsets))
    eager = []
    while rest := [i for i in range(8) if i not in eager and fits([*eager, i])]:
        eager.append(
            max(rest, key=lambda i: (worth([*eager, i]) - worth(eager)) / len(sentences[i]))
        )
    single = max(worth(each) for each in subsets if len(each) <= 1)
    assert found("exact=no") == worth(eager) or found("exact=no") >= single > worth(eager)
