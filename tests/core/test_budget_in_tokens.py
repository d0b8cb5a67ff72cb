"""A budget whose cost is the caller's own function."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from nutgraf import Budget
from samples import CHINESE, ENGLISH


def tokens(text):
    """Like a real tokenizer's count, this is not the sum of the counts of a text's parts."""
    return len(re.findall(r"(?s).{1,4}", text)) + 3 * text.count(". ")


@given(
    st.integers(1, 400),
    st.sampled_from([ENGLISH, CHINESE, [ENGLISH, CHINESE]]),
    st.sampled_from(list(nutgraf.installed("selectors"))),
)
def test_the_whole_text_is_within_the_limit(limit, source, selector):
    budget = Budget(limit, cost=tokens)
    summary = nutgraf.summarize(source, budget=budget, ranker="lexrank", selector=selector)
    assert tokens(summary.text) <= limit
    assert summary.sentences or limit < 60


def test_passages_are_cut_down_to_what_answers_the_query():
    passages = [CHINESE, "The pier is old. It needs paint.", ENGLISH]
    budget = Budget(25, cost=tokens)
    summary = nutgraf.summarize(passages, query="single fare", budget=budget, ranker="lexrank")
    [answer] = [sentence for sentence in summary.sentences if "£14" in sentence.text]
    assert answer.document == 2


def test_it_is_one_budget_among_the_others():
    with pytest.raises(nutgraf.UsageError, match="one budget"):
        nutgraf.summarize(ENGLISH, sentences=2, budget=Budget(50, cost=tokens))


LONG = " ".join(f"Ship s{number} sails{' far' * (number % 7)}." for number in range(3000))


@pytest.mark.parametrize(
    ("cost", "limit"),
    [
        (tokens, 12_000),
        (len, 30_000),
        (lambda text: len(text) ** 2, 30_000**2),
        (lambda text: text.count(". "), 1200),
        (lambda text: len(text) > 30_000, 0.5),
    ],
)
def test_a_long_summary_is_full_and_within_the_limit_but_seldom_measured(cost, limit):
    measured = []

    def counting(text):
        measured.append(len(text))
        return cost(text)

    budget = Budget(limit, cost=counting)
    text = nutgraf.summarize(LONG, budget=budget, ranker="lead", selector="top").text
    assert cost(text) <= limit < cost(f"{text} {text[:200]}")
    assert sum(measured) < 60 * len(text)
