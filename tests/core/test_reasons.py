"""The reasons that selectors give: each is true, and no built-in selector owes one."""

import pytest

import nutgraf
from nutgraf import Budget, Pipeline, Reason
from samples import CHINESE, ENGLISH

TWICE = "Cats sleep all day. Cats sleep all day! Dogs bark at the postman every morning. Fish swim."
SOURCES = {
    "article": ENGLISH,
    "several": [ENGLISH, TWICE, CHINESE],
    "long": "\n\n".join(ENGLISH.replace("the ", f"the w{n} ") for n in range(10)),
}
BUDGETS = Budget(), Budget(1), Budget(4), Budget(12), Budget(40, "words"), Budget(500, "chars")
STAGES = [
    *({"ranker": name} for name in ("auto", "lead", "textrank", "kl", "mead", "sumbasic")),
    *({"selector": name} for name in ("top", "mmr", "coverage")),
]


@pytest.mark.parametrize("stages", STAGES, ids=str)
@pytest.mark.parametrize("source", SOURCES)
def test_whatever_loses_to_a_lower_score_has_a_true_reason(source, stages):
    pipeline = Pipeline(**stages)
    corpus = pipeline.tokenize(SOURCES[source], format="markdown")
    for focus in {}, {"query": "the ferry's fares"}, {"known": ENGLISH[:600]}:
        analysis = pipeline.analyze(corpus, **focus)
        for budget in BUDGETS:
            extract, reasons = analysis.explain(budget)
            assert extract == analysis.extract(budget)
            picks, scores = [each.index for each in extract], analysis.scores
            on_merit = [scores[pick] for pick in picks if pick not in reasons]
            better = (scores > min(on_merit, default=scores.max()) * (1 + 1e-9)).nonzero()[0]
            assert {*better} <= {*picks, *reasons}, (focus, budget)
            bound = nutgraf.BoundBudget(budget, corpus)
            for row, (text, other) in reasons.items():
                if text.startswith("is too long"):
                    assert bound.unit != "sentences" and not bound.fits([*picks, row])
                if text == "repeats":
                    assert other in picks and row not in picks


def test_filling_a_budget_gives_reasons_unasked():
    analysis = Pipeline(ranker="lead", selector="top").analyze(TWICE, words=8)
    extract, reasons = analysis.explain()
    assert extract.text == "Cats sleep all day. Fish swim."
    assert {row: str(reason) for row, reason in reasons.items()} == {
        1: "repeats sentence 1",
        2: "is too long for what was left",
    }


def test_a_reason_that_a_wrapper_overrules_is_dropped():
    class Dogs:
        @nutgraf.hookimpl(wrapper=True)
        def select(self):
            yield
            return [2]

    analysis = Pipeline(ranker="lead", selector="top", plugins=[Dogs]).analyze(TWICE, words=8)
    assert analysis.explain()[1] == {1: Reason("repeats", 0)}


def test_within_a_span_reasons_go_by_the_rows_of_its_corpus():
    text = f"Birds sing. {TWICE}"
    analysis = Pipeline(ranker="lead").analyze(text, sentences=2, span=(12, len(text)))
    assert analysis.explain()[1] == {1: Reason("repeats", 0)}
