"""Any ranker works with any similarity, selector, budget and number of documents."""

import math
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nutgraf
from nutgraf import Budget
from samples import CHINESE, ENGLISH

RANKERS = [
    *(name for name in nutgraf.installed("rankers") if name != "chat"),
    "lexrank:threshold=0.1",
    "importance:units=clusters",
]
SIMILARITIES = [None, "cosine", "overlap", "jaccard", "bm25"]
SELECTORS = [None, "top", "mmr", "coverage"]
BUDGETS = [
    Budget(),
    Budget(2),
    Budget(25, "words"),
    Budget(120, "chars"),
    Budget(0.3, "ratio"),
    Budget(90, cost=lambda text: len(text.encode()) ** 0.9),
]
EDGES = {
    "empty": ("", 0),
    "punctuation": ("?! ... --", None),
    "one sentence": ("The ferry sails at night.", 1),
    "one word": ("Ferry", 1),
    "stop words": ("It is. So it was. They were.", 3),
    "identical": ("The ferry sails at night. " * 6, 1),
    "nothing in common": ("Cats purr. Ships sail. Bread rises. Rain falls.", 3),
    "empty documents": (["", "Cats purr. Ships sail.", "", "Cats purr."], 2),
}
WORDS = st.sampled_from("ferry ship night the of Harwick 24 costs 食堂 老人 的 开业".split())
SENTENCES = st.builds(
    lambda words, end: " ".join(words).capitalize() + end,
    st.lists(WORDS, min_size=1, max_size=9),
    st.sampled_from([". ", "。", "? ", ".\n\n", "\n\n"]),
)
TEXTS = st.lists(SENTENCES, max_size=8).map("".join)


@cache
def pipeline_of(ranker, similarity=None, selector=None):
    return nutgraf.Pipeline(ranker=ranker, similarity=similarity, selector=selector)


def check(summary, corpus, budget):
    text, sentences = summary.text, summary.sentences
    if budget.unit in ("sentences", "ratio"):
        ceiling = nutgraf.BoundBudget(budget, corpus).ceiling
        assert min(len(corpus), 1) <= len(sentences) <= ceiling
    else:
        measure = {"words": nutgraf.count_words, "chars": len, "cost": budget.cost}[budget.unit]
        assert measure(text) <= budget.limit
        assert bool(sentences) == any(measure(each) <= budget.limit for each in corpus.texts)
    assert len({each.text for each in sentences}) == len(sentences)
    assert [each.index for each in sentences] == sorted({each.index for each in sentences})
    for each in sentences:
        typed = corpus.documents[each.document].source[each.start : each.end]
        assert "".join(typed.split()) == "".join(each.text.split())
        assert math.isfinite(each.score)


@pytest.mark.parametrize("ranker", RANKERS)
def test_every_combination(ranker):
    corpora = [nutgraf.Pipeline().tokenize(each) for each in (CHINESE, [ENGLISH, CHINESE, ENGLISH])]
    for similarity, selector, corpus in product(SIMILARITIES, SELECTORS, corpora):
        analysis = pipeline_of(ranker, similarity, selector).analyze(corpus)
        for budget in BUDGETS:
            check(analysis.summary(budget), corpus, budget)


@pytest.mark.parametrize("ranker", RANKERS)
def test_edge_cases(ranker):
    stages = [*product(SIMILARITIES, SELECTORS[:3]), (None, "coverage:exact=yes")]
    for name, (source, count) in EDGES.items():
        corpus = nutgraf.Pipeline().tokenize(source)
        for similarity, selector in stages:
            summary = pipeline_of(ranker, similarity, selector).summarize(corpus, sentences=3)
            check(summary, corpus, Budget(3))
            assert count in (None, len(summary.sentences)), (name, similarity, selector)


@settings(max_examples=200)
@given(
    st.tuples(*map(st.sampled_from, (RANKERS, SIMILARITIES, [*SELECTORS, "coverage:exact=yes"]))),
    st.sampled_from(BUDGETS),
    st.lists(TEXTS, min_size=1, max_size=3),
    st.fixed_dictionaries({}, optional={"query": WORDS, "known": TEXTS}),
)
def test_any_text_gives_the_same_sound_summary_every_time(stages, budget, texts, focus):
    summary = pipeline_of(*stages).summarize(texts, budget=budget, **focus)
    if "query" not in summary.reason:
        check(summary, nutgraf.Pipeline().tokenize(texts), budget)
    assert pipeline_of(*stages).summarize(texts, budget=budget, **focus) == summary


@pytest.mark.parametrize("selector", SELECTORS)
@pytest.mark.parametrize("ranker", RANKERS)
def test_a_query_steers_every_ranker(ranker, selector):
    pipeline = pipeline_of(ranker, None, selector)
    for text, query in (ENGLISH, "restaurant"), (CHINESE, "志愿者"):
        assert query in pipeline.summarize(text, sentences=1, query=query).text


@pytest.mark.parametrize("ranker", RANKERS)
def test_a_span_hides_the_rest_of_the_text(ranker):
    start = ENGLISH.index("A single fare")
    summary = pipeline_of(ranker).summarize(ENGLISH, sentences=2, span=(start, len(ENGLISH)))
    assert [sentence.start >= start for sentence in summary.sentences] == [True, True]
