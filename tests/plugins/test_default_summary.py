"""What a reader would mind in the default summary."""

import random

import numpy as np
import pytest

import nutgraf
from samples import CHINESE, ENGLISH

BODY = ENGLISH.split("\n\n", 1)[1]


def texts(source, **options):
    return [sentence.text for sentence in nutgraf.summarize(source, **options).sentences]


def test_an_article_is_summed_up_by_its_news():
    assert texts(ENGLISH, sentences=1)[0].startswith("The night ferry between Harwick")
    assert texts(CHINESE, sentences=1)[0].startswith("老城区第一家社区食堂开业满一年")


def test_an_abstract_is_summed_up_by_its_contribution():
    abstract = (
        "Tide tables have been printed for centuries. They are costly to keep up to date. "
        "In this paper we propose a method that predicts tides from harbour photographs. "
        "Code is available on request."
    )
    assert "we propose" in texts(abstract, sentences=1)[0]


@pytest.mark.parametrize(
    ("furniture", "body"),
    [
        ("Night ferry to the Outer Isles will run again, says council", BODY),
        ("By Our Night Ferry Correspondent, Harwick.", BODY),
        ("Photo: The night ferry leaves Harwick for the Outer Isles in May.", BODY),
        ("Figure 1. The route of the night ferry between Harwick and the Outer Isles.", BODY),
        ("Copyright 2020 the Harwick night ferry council, all rights reserved.", BODY),
        ("The council gave these reasons to run the night ferry to the Outer Isles:", BODY),
        ("图为老城区第一家社区食堂为老人提供午餐和晚餐。", CHINESE),
    ],
)
def test_furniture_stays_out(furniture, body):
    assert furniture not in texts(f"{furniture}\n\n{body}", sentences=3)


def test_a_line_of_the_contents_stays_out():
    contents = "CHAPTER 56. Of the Night Ferry between Harwick and the Outer Isles."
    assert "Of the Night" not in " ".join(texts(f"{contents}\n\n{BODY}", sentences=3))


def test_near_duplicates_stay_out():
    first = texts(BODY, sentences=1)[0]
    copy = BODY.replace("six years", "seven years").replace("save money", "save funds")
    assert sum(text[:40] == first[:40] for text in texts([BODY, copy], sentences=4)) == 1


@pytest.mark.parametrize("count", range(1, 7))
@pytest.mark.parametrize(
    ("source", "openers"),
    [(ENGLISH.replace("Electricity", "However, electricity"), ("It ", "They ", "However")),
     (CHINESE.replace("到今年九月", "因此到今年九月"), ("因此",))],
)  # fmt: skip
def test_a_sentence_that_refers_back_comes_with_the_one_before(source, openers, count):
    chosen = nutgraf.summarize(source, sentences=count).sentences
    for sentence in chosen:
        if sentence.text.startswith(openers):
            assert sentence.index - 1 in [each.index for each in chosen]


class SecondScoresALittleMore:
    @nutgraf.hookimpl(wrapper=True)
    def rank(self):
        yield
        return np.array([1.0, 1.05])


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("In these towns, the ferries already run on batteries.", True),
        ("To do so, the council will borrow the money.", True),
        ("As a result of this vote, the ferries will be replaced.", True),
        ("在这种情况下，渡轮将全部改用电池。", True),
        ("其电池可以在装卸时充电。", True),
        ("In this report, we ask what the ferries should run on.", False),
        ("This package plans the routes of electric ferries.", False),
        ("渡轮应该全部改用电池。", False),
        ("这个示例展示渡轮如何充电。", False),
    ],
)
def test_a_word_that_points_back_counts_even_if_it_is_not_the_first(sentence, leans):
    first = "The harbour is old. " if sentence.isascii() else "港口已经很旧了。"
    picked = texts(first + sentence, plugins=[SecondScoresALittleMore()], sentences=1)
    assert picked == [first.strip() if leans else sentence]


