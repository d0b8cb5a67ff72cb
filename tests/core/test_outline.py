"""Sections, and a summary for each."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from samples import ENGLISH

TEXT = """\
Draft, not for sharing.

# Harbour plan

The plan renews the **old** harbour by 2031.

## Ferry

The ferry will sail at night. The night ferry has forty cabins for the crossing.

### Fares

A single fare costs nine pounds.

## Empty

## Pier

The north pier gets a new crane.
"""
PIECES = [
    *TEXT.strip().split("\n\n"),
    *[
        "#",
        "# *",
        "## 渡轮",
        "渡轮 今年 恢复。票价  不变。",
        "- one &amp; `two.  three`",
        "> Fares $x.y$ rose.",
    ],
    *["```\ncode\n```", "\u200b", "See [the\npier](pier.md) now."],
]


def outline(source=TEXT, **options):
    return nutgraf.outline(source, format="markdown", **options)


def test_a_corpus_knows_each_sentence_s_section():
    corpus = nutgraf.Pipeline(format="markdown").tokenize(
        [TEXT, "No heading yet.\n\n# Next\n\nGo."]
    )
    assert [(s.title, s.document, s.parent) for s in corpus.sections] == [
        ("Harbour plan", 0, None),
        ("Ferry", 0, 0),
        ("Fares", 0, 1),
        ("Empty", 0, 0),
        ("Pier", 0, 0),
        ("Next", 1, None),
    ]
    assert corpus.section_numbers.tolist() == [-1, 0, 1, 1, 2, 4, -1, 5]
    assert corpus.subset([2, 6]).section_numbers.tolist() == [1, -1]


def test_a_section_runs_from_its_heading_to_the_next_that_is_no_deeper():
    ferry = outline()[1]
    assert (ferry.title, ferry.level) == ("Ferry", 2)
    assert (ferry.start, ferry.end) == (TEXT.index("## Ferry"), TEXT.index("## Empty"))


def test_each_section_gets_one_sentence_of_its_own_unless_more_are_asked_for():
    assert [len(section.summary) for section in outline()] == [1, 1, 1, 0, 1]
    assert [len(section.summary) for section in outline(sentences=3)] == [3, 3, 1, 0, 1]
    assert outline(ranker="lead")[0].summary.text == "The plan renews the old harbour by 2031."


def test_sentences_are_placed_and_numbered_as_in_the_whole():
    sources = ["Before.", TEXT, TEXT.replace("\n", "\r\n")]
    every = nutgraf.sentences(sources, format="markdown")
    picks = [(part, pick) for part in outline(sources, sentences=2) for pick in part.summary]
    assert len(picks) == 12
    for section, pick in picks:
        assert every[pick.index].to_dict() == {**pick.to_dict(), "score": 0}
        assert pick.document == section.document
        assert section.start <= pick.start < pick.end <= section.end


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["\n", "\n\n", "\r\n\r\n"]))
def test_a_section_is_summarized_as_its_span_would_be(pieces, separator):
    source = separator.join(pieces)
    options = {"sentences": 2, "ranker": "lexrank", "format": "markdown"}
    for section in nutgraf.outline(source, **options):
        expected = nutgraf.summarize(source, span=section.span, **options)
        assert [(s.text, s.start, s.end, s.index) for s in section.summary] == [
            (s.text, s.start, s.end, s.index) for s in expected
        ]


def test_a_text_without_headings_has_no_sections():
    assert outline("The ferry is back.") == outline("") == []
    assert outline(ENGLISH) != []


def test_the_shell_prints_each_heading_with_its_sentences(run):
    arguments = "summarize", "--by-section", "--format", "markdown", "--ranker", "lead"
    assert run(*arguments, stdin=TEXT).stdout.endswith(
        "### Fares\nA single fare costs nine pounds.\n\n## Empty\n\n"
        "## Pier\nThe north pier gets a new crane.\n"
    )
    objects = map(json.loads, run(*arguments, "--json", stdin=TEXT).stdout.splitlines())
    assert list(objects) == [{**s.to_dict(), "files": ["-"]} for s in outline(ranker="lead")]
    assert "no headings" in run(*arguments, stdin="The ferry is back.").stderr


def test_the_project_s_length_is_for_whole_summaries_as_in_the_editor(run, tmp_path):
    arguments = "summarize", "--by-section", "--format", "markdown"
    usual = run(*arguments, stdin=TEXT).stdout
    (tmp_path / "nutgraf.toml").write_text("sentences = 3")
    assert run(*arguments, stdin=TEXT).stdout == usual != run(*arguments, "-n3", stdin=TEXT).stdout


@pytest.mark.parametrize(
    ("options", "note"),
    [
        (["--query", "zebra"], "query"),
        (["--chars", "3"], "fit"),
        (["b.md", "--together"], "left out 1 of the 2 documents"),
    ],
)
def test_the_shell_says_why_an_outline_lacks_something(run, tmp_path, options, note):
    (tmp_path / "a.md").write_text(TEXT, "utf-8")
    (tmp_path / "b.md").write_text("The ferry is back.")
    assert note in run("summarize", "--by-section", "a.md", *options).stderr
