"""The document as the page shows it, and the command that writes the page."""

import re

import pytest

import nutgraf
from samples import CHINESE, CHINESE_FILE, ENGLISH, ENGLISH_FILE

from .pages import MANUAL, MEETING, texts

MARKUP = (
    'Write </script><script>document.title = "ran"</script> in the header. '
    'Then <img src=x onerror="document.title = 1"> and &amp; and $script follow. '
    "A comment opens with <!-- and the script is ${style}."
)


def colour(locator, style):
    value = locator.evaluate(f"element => getComputedStyle(element).{style}")
    return [*map(float, re.findall(r"[\d.]+", value)), 1.0][:4]


@pytest.mark.parametrize("path", [ENGLISH_FILE, CHINESE_FILE])
def test_it_shows_every_sentence_shaded_by_its_score(explain, path):
    page = explain(path, "--ranker", "lexrank")
    analysis = nutgraf.Pipeline(ranker="lexrank").analyze(path)
    assert texts(page, ".sentence") == list(analysis.corpus.texts)
    assert page.locator("article").get_attribute("lang") == analysis.corpus.language
    shades = [colour(each, "backgroundColor")[3] for each in page.locator(".sentence").all()]
    rising = [shades[index] for index in analysis.scores.argsort()]
    assert rising == sorted(rising) and rising[0] < 0.1 < 0.3 < rising[-1]


@pytest.mark.parametrize(
    "source", [ENGLISH, CHINESE, "# 🎉 Night ferry\n\nThe 𠮷 night\n*ferry* left. A ferry came."]
)
def test_each_keyword_lights_up_its_occurrences(explain, source):
    page = explain(source, "--extractor", "tfidf", "--count", 4)
    keywords = nutgraf.keywords(source, count=4, extractor="tfidf", format="markdown")
    for button, keyword in zip(page.locator("#keywords button").all(), keywords, strict=True):
        button.press("Enter")
        typed = "".join(source[start:end] for _, start, end in keyword.spans)
        assert re.sub(r"\W", "", "".join(texts(page, ".lit"))) == re.sub(r"\W", "", typed)
        button.press("Space")
        assert texts(page, ".lit") == []


@pytest.mark.parametrize(
    ("source", "query", "marked"),
    [
        ("A whale rose. Its whale-bone broke. Two whales dived.", "whale", "whale whale whales"),
        ("Fish &amp; chips are sold. Buy **ch**ips here.", "chips", "chips chips"),
        ("词的共现很重要。我们统计共现计数和全局共现概率。", "共现", "共现 共现 共现"),
    ],
)
def test_a_mark_covers_the_word_and_no_more(explain, source, query, marked):
    page = explain(source, "--query", query, "--count", 1)
    page.locator("#query-words button").first.click()
    assert "".join(texts(page, ".lit")) == marked.replace(" ", "")
    assert page.locator("#occurrence").inner_text() == f"{len(marked.split())} places"


def test_in_a_row_or_in_code_only_the_word_is_marked(explain):
    page = explain(MANUAL, "--include", "tables,code", "--query", "port", "--count", 1)
    page.locator("#query-words button").click()
    assert texts(page, ".lit") == ["port", "Ports", "port", "port", "port"]


def test_the_keywords_keep_to_the_projects_settings(explain, tmp_path, monkeypatch):
    (tmp_path / "nutgraf.toml").write_text('vocabulary = ["cabins"]\n')
    monkeypatch.chdir(tmp_path)
    assert texts(explain(ENGLISH_FILE), "#keywords span") in (["cabins"], ["Cabins"])


def test_code_and_tables_leave_a_placeholder_unless_they_are_read(explain):
    page = explain(MANUAL)
    assert [text[:22] for text in texts(page, "article :is(p, h3, h4)")] == [
        "Setting up",
        "The server reads its s",
        "Code, not read",
        "Ports",
        "A table of 2 rows, not",
        "Each port can be chang",
    ]
    page = explain(MANUAL, "--include", "code")
    assert texts(page, ".placeholder") == ["A table of 2 rows, not read"]
    assert "serve --port 80" in texts(page, ".sentence")


def test_a_transcript_shows_its_speakers(explain):
    page = explain(MEETING, name="call.txt")
    assert texts(page, ".speaker") == ["Alice", "Bob", "Alice", "Carol", "Bob", "Alice"]


def test_each_file_starts_under_a_name_that_tells_it_apart(explain, tmp_path):
    for folder in "north", "south":
        (tmp_path / "trips" / folder).mkdir(parents=True)
        (tmp_path / "trips" / folder / "log.md").write_text(f"The ship sailed {folder} today.")
    page = explain(tmp_path / "trips")
    assert texts(page, "article :is(.file, .sentence)") == [
        "north/log.md",
        "The ship sailed north today.",
        "south/log.md",
        "The ship sailed south today.",
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_darkest_shade_is_readable_in_both_schemes(explain, scheme):
    def luminance(rgb):
        parts = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in rgb[:3])
        return sum(a * b for a, b in zip(parts, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    page = explain(ENGLISH_FILE, "--ranker", "lead")
    page.emulate_media(color_scheme=scheme)
    best = page.locator(".sentence").first
    paper, ink = colour(page.locator("body"), "backgroundColor"), colour(best, "color")
    *heat, alpha = colour(best, "backgroundColor")
    ground = [alpha * a + (1 - alpha) * b for a, b in zip(heat, paper, strict=False)]
    assert (luminance(paper) < luminance(ink)) == (scheme == "dark")
    darker, lighter = sorted([luminance(ground), luminance(ink)])
    assert lighter / darker >= 4.5  # WCAG's level AA


def test_the_users_text_stays_text(explain):
    name = "<b>$title&amp;.txt"
    options = "-n", 3, "--compare", "importance:interests=</script>", "--query", MARKUP
    page = explain(MARKUP, *options, name=name)
    assert " ".join(texts(page, "#picks p")) == page.locator("#request q").inner_text() == MARKUP
    assert " ".join(texts(page, ".sentence")) == MARKUP
    assert page.title() == f"{name} · nutgraf"
    assert (page.locator("img, b").count(), page.locator("script").count()) == (0, 2)
    assert texts(page, "option")[1] == "importance:interests=</script>"


def test_a_summary_renders_itself_as_text(new_tab):
    tab = new_tab()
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