def test_an_answer_that_refers_back_brings_its_antecedent():
    found = texts(ENGLISH, query="charges while loading", sentences=2)
    assert [text.split()[:3] for text in found] == [
        ["The", "council", "will"],
        ["It", "charges", "at"],
    ]


def test_a_long_text_is_covered_from_start_to_end():
    rng = random.Random(0)
    nouns = [
        f"{a}{b}{c}" for a in "bdgklm" for b in ("ar", "ul", "on") for c in ("ta", "pin", "vo")
    ]
    text = " ".join(
        "The {} of the {} carries a {} to the {}.".format(*rng.sample(nouns, 4)) for _ in range(900)
    )
    quarters = {s.index * 4 // 900 for s in nutgraf.summarize(text, sentences=8).sentences}
    assert quarters == {0, 1, 2, 3}


def test_capitals_change_nothing():
    def indices(text):
        return [sentence.index for sentence in nutgraf.summarize(text, sentences=4).sentences]

    assert indices(ENGLISH.upper()) == indices(ENGLISH)


@pytest.mark.parametrize("ranker", ["auto", "lead", "textrank", "features"])
def test_a_query_and_known_text_focus_any_ranker(ranker):
    assert "Fish" in texts(ENGLISH, ranker=ranker, query="the price of fish", sentences=1)[0]
    assert "送餐" in texts(CHINESE, ranker=ranker, query="志愿者送餐", sentences=1)[0]
    known, new = ENGLISH.split("## Fares")
    for text in texts(ENGLISH, ranker=ranker, known=known, sentences=2):
        assert text in " ".join(new.split())


def test_a_query_may_name_a_speaker():
    talk = "\n".join(
        f"{speaker}: The {thing} for the new library should be settled before the {month} meeting."
        for speaker, thing, month in [
            *[("Chair", "budget", "March"), ("Clerk", "roof", "April")],
            *[("Treasurer", "budget", "June"), ("Chair", "staffing", "July")],
            *[("Clerk", "parking", "August"), ("Treasurer", "lease", "October")],
        ]
    )
    assert (
        "June" in texts(talk, query="What did the treasurer say about the budget?", sentences=1)[0]
    )


@pytest.mark.parametrize("ranker", ["auto", "features"])
@pytest.mark.parametrize("source", [ENGLISH, CHINESE, "It is."])
def test_contributions_add_up_to_the_scores(ranker, source):
    analysis = nutgraf.Pipeline(ranker=ranker).analyze(source)
    np.testing.assert_allclose(sum(analysis.contributions().values()), analysis.scores, rtol=1e-4)


def test_a_decision_outranks_the_list_items_of_a_note():
    note = """# Sync

- Ana finished the migration of the billing database
- Ben is still blocked on the keys from the vendor

We talked for a while about the outage last week. The certificate on the load balancer had expired.

We decided to move all internal certificates to automatic renewal by the end of April.
"""
    assert any(text.startswith("We decided") for text in texts(note, sentences=2))


def test_a_sentence_that_holds_an_earlier_pick_stays_out():
    short = "The council will lease a battery ship for the night ferry to the Outer Isles."
    longer = (
        short[:-1] + " from May, after nine councillors approved the service on Tuesday evening."
    )
    assert (
        sum("lease a battery ship" in t for t in texts(f"{short} {longer}\n\n{BODY}", sentences=4))
        == 1
    )


@pytest.mark.parametrize(
    ("words", "stands_alone"), [("day", True), ("Monday", True), ("conditions", False)]
)
def test_the_following_day_points_to_no_other_place(words, stands_alone):
    first = f"The council will reopen the old pier on the following {words}."
    rest = (
        "The harbour office sells cabins for the night ferry at a higher fare. "
        "Dogs must stay on the upper deck of the ferry."
    )
    assert (texts(f"{first} {rest}", sentences=1) == [first]) == stands_alone
