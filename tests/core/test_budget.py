import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from samples import CHINESE, ENGLISH

MIXED = ENGLISH + "\n- a list item with no stop\n\n" + CHINESE


@given(st.sampled_from([ENGLISH, CHINESE, MIXED]), st.integers(1, 400))
def test_words_and_chars_are_ceilings_on_the_text(text, limit):
    assert len(nutgraf.summarize(text, chars=limit).text) <= limit
    assert nutgraf.count_words(nutgraf.summarize(text, words=limit).text) <= limit


@pytest.mark.parametrize("text", [ENGLISH, CHINESE, MIXED])
@pytest.mark.parametrize(("unit", "measure"), [("chars", len), ("words", nutgraf.count_words)])
def test_a_budget_can_be_spent_to_the_last_unit(text, unit, measure):
    whole = nutgraf.summarize(text, ranker="lead", ratio=1).text
    assert nutgraf.summarize(text, ranker="lead", **{unit: measure(whole)}).text == whole
    assert nutgraf.summarize(text, ranker="lead", **{unit: measure(whole) - 1}).text != whole


def test_a_chinese_character_is_a_word_and_its_punctuation_is_not():
    assert nutgraf.count_words("我们用 GPT-4 写“摘要”。It works — well.") == 11


@pytest.mark.parametrize(("ratio", "count"), [(0.001, 1), (0.25, 2), (0.3, 3), (1, 10)])
def test_a_ratio_is_a_ceiling_but_gives_one_sentence(ratio, count):
    text = " ".join(f"Boat {n} sails to port {n + 50}." for n in range(10))
    assert len(nutgraf.summarize(text, ratio=ratio).sentences) == count


@pytest.mark.parametrize(("size", "count"), [(4, 1), (30, 3), (10_000, 10)])
def test_the_default_length_suits_the_text(size, count):
    text = " ".join(f"Boat b{n} sails to the port of p{n} with c{n}." for n in range(size))
    assert len(nutgraf.summarize(text).sentences) == count


def test_when_nothing_fits_the_analysis_says_why():
    analysis = nutgraf.Pipeline().analyze(ENGLISH, words=2)
    assert analysis.summary().sentences == []
    assert analysis.budget.shortfall() == "no sentence fits in 2 words; the shortest has 3"


@pytest.mark.parametrize(("options", "count"), [({}, 7), ({"sentences": 3}, 3)])
def test_a_selector_may_stretch_only_a_length_that_the_user_left_open(options, count):
    class Greedy:
        @nutgraf.hookimpl
        def select(self, corpus, budget):
            selection = budget.selection(stretch=True)
            return [index for index in range(len(corpus)) if selection.add(index)]

    text = " ".join(f"Ship s{number} sails." for number in range(30))
    assert len(nutgraf.summarize(text, selector=Greedy(), **options).sentences) == count


def test_the_line_breaks_around_code_count_against_the_budget():
    page = "渡轮起航。\n\n```\nif late:\n    wait()\n```\n\n儿童免费。\n\n    sail()"
    pipeline = nutgraf.Pipeline(ranker="lead", format="markdown", include=["code"])
    for chars in range(5, 45):
        for budget in nutgraf.Budget(chars, "chars"), nutgraf.Budget(chars, cost=len):
            assert len(pipeline.summarize(page, budget=budget).text) <= chars


LISTS = [
    "We will:\n\n- sell the boat; and\n- shut the pier. It leaks.\n\nFares stay. Crews stay.",
    "会议决定：\n\n- 出售旧船；\n- 关闭码头。它漏水。\n\n票价不变。船员留任。",
]


@pytest.mark.parametrize("page", LISTS, ids=["en", "zh"])
def test_a_list_item_ends_its_line_in_a_summary(page):
    summary = nutgraf.summarize(page, format="markdown", ranker="lead", ratio=1)
    assert summary.text == page.replace("\n\n", "\n").replace("- ", "")


@pytest.mark.parametrize("page", LISTS, ids=["en", "zh"])
@pytest.mark.parametrize("cost", ["chars", len])
def test_the_line_break_after_an_item_is_counted_exactly(page, cost):
    def within(limit):
        budget = nutgraf.Budget(limit, cost)
        return nutgraf.summarize(page, format="markdown", ranker="lead", budget=budget).text

    whole = within(1000)
    assert within(len(whole)) == whole
    assert all(len(within(limit)) <= limit for limit in range(1, len(whole)))
