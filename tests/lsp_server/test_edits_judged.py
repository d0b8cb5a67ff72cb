"""Deletions in random documents, as parsers other than ours see them."""

from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import nutgraf
from edit_judge import MARKDOWN, damage

CHOSEN = {"ranker": "starred", "selector": "positive", "sentences": 99}
REPLACE = "Replace selection with summary"
SHARED_CLIENT = [HealthCheck.function_scoped_fixture]

# Each @ is a sentence or a few.
BLOCKS = {
    "markdown": [
        *("@", "@\n@", "- @\n- @", "* @\n\n  @\n* @", "- @\n    - @\n- @", "1. @\n2. @", "3) @"),
        *("> @", "> @\n>\n> @", "> - @\n> - @", "> @\n@", "- > @", "- 1. @", "  @", "    @", "\t@"),
        *("## @", "@\n---", "---", "***", "```\n@\n\n@\n```", "- @\n  ~~~\n  @\n  ~~~"),
        *("| a |\n|---|\n| @ |", "a | b\n--|--\n@ | @", "<div>\n@\n</div>", "<!--\n\n@\n\n-->"),
        *("$$\n@\n$$", "\\begin{align}\n@\n\\end{align}", ":::note\n@\n:::", "!!! note\n    @"),
        *("[a]: /a", "[^n]: @\n\n    @", "![Map](a.png)", "@\n: @", "@ It has these:"),
    ],
    "rst": [
        *(
            "@",
            "@\n@",
            "- @\n- @",
            "* @\n\n  @\n\n* @",
            "- @\n\n  - @\n\n- @",
            "1. @\n2. @",
            "#. @",
        ),
        *("   @", "Head\n====", "Part\n----", "@\n\n------\n\n@", "@ Run::\n\n   @", "::\n\n  @"),
        *(".. note:: @", ".. note::\n\n   @", ".. code::\n\n   @", ".. @", "..", ".. _a: /a"),
        *("Term\n   @", ":Field: @", "| @\n| @", ">>> @", "=== ===\na   @\n\nb   @\n=== ==="),
        *("@ See `it`__.\n\n__ /b", "@ See it [#]_.\n\n.. [#] @", "@ It has these:"),
    ],
}
PHRASES = {
    "markdown": [
        "it",
        "*it*",
        "**it**",
        "`a. B`",
        "[it](/a)",
        "[it][a]",
        "it[^n]",
        "![a](b)",
        "$x$",
    ],
    "rst": ["it", "*it*", "**it**", "``a. B``", "`it </a>`__", "a_", ":sub:`it`"],
}


@st.composite
def documents(draw, format):
    phrases, years = st.sampled_from(PHRASES[format]), count(1900)

    def sentences():
        verbs = draw(st.lists(st.sampled_from(["Drop", "Drop", "Keep"]), min_size=1, max_size=3))
        return " ".join(f"{verb} {draw(phrases)} in {next(years)}." for verb in verbs)

    text = draw(st.sampled_from(["", "", "---\nodd key: @\n---\n"])) if format == "markdown" else ""
    for block in draw(st.lists(st.sampled_from(BLOCKS[format]), min_size=1, max_size=6)):
        text += block + draw(st.sampled_from(["\n\n", "\n\n", "\n\n", "\n"]))
    first, *rest = text.split("@")
    text = first + "".join(sentences() + piece for piece in rest)
    return f"{text}\nKeep the end.\n".replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@pytest.mark.parametrize(("format", "name"), [("markdown", "a.md"), ("rst", "a.rst")])
@settings(max_examples=150, suppress_health_check=SHARED_CLIENT)
@given(data=st.data())
def test_only_the_text_of_paragraphs_and_items_goes(client, format, name, data):
    before = data.draw(documents(format))
    client.configure(**CHOSEN)
    after = client.act(client.open(before, name), REPLACE)
    assert damage(before, after, format) == []
    assert after.count("Keep") == before.count("Keep")


@pytest.mark.parametrize(
    ("format", "before", "after"),
    [
        ("markdown", "---\na: One. Two.\n---\n", "---\na: One.\n---\n"),
        ("markdown", "- One.\n\nTwo.\n\n    code\n", "- One.\n\n    code\n"),
        ("markdown", "*One. Two.*", "Two.*"),
        ("markdown", "One. See ![a](b).", "One."),
        ("markdown", "It has:\n\n- One.\n", "- One.\n"),
        ("markdown", "1. One.\n2. Two.\n", "2. Two.\n"),
        ("rst", "One. See `it`__.\n\n__ /a\n", "One.\n\n__ /a\n"),
        ("rst", "=== ====\na   One.\n=== ====\n", "=== ====\na\n=== ====\n"),
    ],
)
def test_the_judge_sees_damage(format, before, after):
    assert damage(before, after, format)


@st.composite
def marked_up(draw):
    """Markdown whose emphasis and links open and close at any word, and the sentences to keep."""
    blocks, kept = [], []
    for number in range(draw(st.integers(1, 4))):
        words = []
        for place, keep in enumerate(draw(st.lists(st.booleans(), min_size=1, max_size=4))):
            sentence = f"{'Keep' if keep else 'Drop'} n{number}x{place} now."
            words += sentence.split()
            kept += [sentence] * keep
        cuts = sorted(draw(st.sets(st.integers(0, len(words) - 1), max_size=4)))
        for first, last in zip(cuts[::2], cuts[1::2], strict=False):
            pairs = [("*", "*"), ("**", "**"), ("[", "](/a)"), ("<b>", "</b>")]
            opening, closing = draw(st.sampled_from(pairs))
            words[first], words[last] = opening + words[first], words[last] + closing
        bullet, wrap = draw(st.sampled_from([("", "\n"), ("- ", "\n  "), ("> ", "\n> ")]))
        spaces = [bullet, *(draw(st.sampled_from([" ", " ", wrap])) for _ in words[1:])]
        blocks.append("".join(space + word for space, word in zip(spaces, words, strict=True)))
    return "\n\n## Head\n\n".join([*blocks, "Keep the end.\n"]), [*kept, "Keep the end."]


@settings(max_examples=200, suppress_health_check=SHARED_CLIENT)
@given(marked_up())
def test_plain_prose_becomes_exactly_the_summary_in_balanced_markup(client, example):
    before, kept = example
    client.configure(**CHOSEN)
    after = client.act(client.open(before), REPLACE)
    assert [sentence.text for sentence in nutgraf.sentences(after, format="markdown")] == kept
    assert damage(before, after, "markdown") == []
    page = MARKDOWN.render(after)
    assert page.count("<b>") == page.count("</b>")
    assert not any(empty in page for empty in ("<b></b>", '"></a>'))
