"""Hovers, highlights and the outline."""

import html

import pyromark
import pytest

import nutgraf
from samples import CHINESE, ENGLISH

SHIP = ENGLISH.index("## A battery"), ENGLISH.index("## Fares")


def test_a_heading_shows_its_sections_summary_keywords_and_reading_time(minimal):
    contents = minimal.ask("hover", minimal.open(ENGLISH), "A battery ship")["contents"]
    assert contents["kind"] == "plaintext"
    title, summary, keywords = contents["value"].split("\n\n")
    words = len(ENGLISH[slice(*SHIP)].split()) - len("## A battery ship".split())
    assert title == f"A battery ship · {words} words · 1 min read"
    options = {"format": "markdown", "span": SHIP}
    assert summary.splitlines() == [
        f"- {s}" for s in nutgraf.summarize(ENGLISH, **options).sentences
    ]
    assert keywords == "Keywords: " + ", ".join(map(str, nutgraf.keywords(ENGLISH, **options)))


def test_reading_time_counts_chinese_characters(minimal):
    uri = minimal.open("# 渡轮\n\n" + "夜间渡轮今天恢复运行。" * 100)
    assert "1,000 characters · 3 min read" in minimal.ask("hover", uri, 2)["contents"]["value"]


def test_a_keyword_shows_its_rank_count_and_best_sentences(client):
    client.configure(extractor="fixed:words=ferry,night ferry,pier", ranker="last")
    uri = client.open(ENGLISH)
    hover = client.ask("hover", uri, "ferry between")
    assert client.text_at(uri, hover["range"]) == "night ferry"
    title, sentences = hover["contents"]["value"].split("\n\n")
    assert title == "**night ferry** · keyword #2 of 3 · 4 occurrences"
    assert [line[:14] for line in sentences.splitlines()] == [
        "- The night fe",
        "- Islanders ha",
        "- The council ",
    ]


def test_the_default_keywords_have_hovers_in_chinese(client):
    uri, keyword = client.open(CHINESE, "a.txt"), nutgraf.keywords(CHINESE)[0]
    assert keyword.text in client.ask("hover", uri, keyword.spans[-1].start)["contents"]["value"]


@pytest.mark.parametrize("place", ["midnight", " between", "\n\nIslanders", len(ENGLISH)])
def test_elsewhere_there_is_nothing(client, place):
    client.configure(extractor="fixed:words=ferry")
    uri = client.open(ENGLISH)
    assert client.ask("hover", uri, place) is None
    assert client.ask("documentHighlight", uri, place) is None


def test_hovers_can_be_turned_off(client):
    uri = client.open(ENGLISH)
    assert client.ask("hover", uri, 3)
    client.configure(hovers=False)
    assert client.ask("hover", uri, 3) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "A ferry ![x](http://a.example/x.png) <img src=x> and [run](command:quit) &amp; more.",
        "1999) The ferry has *stars*, `ticks`, _bars_, ~~waves~~, $x$ and a \\ too.",
    ],
)
def test_the_users_text_stays_text(client, sentence):
    client.configure(extractor="fixed:words=ferry")
    uri = client.open(sentence, "a.txt")
    value = client.ask("hover", uri, "ferry")["contents"]["value"]
    options = pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH
    [typed] = nutgraf.sentences(sentence)
    assert f"<li>{html.escape(typed.text, False)}</li>" in pyromark.html(value, options=options)


def test_highlights_are_all_of_a_keywords_occurrences(any_client):
    any_client.configure(extractor="fixed:words=islanders")
    uri = any_client.open(ENGLISH)
    found = any_client.ask("documentHighlight", uri, "Islanders")
    assert [any_client.text_at(uri, each["range"]) for each in found] == ["Islanders", "islanders"]


def test_the_outline_nests_and_carries_key_sentences(client):
    uri = client.open(ENGLISH)
    [title] = client.outline(uri)
    ship, fares = title["children"]
    assert (ship["name"], fares["name"]) == ("A battery ship", "Fares and doubts")
    assert (
        ship["detail"] == nutgraf.summarize(ENGLISH, format="markdown", span=SHIP, sentences=1).text
    )
    assert client.text_at(uri, ship["range"]) == ENGLISH[slice(*SHIP)]
    assert client.text_at(uri, ship["selectionRange"]) == "A battery ship"


def test_a_flat_outline_has_the_sentence_in_the_name(minimal):
    uri = minimal.open("# *One*\n\n## Two\n\nThe ferry sails tonight.\n\n# Three\n")
    assert [symbol["name"] for symbol in minimal.outline(uri)] == [
        "One — The ferry sails tonight.",
        "Two — The ferry sails tonight.",
        "Three",
    ]
