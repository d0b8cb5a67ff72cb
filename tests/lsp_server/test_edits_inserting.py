"""Inserting a summary or keywords. The summary is the sentences that say "keep" or "留"."""

import re
import tomllib

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import nutgraf
from edit_judge import MARKDOWN

CHOSEN = {"ranker": "starred", "selector": "positive", "sentences": 99}
INSERT = "Insert summary above"
SEAL = re.compile(r"\s*(?:<!--|%|\.\.|//|#|\[) ?nutgraf \w{4}(?: -->|\])?")
RECORD = re.compile(r"# tags from nutgraf: .*\n")

# ruff: noqa: E501 - a case reads best on one line
# fmt: off
INSERTED = [
    ("md", "Keep one. Drop two.\n", "> **TL;DR:** Keep one.\n\nKeep one. Drop two.\n"),
    ("md", "# A\r\nKeep it.\r\n", "# A\r\n\r\n> **TL;DR:** Keep it.\r\n\r\nKeep it.\r\n"),
    ("md", "A\n=\n\n## B\n\nKeep it.", "A\n=\n\n> **TL;DR:** Keep it.\n\n## B\n\nKeep it."),
    ("md", "---\na: b\n---\nKeep it.", "---\na: b\n---\n\n> **TL;DR:** Keep it.\n\nKeep it."),
    ("md", "\ufeffKeep it.", "\ufeff> **TL;DR:** Keep it.\n\nKeep it."),
    ("md", "- Keep one\n- Keep two\n", "> **TL;DR:** Keep one; Keep two\n\n- Keep one\n- Keep two\n"),
    ("md", "Keep *a* \\*b `c_d` $e_f$ &lt;g>.",
           "> **TL;DR:** Keep a \\*b `c_d` $e_f$ &lt;g>.\n\nKeep *a* \\*b `c_d` $e_f$ &lt;g>."),
    ("html", "<h1>A</h1>\n <ul><li>Keep &lt;b&gt; <code>x&lt;y</code>.</li></ul>",
             "<h1>A</h1>\n <p><strong>TL;DR:</strong> Keep &lt;b&gt; <code>x&lt;y</code>.</p>\n <ul><li>Keep &lt;b&gt; <code>x&lt;y</code>.</li></ul>"),
    ("rst", "===\nOne\n===\n\nKeep a_b.\n", "===\nOne\n===\n\n**TL;DR:** Keep a_b.\n\nKeep a_b.\n"),
    ("rst", ".. note::\n\n   Keep it.\n", "**TL;DR:** Keep it.\n\n.. note::\n\n   Keep it.\n"),
    ("tex", "\\section{A}\nKeep 5\\% of $x_1$.\n", "\\section{A}\n\n\\textbf{TL;DR:} Keep 5\\% of $x_1$.\n\nKeep 5\\% of $x_1$.\n"),
    ("tex", "\\begin{itemize}\n\n\\item Keep it.\n\\end{itemize}", "\\textbf{TL;DR:} Keep it.\n\n\\begin{itemize}\n\n\\item Keep it.\n\\end{itemize}"),
    ("adoc", "= A\n:toc:\n\n[NOTE]\nKeep it.\n", "= A\n:toc:\n\n*TL;DR:* Keep it.\n\n[NOTE]\nKeep it.\n"),
    ("org", "* A\n:PROPERTIES:\n:ID: 1\n:END:\nKeep it.\n", "* A\n:PROPERTIES:\n:ID: 1\n:END:\n\n*TL;DR:* Keep it.\n\nKeep it.\n"),
    ("txt", "留下一句。留下二句。", "TL;DR: 留下一句。留下二句。\n\n留下一句。留下二句。"),
    ("md", "---\ntitle: B\n---\n\nKeep it.", "---\ntitle: B\n---\n\n> **TL;DR:** Keep it.\n\nKeep it."),
    ("md", "---\ntitle: B\n---\n# A\n\nKeep it.", "---\ntitle: B\n---\n# A\n\n> **TL;DR:** Keep it.\n\nKeep it."),
    ("md", "Keep R&D, `a`-b, c_d, 2 * 3 > 4 | ~5, $6 and $7 at https://e.f/g_h.",
           "> **TL;DR:** Keep R&D, `a`-b, c_d, 2 * 3 > 4 | ~5, $6 and $7 at https://e.f/g_h.\n\nKeep R&D, `a`-b, c_d, 2 * 3 > 4 | ~5, $6 and $7 at https://e.f/g_h."),
]
TAGGED = [
    ("", "---\ntags: [ferry, \"no\", \"C#\"]\n---\n\n"),
    ("---\ntitle: A\n---\n", "---\ntitle: A\ntags: [ferry, \"no\", \"C#\"]\n---\n"),
    ("---\ntags: [Ferry] # b\n---\n", "---\ntags: [Ferry, \"no\", \"C#\"] # b\n---\n"),
    ("---\r\ntags:\r\n  - 'no' # b\r\nc: d\r\n---\r\n",
     "---\r\ntags:\r\n  - 'no' # b\r\n  - ferry\r\n  - \"C#\"\r\nc: d\r\n---\r\n"),
    ("---\ntags: a, ferry\n---\n", "---\ntags: [a, ferry, \"no\", \"C#\"]\n---\n"),
    ("---\ntags:\nb: 😀\n---\n", "---\ntags: [ferry, \"no\", \"C#\"]\nb: 😀\n---\n"),
    ("---\ntags: []\n---\n", "---\ntags: [ferry, \"no\", \"C#\"]\n---\n"),
    ("+++\ntags = [\n 'a]',\n]\n+++\n", "+++\ntags = [\n 'a]', \"ferry\", \"no\", \"C#\",\n]\n+++\n"),
    ("+++\n[x]\ntags = []\n+++\n", "+++\ntags = [\"ferry\", \"no\", \"C#\"]\n[x]\ntags = []\n+++\n"),
]
REFRESHED = [
    ("---\ntags: [mine]\n{}---\n", "[mine]", "[mine, ferry, fares]"),
    ("---\ntags:\n  - mine # why\n{}a: b\n---\n", "# why\n", "# why\n  - ferry\n  - fares\n"),
    ("+++\ntags = ['mine']\n{}+++\n", "['mine']", "['mine', \"ferry\", \"fares\"]"),
]
# fmt: on


