"""The page of `nutgraf explain`, and a summary's HTML, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import nutgraf
from availability import unavailable
from nutgraf.cli.main import main
from samples import CHINESE, CHINESE_FILE, ENGLISH, ENGLISH_FILE

MARKUP = (
    'Write </script><script>document.title = "ran"</script> in the header. '
    'Then <img src=x onerror="document.title = 1"> and &amp; and $script follow. '
    "A comment opens with <!-- and the script is ${style}."
)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not path:
        unavailable("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser, tmp_path):
    """A page that must log no error, and ask for nothing but page.html."""
    page, noise = browser.new_page(viewport={"width": 1280, "height": 800}), []
    own = (tmp_path / "page.html").as_uri()
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", lambda error: noise.append(error.message))
    page.on("request", lambda request: request.url == own or noise.append(request.url))
    yield page
    page.close()
    assert noise == []


@pytest.fixture
def explain(tab, tmp_path):
    def explain(source, *options, name="text.txt"):
        if isinstance(source, str):
            (tmp_path / name).write_text(source, "utf-8")
            source = tmp_path / name
        output = tmp_path / "page.html"
        assert main(["explain", str(source), "-o", str(output), *map(str, options)]) == 0
        tab.goto(output.as_uri())
        return tab

    return explain


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def summary(source, **options):
    return [sentence.text for sentence in nutgraf.summarize(source, **options).sentences]


def colour(locator, style):
    value = locator.evaluate(f"element => getComputedStyle(element).{style}")
    return [*map(float, re.findall(r"[\d.]+", value)), 1.0][:4]


@pytest.mark.parametrize("path", [ENGLISH_FILE, CHINESE_FILE])
def test_it_shows_every_sentence_shaded_by_its_score(explain, path):
    page = explain(path, "--ranker", "lexrank")
    analysis = nutgraf.Pipeline(ranker="lexrank").analyze(path)
    assert texts(page, "span.sentence") == list(analysis.corpus.texts)
    assert page.locator("article").get_attribute("lang") == analysis.corpus.language
    shades = [colour(each, "backgroundColor")[3] for each in page.locator("span.sentence").all()]
    rising = [shades[index] for index in analysis.scores.argsort()]
    assert rising == sorted(rising) and rising[0] < 0.1 < 0.5 < rising[-1]


@pytest.mark.parametrize(("unit", "limit"), [("sentences", 2), ("words", 45), ("chars", 300)])
def test_the_slider_gives_the_real_summary_of_each_length(explain, unit, limit):
    page = explain(ENGLISH_FILE, f"--{unit}", limit, "--selector", "mmr", "--query", "ship")
    options, limits = {"selector": "mmr", "query": "ship"}, []
    for _ in range(3):
        limits.append(int(page.locator("#limit").text_content().split()[0]))
        assert texts(page, ".chosen") == summary(ENGLISH_FILE, **{unit: limits[-1]}, **options)
        page.locator("#length").press("ArrowRight")
    assert limit == limits[0] < limits[1] < limits[2]


def test_rankers_stand_side_by_side_and_any_can_shade_the_text(explain):
    page = explain(ENGLISH_FILE, "-n", 2, "--compare", "lead", "--compare", "kl")
    columns = page.locator("#summaries section").all()
    for column, ranker in zip(columns, ["auto", "lead", "kl"], strict=True):
        assert texts(column, "button") == summary(ENGLISH_FILE, sentences=2, ranker=ranker)
    page.select_option("#ranker", "lead")
    assert texts(page, ".chosen") == texts(page, "span.sentence")[:2]


def test_it_shows_what_each_feature_added(explain):
    page = explain(ENGLISH_FILE, "--ranker", "features")
    page.locator("span.sentence").nth(4).click()
    parts = nutgraf.Pipeline(ranker="features").analyze(ENGLISH_FILE).contributions()
    figures = map(float, texts(page, "#features td:last-child"))
    assert dict(zip(texts(page, "#features th"), figures, strict=True)) == pytest.approx(
        {name.replace("_", " "): values[4] for name, values in parts.items()}, abs=0.006
    )


@pytest.mark.parametrize(
    "source", [ENGLISH, CHINESE, "# 🎉 Night ferry\n\nThe 𠮷 night\n*ferry* left. A ferry came."]
)
def test_each_keyword_lights_up_its_occurrences(explain, source):
    page = explain(source, "--extractor", "tfidf", "--count", 4, name="text.md")
    keywords = nutgraf.keywords(source, count=4, extractor="tfidf", format="markdown")
    for button, keyword in zip(page.locator("#keywords button").all(), keywords, strict=True):
        button.press("Enter")
        typed = "".join(source[start:end] for _, start, end in keyword.spans)
        assert re.sub(r"\W", "", "".join(texts(page, ".lit"))) == re.sub(r"\W", "", typed)
        button.press("Space")
        assert texts(page, ".lit") == []


def test_the_keyboard_reaches_everything(explain):
    page = explain(ENGLISH_FILE, "--ranker", "lead", "-n", 3, "--compare", "lead", "--count", 1)
    stops = []
    while "SPAN" not in stops and len(stops) < 20:
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.tagName"))
    assert list(dict.fromkeys(stops)) == ["SELECT", "INPUT", "BUTTON", "SUMMARY", "SPAN"]
    for key, number in ("ArrowRight", 2), ("End", 17), ("p", 3), ("Home", 1), ("n", 2):
        page.keyboard.press(key)
        expect(page.locator("#why-title")).to_have_text(f"Sentence {number} of 17")
        expect(page.locator("span.sentence").nth(number - 1)).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_darkest_shade_is_readable_in_both_schemes(explain, scheme):
    def luminance(rgb):
        parts = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in rgb[:3])
        return sum(a * b for a, b in zip(parts, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    page = explain(ENGLISH_FILE, "--ranker", "lead")
    page.emulate_media(color_scheme=scheme)
    best = page.locator("span.sentence").first
    paper, ink = colour(page.locator("body"), "backgroundColor"), colour(best, "color")
    *heat, alpha = colour(best, "backgroundColor")
    ground = [alpha * a + (1 - alpha) * b for a, b in zip(heat, paper, strict=False)]
    assert (luminance(paper) < luminance(ink)) == (scheme == "dark")
    darker, lighter = sorted([luminance(ground), luminance(ink)])
    assert lighter / darker >= 4.5  # WCAG's level AA


def test_the_users_text_stays_text(explain):
    name = "<b>$title&amp;.txt"
    page = explain(MARKUP, "-n", 3, "--compare", "importance:interests=</script>", name=name)
    assert " ".join(texts(page, "span.sentence")) == MARKUP
    assert page.title() == f"{name} · nutgraf"
    assert (page.locator("img, b").count(), page.locator("script").count()) == (0, 2)
    assert texts(page, "option")[1] == "importance:interests=</script>"


def test_a_book_can_be_read_to_its_end(explain):
    lines = (
        f"Ship s{n} left pier p{n % 97} with {n} crates.{'' if n % 5 else chr(10) * 2}"
        for n in range(10_000)
    )
    page = explain(" ".join(lines) + " A kraken rose.", "--query", "kraken", "--compare", "lead")
    assert page.locator("span.sentence").count() == 10_001
    page.locator("#summaries button", has_text="kraken").first.click()
    expect(page.locator("span.sentence").last).to_be_in_viewport()
    expect(page.locator("#length")).to_be_in_viewport()


def test_a_summary_renders_itself_as_text(tab):
    shown = nutgraf.summarize(MARKUP, sentences=3)
    tab.set_content(shown._repr_html_())
    assert texts(tab, "blockquote p") == [sentence.text for sentence in shown.sentences]
    assert tab.locator("img, script").count() == 0


@pytest.mark.parametrize(
    ("content", "output", "status", "words"),
    [
        ("<p>Ships sail.</p>", "in.html", 2, "overwrite its own source"),
        ("<p>Ships sail.</p>", "gone/page.html", 1, "No such file"),
        ("<pre>x = 1</pre>", "page.html", 1, "no prose"),
    ],
)
def test_a_mistake_gets_one_line_and_loses_nothing(run, tmp_path, content, output, status, words):
    (tmp_path / "in.html").write_text(content)
    done = run("explain", "in.html", "-o", output)
    assert done.returncode == status and words in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]
