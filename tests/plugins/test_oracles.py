"""The worked examples of the papers, and figures computed from their formulas."""

import re

import numpy as np
import pytest
from pytest import approx

import nutgraf
from handmade import FixedIdf, document, oracle, picks, scores
from nutgraf_plugins.extractors.textrank import TextRank
from nutgraf_plugins.rankers.importance import Importance

LEXRANK, LUHN, MEAD, PEYRARD = map(oracle, ["lexrank", "luhn", "mead", "peyrard"])
ABSTRACT = (
    "Compatibility of systems of linear constraints over the set of natural numbers. Criteria of"
    " compatibility of a system of linear Diophantine equations, strict inequations, and nonstrict"
    " inequations are considered. Upper bounds for components of a minimal set of solutions and"
    " algorithms of construction of minimal generating sets of solutions for all types of systems"
    " are given. These criteria and the corresponding algorithms for constructing a minimal"
    " supporting set of solutions can be used in solving all the considered types of systems and"
    " systems of mixed types."
)


class PublishedCosines:
    @nutgraf.hookimpl
    def similarity(self):
        return np.array(LEXRANK["input"]["cosine"])


def on_published_cosines(ranker):
    return scores(document([n] for n in range(11)), ranker, PublishedCosines())


@pytest.mark.parametrize(
    ("kind", "tolerance"), [("published", 0.001), ("computed", 1e-5)], ids=["published", "computed"]
)
def test_degree_and_thresholded_lexrank(kind, tolerance):
    expected = LEXRANK["expected"][kind]
    for threshold, degrees in expected["degree"].items():
        assert on_published_cosines(f"degree:threshold={threshold}").tolist() == degrees
    for threshold, ranks in expected["lexrank"].items():
        found = on_published_cosines(f"lexrank:threshold={threshold}")
        assert found / found.max() == approx(ranks, abs=tolerance)


def test_continuous_lexrank():
    found = on_published_cosines("lexrank")
    assert found / found.max() == approx(LEXRANK["expected"]["computed"]["continuous"], abs=1e-5)
    assert found.sum() == approx(1)


def test_textrank_on_hurricane_gilbert():
    given, expected = map(oracle("textrank_sentences").get, ["input", "expected"])
    source = document(given["term_ids"])
    assert scores(source, "textrank") == approx(expected["computed"]["scores"], abs=1e-5)
    chosen = picks(source, ranker="textrank", sentences=given["select"])
    assert [given["sentence_ids"][index] for index in chosen] == expected["published"]["selected"]


@pytest.mark.parametrize("name", LUHN["input"]["significant"])
@pytest.mark.parametrize("filler", ["the", "rare{}"])
def test_luhn(name, filler):
    marks = LUHN["input"]["significant"][name]
    sentence = ["storm" if mark else filler.format(place) for place, mark in enumerate(marks)]
    found = scores(document([sentence, ["storm", "storm"]]), "luhn")[0]
    assert found == approx(LUHN["expected"]["computed"][name], abs=1e-6)


def test_mead_values_and_selection():
    expected, background = MEAD["expected"], FixedIdf(MEAD["input"]["idf"])
    topic = [document(each) for each in MEAD["input"]["documents"][:2]]
    analysis = nutgraf.Pipeline(ranker="mead").analyze(topic, background=background)
    assert analysis.scores == approx(expected["score"])
    for name, letter in ("centroid", "C"), ("position", "P"), ("first", "F"):
        assert analysis.contributions()[name] == approx(expected[letter])
    for size in 1, 2, 3:
        chosen = picks(topic, ranker="mead", sentences=size, background=background)
        assert chosen == sorted(expected["selection_order"][:size])
    assert picks(topic, ranker="mead:redundancy=0", sentences=3, background=background) == [0, 1, 3]


def test_mead_clustering():
    pipeline = nutgraf.Pipeline(
        clusterer="auto:sublinear=no", background=FixedIdf(MEAD["input"]["idf"])
    )

    def groups(threshold):
        documents = map(document, MEAD["input"]["documents"])
        return [each.documents for each in pipeline.cluster(documents, threshold=threshold)]

    cosine = MEAD["expected"]["best_similarity_of_documents_1_2"][0]
    assert groups(0.1) == groups(cosine - 1e-5) == MEAD["expected"]["clusters"]
    assert groups(cosine + 1e-5) == [[0], [1], [2]]


def words_counted(counts):
    units = PEYRARD["input"]["units"]
    return [unit for unit, count in zip(units, counts, strict=True) for _ in range(count)]


SOURCE = document([words_counted(PEYRARD["input"]["document_counts"])])
KNOWN = document([words_counted(PEYRARD["input"]["background_counts"])])


@pytest.mark.parametrize("summary", "abc")
@pytest.mark.parametrize("knowledge", ["none", "known", "background"])
def test_peyrards_quantities(summary, knowledge):
    background = nutgraf.Background.count([nutgraf.Pipeline().tokenize(KNOWN)])
    options = {"none": {}, "known": {"known": KNOWN}, "background": {"background": background}}
    text = " ".join(words_counted(PEYRARD["input"]["summary_counts"][summary]))
    found = nutgraf.score(text, SOURCE, **options[knowledge]).to_dict()
    found |= {"kl_S_D": found["kl"], "theta_I": found["importance"]}
    expected = PEYRARD["expected"]["uniform" if knowledge == "none" else "background"]
    expected = expected["summaries"][summary]
    assert {name: found[name] for name in expected} == approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", PEYRARD["input"]["cases"])
def test_peyrards_ranker(name):
    case, expected = PEYRARD["input"]["cases"][name], PEYRARD["expected"][name]["summaries"]
    ranker = Importance(case["alpha"], case["beta"], interests=list(case.get("multiply_K", ())))
    # Summaries a and b as sentences, and a third that makes up the document's counts.
    source = document(map(words_counted, [[2, 1, 0, 0], [0, 1, 1, 1], [2, 1, 1, 0]]))
    known = KNOWN if case["K"] == "background" else None
    found = np.log(scores(source, ranker, known=known)[:2])
    assert found == approx([expected["a"]["theta_I"], expected["b"]["theta_I"]], abs=1e-5)
    whole = np.log(scores(SOURCE, ranker, known=known))
    assert whole == approx([expected["c"]["theta_I"]], abs=1e-5)


def test_rake():
    given, expected = map(oracle("rake").get, ["input", "expected"])
    for text in ", ".join(map(" ".join, given["candidates"])), ABSTRACT:
        found = {k.text.lower(): k.score for k in nutgraf.keywords(text, extractor="rake", count=9)}
        assert found == approx(expected["top_phrases"], abs=0.001)


def test_textrank_word_scores():
    given, expected = map(oracle("textrank_keywords").get, ["input", "expected"])
    # The paper's own vertices and no stemming, so that only the graph is tested.
    corpus = nutgraf.Corpus.build(
        [nutgraf.Pipeline().read(ABSTRACT)], lambda text: re.findall(r"\w+", text)
    )
    vertices = np.isin(corpus.terms, corpus.term_ids([w for run in given["runs"] for w in run]))
    found = TextRank().word_scores(corpus, vertices, corpus.joined)
    wanted = expected["word_scores"]
    assert found[corpus.term_ids(list(wanted))] == approx(list(wanted.values()), abs=0.02)
