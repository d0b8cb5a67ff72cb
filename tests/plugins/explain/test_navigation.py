"""Getting about: jumps, keywords, the keyboard, a phone, and the address."""

import re

import pytest
from playwright.sync_api import expect

from samples import ENGLISH_FILE

from .pages import LOG, sentence, texts

HARBOUR = "--query", "harbour", "--compare", "lead"


def scroll_to(page, number):
    """Puts a sentence just under the header, as a reader might, without choosing it."""
    sentence(page, number).evaluate("node => scrollBy(0, node.getBoundingClientRect().top - 60)")


def click_where_it_is(page, selector):
    """Playwright's own click may scroll first."""
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("by_browser", [False, True])
def test_there_is_a_way_back_after_a_jump(explain, by_browser):
    page = explain(LOG, "--query", "s150", "-n", 1)
    page.locator("#picks a").click()
    expect(sentence(page, 151)).to_be_in_viewport()
    expect(page.locator("#why-title")).to_have_text("Sentence 151")
    if by_browser:
        page.go_back()
    else:
        page.get_by_role("button", name="Back to the summary").click()
    expect(page.locator("#picks a")).to_be_in_viewport()
    expect(page.locator("#picks a")).to_be_focused()
    expect(page.locator("#back")).to_be_hidden()


def test_a_reader_who_scrolled_down_is_offered_the_way_up(explain):
    page = explain(LOG)
    scroll_to(page, 100)
    page.get_by_role("button", name="To the summary").click()
    expect(page.locator("#copy")).to_be_in_viewport()


def test_occurrences_start_from_where_the_reader_is(explain):
    page = explain(LOG, *HARBOUR)
    page.locator("#query-words button").click()

    def step(button, ship):
        click_where_it_is(page, f"#{button}-occurrence")
        expect(page.locator(".sentence:has(.current)")).to_contain_text(f"Ship s{ship} ")
        expect(page.locator("mark.current")).to_be_in_viewport()
        expect(page.locator("#occurrence")).to_have_text(f"{ship // 10 + 1} of 20")

    step("previous", 190)
    step("next", 0)
    scroll_to(page, 95)
    step("next", 100)
    step("next", 110)
    step("previous", 100)
    scroll_to(page, 45)
    step("previous", 40)


@pytest.mark.parametrize("phone", [False, True])
def test_the_controls_do_not_scroll_the_text(explain, phone):
    page = explain(LOG, *HARBOUR, phone=phone)
    scroll_to(page, 100)
    top = sentence(page, 100).bounding_box()["y"]
    click_where_it_is(page, "#ranker")
    page.keyboard.press("Escape")
    page.locator("#length").focus()
    page.keyboard.press("End")
    expect(page.locator("#limit")).to_have_text("100 sentences")
    assert sentence(page, 100).bounding_box()["y"] == pytest.approx(top, abs=2)


def test_the_first_tab_stop_skips_to_the_text(explain):
    page = explain(ENGLISH_FILE, "--ranker", "lead", "-n", 3)
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the text")).to_be_in_viewport()
    keys = ("Enter", 1), ("ArrowRight", 2), ("End", 17), ("p", 3), ("Home", 1), ("n", 2)
    for key, number in keys:
        page.keyboard.press(key)
        expect(page.locator("#why-title")).to_have_text(f"Sentence {number}")
        expect(sentence(page, number)).to_be_focused()
        expect(sentence(page, number)).to_be_in_viewport()


def test_on_a_phone_a_tap_shows_the_reasons_and_leaves_the_sentence_in_sight(explain):
    page = explain(LOG, phone=True)
    expect(page.locator("#why")).to_be_hidden()
    sentence(page, 100).evaluate("node => node.scrollIntoView({block: 'end'})")
    page.evaluate("scrollBy(0, -250)")
    box = sentence(page, 100).bounding_box()
    page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    expect(page.locator("#reasons")).to_be_in_viewport()
    box = sentence(page, 100).bounding_box()
    assert box["y"] + box["height"] < page.locator("#why").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Close the reasons").tap()
    expect(page.locator("#why")).to_be_hidden()


def test_the_address_keeps_the_view(explain, new_tab):
    page = explain(LOG, *HARBOUR, "-n", 2)
    page.select_option("#ranker", "lead")
    page.locator("#length").press("ArrowRight")
    page.get_by_text("Compare rankers").click()
    page.locator("#query-words button").click()
    sentence(page, 103).click()
    scroll_to(page, 100)
    expect(page).to_have_url(re.compile("sentence=103.*at=100"))
    picks, other = texts(page, "#picks p"), new_tab()
    other.goto(page.url)
    page.reload()
    for tab in page, other:
        expect(tab.locator("#ranker")).to_have_value("lead")
        expect(tab.locator("#limit")).to_have_text("3 sentences")
        expect(tab.locator("#why-title")).to_have_text("Sentence 103")
        expect(tab.locator("#summaries")).to_be_visible()
        assert (texts(tab, "#picks p"), tab.locator(".lit").count()) == (picks, 20)
        assert sentence(tab, 100).bounding_box()["y"] == pytest.approx(60, abs=5)


def test_a_wrong_address_gives_the_first_view(explain):
    page = explain(ENGLISH_FILE, "-n", 2)
    page.locator("#length").press("End")
    page.goto(page.url.split("#")[0] + "#ranker=%&length=0.5&sentence=900&keyword=<b>&at=-3")
    expect(page.locator("#limit")).to_have_text("2 sentences")
    expect(page.locator("#why-title")).to_have_text("Why?")


def test_a_book_can_be_read_to_its_end(explain):
    lines = (
        f"Ship s{n} left pier p{n % 97} with {n} crates.{'' if n % 5 else chr(10) * 2}"
        for n in range(10_000)
    )
    page = explain(" ".join(lines) + " A kraken rose.", "--query", "kraken", "--compare", "lead")
    assert page.locator(".sentence").count() == 10_001
    page.locator("#picks a").click()
    expect(page.locator(".sentence").last).to_be_in_viewport()
    expect(page).to_have_url(re.compile(r"at=\d{4}"))
    page.reload()
    expect(page.locator(".sentence").last).to_be_in_viewport()
    page.locator("#back").click()
    expect(page.locator("#copy")).to_be_in_viewport()
