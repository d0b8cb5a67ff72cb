"""The summary at the top of the page, and the comparison of rankers under it."""

import pytest
from playwright.sync_api import expect

import nutgraf
from samples import CHINESE_FILE, ENGLISH_FILE

from .pages import LOG, MANUAL, MEETING, summary, texts


def test_the_page_opens_on_the_summary_with_each_sentences_section(explain):
    page = explain(ENGLISH_FILE)
    expect(page.get_by_role("heading", level=2).first).to_have_text("Summary")
    expect(page.locator("#picks p").first).to_be_in_viewport()
    expect(page.locator("#summaries")).to_be_hidden()
    sections, chosen = nutgraf.outline(ENGLISH_FILE), nutgraf.summarize(ENGLISH_FILE)
    assert texts(page, "#picks p") == [each.text for each in chosen]
    for label, each in zip(texts(page, "#picks a"), chosen, strict=True):
        *_, innermost = (section for section in sections if section.start <= each.start)
        assert label == f"{innermost.title} · sentence {each.index + 1}"


@pytest.mark.parametrize(
    ("source", "include"), [(ENGLISH_FILE, ""), (CHINESE_FILE, ""), (MANUAL, "tables,code")]
)
def test_copy_gives_the_text_of_the_summary(explain, source, include):
    page = explain(source, "-n", 6, "--include", include)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#copied")).to_have_text("Copied")
    options = {"format": "markdown"} if isinstance(source, str) else {}
    expected = nutgraf.summarize(source, sentences=6, include=include, **options).text
    assert page.evaluate("navigator.clipboard.readText()") == expected


def test_without_a_clipboard_copy_selects_the_sentences_and_no_label(explain):
    page = explain(ENGLISH_FILE, "-n", 2)
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy").click()
    selected = page.evaluate("getSelection().toString()")
    assert selected.split() == " ".join(summary(ENGLISH_FILE, sentences=2)).split()


def test_the_strip_shows_where_the_sentences_stand(explain):
    page = explain(LOG, "--query", "s50 s150", "-n", 2)
    strip = page.locator("#strip").bounding_box()
    ticks = [tick.bounding_box() for tick in page.locator("#strip .tick").all()]
    shares = [(tick["x"] - strip["x"]) / strip["width"] for tick in ticks]
    assert shares == pytest.approx([0.25, 0.75], abs=0.01)
    assert page.locator("#strip .boundary").count() == 9
    page.locator("#strip .tick").last.click()
    expect(page.locator(".sentence", has_text="s150")).to_be_in_viewport()


@pytest.mark.parametrize(("unit", "limit"), [("sentences", 2), ("words", 45), ("chars", 300)])
def test_the_slider_gives_the_real_summary_of_each_length(explain, unit, limit):
    page = explain(ENGLISH_FILE, f"--{unit}", limit, "--selector", "mmr", "--query", "ship")
    options, limits = {"selector": "mmr", "query": "ship"}, []
    for _ in range(3):
        limits.append(int(page.locator("#limit").text_content().split()[0]))
        expected = summary(ENGLISH_FILE, **{unit: limits[-1]}, **options)
        assert texts(page, "#picks p") == texts(page, ".chosen") == expected
        page.locator("#length").press("ArrowRight")
    assert limit == limits[0] < limits[1] < limits[2]


def test_no_budget_is_a_stop_of_its_own(explain):
    page = explain(ENGLISH_FILE, "--query", "hospital")
    expect(page.locator("#limit")).to_have_text("automatic")
    assert texts(page, "#picks p") == summary(ENGLISH_FILE, query="hospital")
    page.locator("#length").press("ArrowRight")
    expect(page.locator("#limit")).to_have_text("2 sentences")


def test_rankers_stand_side_by_side_and_any_can_be_shown(explain):
    page = explain(ENGLISH_FILE, "-n", 2, "--compare", "lead", "--compare", "kl")
    page.get_by_text("Compare rankers").click()
    columns = page.locator("#summaries > div").all()
    for column, ranker in zip(columns, ["auto", "lead", "kl"], strict=True):
        assert texts(column, "a") == summary(ENGLISH_FILE, sentences=2, ranker=ranker)
    page.select_option("#ranker", "lead")
    assert texts(page, "#picks p") == texts(page, ".sentence")[:2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--query", "volcano"], "empty: nothing in the text matches the query"),
        (["--words", 1], "empty: no sentence fits in 1 words"),
        (["--query", "summarize the text"], "names no subject"),
    ],
)
def test_it_says_why_a_request_came_to_nothing(explain, options, words):
    expect(explain(ENGLISH_FILE, *options).locator("#summary")).to_contain_text(words)


def test_a_sentence_names_its_file_and_its_speaker(explain, tmp_path):
    (tmp_path / "call.txt").write_text(MEETING)
    page = explain(tmp_path / "call.txt", ENGLISH_FILE, "--query", "payment tests", "-n", 1)
    assert texts(page, "#picks a") == ["call.txt · Bob · sentence 3"]