@pytest.mark.parametrize(("extension", "before", "after"), INSERTED)
def test_insert(client, extension, before, after):
    client.configure(**CHOSEN)
    assert SEAL.sub("", client.act(client.open(before, f"a.{extension}"), INSERT)) == after


@pytest.mark.parametrize(("extension", "before", "after"), INSERTED)
def test_an_inserted_summary_is_not_read_and_the_next_one_replaces_it(
    client, extension, before, after
):
    def said(text):
        return [each.text for each in nutgraf.sentences(text, format=nutgraf.format_of(extension))]

    def reworded(text):
        """The last sentence changes, and the inserted line does not."""
        return re.sub(r"(?s)(.*)(Keep|留下)", r"\1\2 new", text)

    client.configure(**CHOSEN)
    once = client.act(client.open(before, f"a.{extension}"), INSERT)
    assert said(once) == said(before)
    fresh = client.act(client.open(reworded(before), f"b.{extension}"), INSERT)
    assert client.act(client.open(reworded(once), f"c.{extension}"), INSERT) == fresh != once


def test_a_summary_of_the_first_release_is_replaced(client):
    client.configure(**CHOSEN)
    text = "# A\n\n> **TL;DR:** Drop R\\&D.\n\nKeep it. Drop R&D.\n"
    after = SEAL.sub("", client.act(client.open(text), INSERT))
    assert after == text.replace("Drop R\\&D.", "Keep it.")


@pytest.mark.parametrize(
    "line",
    [
        "> **TL;DR:** Keep calm.",
        "> **TL;DR:** Keep calm. <!-- nutgraf 0000 -->",
        "**TL;DR:** Keep it.",
        f"```\n> **TL;DR:** Old. <!-- {nutgraf.inserted.seal('Old.')} -->\n```",
    ],
)
def test_a_summary_that_the_author_wrote_is_never_overwritten(client, line):
    client.configure(**CHOSEN)
    after = client.act(client.open(f"# A\n\n{line}\n\nKeep it.\n"), INSERT)
    assert f"\n\n{line}\n\n" in after
    assert after.count("TL;DR") == 2


def test_each_section_has_a_summary_of_its_own(client):
    client.configure(**CHOSEN)
    uri = client.open("# A\n\nKeep one.\n\n## B\n\nKeep two.\n")
    for _ in range(2):
        client.act(uri, INSERT, (client.texts[uri].index("## B"), len(client.texts[uri])))
        client.act(uri, INSERT)
    assert SEAL.sub("", client.texts[uri]) == (
        "# A\n\n> **TL;DR:** Keep one. Keep two.\n\nKeep one.\n\n"
        "## B\n\n> **TL;DR:** Keep two.\n\nKeep two.\n"
    )


