"""The reasons that the page gives for a sentence."""

import re

import pytest
from playwright.sync_api import expect

import nutgraf
from nutgraf_plugins.explain import Request, render_page
from samples import ENGLISH_FILE

from .pages import reasons, sentence, texts

FERRY = (
    "The night ferry leaves Harwick harbour at ten. "
    "The night ferry leaves Harwick harbour at ten sharp. "
    "Islanders who travel with a letter from the hospital will pay nothing for their crossing. "
    "Cabins cost extra. "
    "Dogs stay on deck."
)


class OnlyTheLast:
    @nutgraf.hookimpl
    def select(self, corpus):
        return [len(corpus) - 1]


class LastWord:
    @nutgraf.hookimpl
    def select(self, corpus, budget):
        budget.reasons.left_out(0, "is <b>too far</b> from", len(corpus) - 1)
        budget.reasons.taken(len(corpus) - 1, "has the last word")
        return [len(corpus) - 1]


class Falling:
    @nutgraf.hookimpl
    def rank(self, corpus):
        return -corpus.positions


class Remote:
    @nutgraf.hookimpl
    def rewrite(self):
        raise AssertionError("the page must not call a rewriter")


class Even:
    @nutgraf.hookimpl
    def rank(self, corpus):
        return [1] * len(corpus)


@pytest.fixture
def with_plugins(new_tab, tmp_path):
    def with_plugins(length=1, **stages):
        analysis = nutgraf.Pipeline(**stages).analyze(FERRY, sentences=length)
        path, tab = tmp_path / "page.html", new_tab()
        path.write_text(render_page(Request(["ferry"]), {"mine": analysis}, []), "utf-8")
        tab.goto(path.as_uri())
        return tab

    return with_plugins


def test_the_reasons_follow_the_length(with_plugins):
    page = with_plugins(ranker=Falling, length=2)
    assert reasons(page, 1) == "It scores best of 5."
    assert (
        reasons(page, 2) == "It scores 2nd best of 5, but was passed over. It repeats sentence 1."
    )
    assert reasons(page, 3).endswith("chosen ahead of 1 sentence with a higher score.")
    assert reasons(page, 4) == "It scores 4th best of 5, and the summary holds 2."
    page.locator("#length").press("ArrowRight")
    expect(page.locator("#verdict")).to_have_text("In the summary")


def test_a_sentence_can_be_too_long(explain):
    page = explain(FERRY, "--ranker", "lead", "--words", 12)
    assert reasons(page, 3).endswith("It is too long for what was left.")
    assert texts(page, "#picks p")[1] == "Cabins cost extra."


def test_the_query_is_shown_with_the_words_that_match(explain):
    page = explain(FERRY, "--query", "is there a cabin", "-n", 2)
    expect(page.locator("#request")).to_contain_text("is there a cabin")
    assert reasons(page, 4) == "It scores best of 5. It matches “cabin”."
    assert reasons(page, 1) == "It scores nothing for the query."
    page.locator("#query-words button").click()
    assert texts(page, ".lit") == ["Cabins"]


def test_it_says_how_much_is_known(explain, tmp_path):
    (tmp_path / "old.txt").write_text("Cabins cost extra. Dogs are welcome.")
    page = explain(FERRY, "--known", tmp_path / "old.txt")
    expect(page.locator("#request")).to_have_text("Already known: old.txt.")
    assert reasons(page, 4).endswith("The known text has all of its 3 main words.")
    assert reasons(page, 5).endswith("The known text has 1 of its 3 main words.")


def test_the_figures_are_those_of_the_ranker_shown(explain):
    page = explain(ENGLISH_FILE, "--compare", "features", "--compare", "lead")
    page.select_option("#ranker", "features")
    parts = nutgraf.Pipeline(ranker="features").analyze(ENGLISH_FILE).contributions()
    strongest = max(parts, key=lambda name: parts[name][0] - parts[name].mean())
    assert f"In its favour: {strongest.replace('_', ' ')}" in reasons(page, 1)
    figures = map(float, texts(page, "#features td:last-child"))
    assert dict(zip(texts(page, "#features th"), figures, strict=True)) == pytest.approx(
        {name.replace("_", " "): each[0] for name, each in parts.items() if each.any()}, abs=0.006
    )
    page.select_option("#ranker", "lead")
    assert reasons(page, 1) == "It scores best of 17."
    assert texts(page, "#features th") == []


def test_no_cause_is_made_up_for_a_selector_that_gives_none(with_plugins):
    page = with_plugins(ranker="lead", selector=OnlyTheLast)
    assert reasons(page, 2).endswith(
        "preferred sentence 5, which scores lower, and does not say why."
    )


def test_anyones_selector_can_give_reasons(with_plugins):
    page = with_plugins(ranker="lead", selector=LastWord)
    assert reasons(page, 5) == "It scores 5th best of 5. It has the last word."
    assert reasons(page, 1).endswith("It is <b>too far</b> from sentence 5.")
    page.locator("#reasons a").click()
    expect(sentence(page, 5)).to_be_focused()
    page.get_by_role("button", name="Back to sentence 1").click()
    expect(sentence(page, 1)).to_be_focused()


def test_the_extract_is_explained_even_if_there_is_a_rewriter(with_plugins):
    page = with_plugins(ranker="lead", rewriter=Remote)
    assert texts(page, "#picks p") == texts(page, ".sentence")[:1]


def test_a_tie_goes_to_the_earlier_sentence(with_plugins):
    assert reasons(with_plugins(ranker=Even), 4).endswith(
        "ties with sentence 1, which comes first."
    )


@pytest.mark.parametrize("options", [{}, {"words": 60}, {"query": "the fares", "sentences": 3}])
def test_every_line_agrees_with_the_selection(explain, options):
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    page = explain(ENGLISH_FILE, *flags)
    analysis = nutgraf.Pipeline().analyze(ENGLISH_FILE, **options)
    chosen, given = analysis.explain()
    picks, scores = [each.index for each in chosen], analysis.scores
    for row, score in enumerate(scores):
        said = reasons(page, row + 1)
        assert page.locator("#verdict").inner_text().startswith("In") == (row in picks)
        if score:
            place = re.match(r"It scores (?:joint )?(\d*)", said)[1] or 1
            assert int(place) == 1 + (scores > score).sum()
        if row in given and score >= scores[picks].min():
            assert f"It {given[row]}." in said
        assert "does not say why" not in said