def test_our_summary_is_replaced_even_if_the_author_wrote_above_it(client):
    client.configure(**CHOSEN)
    uri = client.open("Keep one.\n")
    client.change(uri, "Keep new.\n\n" + client.act(uri, INSERT))
    after = SEAL.sub("", client.act(uri, INSERT))
    assert after == "Keep new.\n\n> **TL;DR:** Keep new. Keep one.\n\nKeep one.\n"


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>&~|$#!-=a1 ", "&lt;", "<b>", "**", "__"]), max_size=9)
)
def test_the_text_of_a_summary_stays_text(client, pieces):
    client.configure(**CHOSEN)
    typed = "Keep " + re.sub(r"[^\w ]|_", r"\\\g<0>", "".join(pieces)) + " now."
    sentence = nutgraf.sentences(typed, format="markdown")[0].text
    if sentence.endswith("now."):
        line = SEAL.sub("", client.act(client.open(typed), INSERT).splitlines()[0])
        *_, label_end, text = MARKDOWN.parse(line)[2].children
        assert (label_end.markup, text.content) == ("**", f" {sentence}")


def test_a_summary_goes_above_the_paragraph_or_list_where_the_selection_starts(client):
    client.configure(**CHOSEN)
    text = "Keep out.\n\nFirst\npart. Keep one.\n\n- An item.\n- Keep two.\n"
    assert SEAL.sub("", client.act(client.open(text), INSERT, "Keep one.")) == text.replace(
        "First", "> **TL;DR:** Keep one.\n\nFirst"
    )
    assert SEAL.sub("", client.act(client.open(text), INSERT, "Keep two.")) == text.replace(
        "- An", "> **TL;DR:** Keep two.\n\n- An"
    )


@pytest.mark.parametrize(("before", "after"), TAGGED)
def test_keywords_are_merged_into_the_tags(client, before, after):
    client.configure(extractor="fixed:words=ferry,no,C#")
    body = "The ferry runs no C# at all."
    assert RECORD.sub("", client.act(client.open(before + body), "Insert keywords")) == after + body
    parse = tomllib.loads if after.startswith("+") else yaml.safe_load
    assert {"no", "C#"} <= set(parse(after.strip()[3:-3])["tags"])


@pytest.mark.parametrize(("matter", "old", "new"), REFRESHED)
def test_refreshing_drops_our_stale_tags_and_keeps_the_writers(client, matter, old, new):
    body = "The ferry has cabins and fares, mine too."
    uri = client.open(matter.format("") + body)
    for words in ("cabins,Mine,ferry", "fares,ferry"):
        client.configure(extractor=f"fixed:words={words}")
        after = client.act(uri, "Insert keywords")
    assert RECORD.sub("", after) == matter.format("").replace(old, new) + body


@pytest.mark.parametrize(
    "matter", ["tags: [a", "tags: {a: b}", "- a", "a: &x [b]\ntags: *x", "tags: [ferry]"]
)
def test_front_matter_that_cannot_take_more_tags_is_left_alone(client, matter):
    client.configure(extractor="fixed:words=ferry")
    text = f"---\n{matter}\n---\nThe ferry sails."
    assert client.act(client.open(text), "Insert keywords") == text
    assert "tags" in client.messages[0]


def test_without_front_matter_keywords_are_a_paragraph_that_the_next_replaces(client):
    uri = client.open("Keywords: boat\n\nThe ferry sails.", "a.txt")
    for words in ("ferry", "ferry,sails"):
        client.configure(extractor=f"fixed:words={words}")
        after = SEAL.sub("", client.act(uri, "Insert keywords"))
    assert after.count("Keywords: ferry") == 1
    assert "Keywords: ferry, sails\n\n" in after and "Keywords: boat\n" in after


def test_mdx_gets_a_comment_of_its_own_kind(client):
    client.configure(**CHOSEN)
    uri = client.open("Keep it.\n", "a.mdx")
    client.act(uri, INSERT)
    seal = nutgraf.inserted.seal("Keep it.")
    assert client.act(uri, INSERT) == f"> **TL;DR:** Keep it. {{/* {seal} */}}\n\nKeep it.\n"
