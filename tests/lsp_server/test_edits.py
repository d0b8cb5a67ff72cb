"""The actions that edit. In these texts the summary is the sentences that say "keep" or "留"."""

import tomllib

import pyromark
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import nutgraf
from samples import CHINESE, ENGLISH

CHOSEN = {"ranker": "starred", "selector": "positive", "sentences": 99}
REPLACE, INSERT = "Replace selection with summary", "Insert summary above"

# ruff: noqa: E501 - a case reads best on one line
# fmt: off
REPLACED = [
    ("md", "Drop one. Keep two. Drop three.\n", "Keep two.\n"),
    ("md", "Keep one. Drop\ntwo. Keep three.", "Keep one. Keep three."),
    ("md", "Keep one.\r\nDrop two. Keep three.\r\n", "Keep one.\r\nKeep three.\r\n"),
    ("md", "Drop one.\n\nKeep two.\n\nDrop three.\n\nDrop four.\n", "Keep two.\n"),
    ("md", "# Head\n\nDrop one.\n\n```\nDrop code.\n```\n\n| a |\n|---|\n| Drop. |\n\nKeep it.\n",
           "# Head\n\n```\nDrop code.\n```\n\n| a |\n|---|\n| Drop. |\n\nKeep it.\n"),
    ("md", "Keep [this][a]. Drop [that](b).\n\n[a]: /a\n", "Keep [this][a].\n\n[a]: /a\n"),
    ("md", "*Drop one. Keep two.* Drop three.", "*Keep two.*"),
    ("md", "**Keep one. Drop two.** Keep three.", "**Keep one.** Keep three."),
    ("md", "Keep *one. Drop* it **now. Keep** two.", "Keep *one.* **Keep** two."),
    ("md", "[Keep one. Drop two.](/a) Drop three.", "[Keep one.](/a)"),
    ("md", "Keep one. *Drop two. Drop three.* Keep four.", "Keep one. Keep four."),
    ("md", "<b>Drop one. Keep two.</b> Keep three.", "<b>Keep two.</b> Keep three."),
    ("md", "Keep one. <b>Drop two.</b>\n", "Keep one.\n"),
    ("md", "<b>Drop one.</b> Keep two.\n", "Keep two.\n"),
    ("md", "Keep one. Drop two.[^a] Keep it.\n\n[^a]: Note.", "Keep one. Keep it.\n\n[^a]: Note."),
    ("md", "Drop one. ![Map](a.png) Keep two.", "![Map](a.png) Keep two."),
    ("md", "- Drop one.\n- Keep two.\n- [x] Drop three.\n", "- Keep two.\n"),
    ("md", "- Lead in.\n    - Keep it.\n- Drop it.\n", "- Lead in.\n    - Keep it.\n"),
    ("md", "- Drop one.\n    - Drop two.\n- Keep it.\n", "- Keep it.\n"),
    ("md", "- Keep it.\n\n- Run this.\n\n      code\n", "- Keep it.\n\n- Run this.\n\n      code\n"),
    ("md", "> Drop one.\n> Keep two.\n>\n> Drop three.\n\nKeep it.", "> Keep two.\n\nKeep it."),
    ("md", "Drop it.\n\nNot this. # Keep a hash.", "Not this. # Keep a hash."),
    ("md", "删去第一句。**留下第二句。删去第三句。**\n", "**留下第二句。**\n"),
    ("md", "Drop the lead.\n\n    code\n\nKeep it.", "    code\n\nKeep it."),
    ("md", "Keep it\n- Drop it.\n---\n", "Keep it\n\n---\n"),
    ("md", "Keep this:\n1. Drop it.\n2. Keep it.\n", "Keep this:\n\n2. Keep it.\n"),
    ("md", "> [!NOTE]\n> Only one. Drop two.\n\nKeep it.", "> [!NOTE]\n> Only one.\n\nKeep it."),
    ("html", "<p class=a>Drop one. <em>Drop two. Keep it.</em></p>\n  <p>Drop it.</p>\n<pre>Drop.</pre>",
             "<p class=a><em>Keep it.</em></p>\n<pre>Drop.</pre>"),
    ("html", "<p>Keep it.</p><ul><li><p><b>Drop it.</b></p></li></ul>", "<p>Keep it.</p>"),
    ("rst", "Keep it.\n\nDrop it. Run this::\n\n    Drop code.\n", "Keep it.\n\nRun this::\n\n    Drop code.\n"),
    ("rst", ".. note::\n\n   Only one.\n\n   Drop two.\n\nKeep it.\n", ".. note::\n\n   Only one.\n\nKeep it.\n"),
    ("rst", ".. note:: Only one.\n\nKeep it. Drop it.\n", ".. note:: Only one.\n\nKeep it.\n"),
    ("tex", "\\emph{Drop one. Keep two.} % note\nDrop three. {\\bf Drop it. Keep it.} See\\label{a} it.\n",
            "\\emph{Keep two.} % note\n{\\bf Keep it.} See\\label{a} it.\n"),
    ("tex", "\\begin{itemize}\n\\item Drop it.\n\\item Keep it.\n\\end{itemize}\n", "\\begin{itemize}\n\\item Keep it.\n\\end{itemize}\n"),
    ("tex", "Keep it.\n\\begin{itemize}\n\\item Only one.\n\\item Drop it.\n\\end{itemize}\n",
            "Keep it.\n\\begin{itemize}\n\\item Only one.\n\\end{itemize}\n"),
    ("adoc", "[NOTE]\nOnly one.\n\nNOTE: Drop it.\n\n* Lead in.\n** Keep it.\n* Drop it.\n", "[NOTE]\nOnly one.\n\n* Lead in.\n** Keep it.\n"),
    ("org", "* Head\nDrop one. /Drop two. Keep it./\n\nDrop it.\n** Next\n", "* Head\n/Keep it./\n\n** Next\n"),
    ("txt", "Keep one. 删去这句。Keep two.\n\n* Drop it.\n", "Keep one. Keep two.\n"),
]
INSERTED = [
    ("md", "Keep one. Drop two.\n", "> **TL;DR:** Keep one.\n\nKeep one. Drop two.\n"),
    ("md", "# A\r\nKeep it.\r\n", "# A\r\n\r\n> **TL;DR:** Keep it.\r\n\r\nKeep it.\r\n"),
    ("md", "A\n=\n\n## B\n\nKeep it.", "A\n=\n\n> **TL;DR:** Keep it.\n\n## B\n\nKeep it."),
    ("md", "---\na: b\n---\nKeep it.", "---\na: b\n---\n\n> **TL;DR:** Keep it.\n\nKeep it."),
    ("md", "\ufeffKeep it.", "\ufeff> **TL;DR:** Keep it.\n\nKeep it."),
    ("md", "- Keep one\n- Keep two\n", "> **TL;DR:** Keep one; Keep two\n\n- Keep one\n- Keep two\n"),
    ("md", "Keep *a* \\*b `c_d` $e_f$ &lt;g>.",
           "> **TL;DR:** Keep a \\*b `c_d` $e_f$ \\<g\\>.\n\nKeep *a* \\*b `c_d` $e_f$ &lt;g>."),
    ("html", "<h1>A</h1>\n <ul><li>Keep &lt;b&gt; <code>x&lt;y</code>.</li></ul>",
             "<h1>A</h1>\n <p><strong>TL;DR:</strong> Keep &lt;b&gt; <code>x&lt;y</code>.</p>\n <ul><li>Keep &lt;b&gt; <code>x&lt;y</code>.</li></ul>"),
    ("rst", "===\nOne\n===\n\nKeep a_b.\n", "===\nOne\n===\n\n**TL;DR:** Keep a\\_b.\n\nKeep a_b.\n"),
    ("rst", ".. note::\n\n   Keep it.\n", "**TL;DR:** Keep it.\n\n.. note::\n\n   Keep it.\n"),
    ("tex", "\\section{A}\nKeep 5\\% of $x_1$.\n", "\\section{A}\n\n\\textbf{TL;DR:} Keep 5\\% of $x_1$.\n\nKeep 5\\% of $x_1$.\n"),
    ("tex", "\\begin{itemize}\n\n\\item Keep it.\n\\end{itemize}", "\\textbf{TL;DR:} Keep it.\n\n\\begin{itemize}\n\n\\item Keep it.\n\\end{itemize}"),
    ("adoc", "= A\n:toc:\n\n[NOTE]\nKeep it.\n", "= A\n:toc:\n\n*TL;DR:* Keep it.\n\n[NOTE]\nKeep it.\n"),
    ("org", "* A\n:PROPERTIES:\n:ID: 1\n:END:\nKeep it.\n", "* A\n:PROPERTIES:\n:ID: 1\n:END:\n\n*TL;DR:* Keep it.\n\nKeep it.\n"),
    ("txt", "留下一句。留下二句。", "TL;DR: 留下一句。留下二句。\n\n留下一句。留下二句。"),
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
# fmt: on


@pytest.mark.parametrize(("extension", "before", "after"), REPLACED)
def test_replace(client, extension, before, after):
    client.configure(**CHOSEN)
    assert client.act(client.open(before, f"a.{extension}"), REPLACE) == after


@pytest.mark.parametrize(("extension", "before", "after"), INSERTED)
def test_insert(client, extension, before, after):
    client.configure(**CHOSEN)
    assert client.act(client.open(before, f"a.{extension}"), INSERT) == after


@pytest.mark.parametrize(("before", "after"), TAGGED)
def test_keywords_are_merged_into_the_tags(client, before, after):
    client.configure(extractor="fixed:words=ferry,no,C#")
    body = "The ferry runs no C# at all."
    assert client.act(client.open(before + body), "Insert keywords") == after + body
    parse = tomllib.loads if after.startswith("+") else yaml.safe_load
    assert {"no", "C#"} <= set(parse(after.strip()[3:-3])["tags"])


@pytest.mark.parametrize(
    "matter", ["tags: [a", "tags: {a: b}", "- a", "a: &x [b]\ntags: *x", "tags: [ferry]"]
)
def test_front_matter_that_cannot_take_more_tags_is_left_alone(client, matter):
    client.configure(extractor="fixed:words=ferry")
    text = f"---\n{matter}\n---\nThe ferry sails."
    assert client.act(client.open(text), "Insert keywords") == text
    assert "tags" in client.messages[0]


def test_without_front_matter_keywords_are_a_paragraph(client):
    client.configure(extractor="fixed:words=ferry,sails")
    uri = client.open("The ferry sails.", "a.txt")
    assert client.act(uri, "Insert keywords") == "Keywords: ferry, sails\n\nThe ferry sails."


def test_only_whole_sentences_inside_the_selection_go(any_client):
    any_client.configure(**CHOSEN)
    uri = any_client.open("Before it. Partly in. Drop one. Keep two. Partly out. After it.")
    assert any_client.act(uri, REPLACE, "in. Drop one. Keep two. Partly") == (
        "Before it. Partly in. Keep two. Partly out. After it."
    )
    assert any_client.versions[uri] == 2, "one edit, so one undo"


def test_a_summary_goes_above_the_paragraph_or_list_where_the_selection_starts(client):
    client.configure(**CHOSEN)
    text = "Keep out.\n\nFirst\npart. Keep one.\n\n- An item.\n- Keep two.\n"
    assert client.act(client.open(text), INSERT, "Keep one.") == text.replace(
        "First", "> **TL;DR:** Keep one.\n\nFirst"
    )
    assert client.act(client.open(text), INSERT, "Keep two.") == text.replace(
        "- An", "> **TL;DR:** Keep two.\n\n- An"
    )


@pytest.mark.parametrize(("name", "text"), [("a.md", ENGLISH), ("a.txt", CHINESE)])
def test_shorten_leaves_about_half_of_the_words(any_client, name, text):
    format = nutgraf.format_of(name[2:])
    after = any_client.act(any_client.open(text, name), "Shorten to half")
    old, new = ([s.text for s in nutgraf.sentences(t, format=format)] for t in (text, after))
    assert set(new) < set(old)
    assert 0.35 < nutgraf.count_words(" ".join(new)) / nutgraf.count_words(" ".join(old)) < 0.55
    assert after.startswith(text.splitlines()[0])


@pytest.mark.parametrize("title", [INSERT, REPLACE, "Shorten to half"])
@pytest.mark.parametrize("selected", ["op this", "code"])
def test_an_empty_summary_gives_a_message_and_no_edit(any_client, title, selected):
    text = "Drop this one.\n\n    code\n"
    assert any_client.act(any_client.open(text), title, selected) == text
    assert "nothing was changed" in any_client.messages[0]


def test_a_document_changed_since_the_listing_is_not_edited(any_client):
    uri = any_client.open(ENGLISH)
    action = any_client.actions(uri)[REPLACE]
    any_client.change(uri, "New. " + ENGLISH)
    result = any_client.perform(action)
    assert any_client.texts[uri] == "New. " + ENGLISH
    assert "changed meanwhile" in any_client.messages[0]
    assert not result or "data" not in result, "Eglot would resolve it again, for ever"


def test_a_document_changed_during_the_work_is_not_edited(any_client):
    client = any_client
    client.configure(ranker="gated")
    uri = client.open(ENGLISH)
    request = client.begin(client.actions(uri)[REPLACE])
    client.until((client.folder / "waiting").exists)
    client.change(uri, "New. " + ENGLISH)
    client.actions(uri)
    (client.folder / "go").touch()
    assert "edit" not in (client.finish(request) or {})
    assert not client.all("workspace/applyEdit")
    assert "changed meanwhile" in client.messages[-1]


def test_a_format_that_an_edit_could_damage_is_only_read(client):
    text = "1\n00:00:01,000 --> 00:00:02,000\nThe ferry sails. It is late.\n"
    uri = client.open(text, "a.srt")
    assert not {INSERT, REPLACE, "Insert keywords"} & client.actions(uri).keys()
    client.command("replaceWithSummary", uri=uri)
    assert "could damage" in client.messages[0]
    assert client.command("summarize", uri=uri)["sentences"][0]["times"] == [1, 2]


def test_a_refused_edit_is_reported(minimal):
    minimal.replies["workspace/applyEdit"] = {"applied": False, "failureReason": "read-only"}
    minimal.act(minimal.open(ENGLISH), REPLACE)
    assert "read-only" in minimal.messages[0]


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
        blocks += draw(st.sampled_from([[], ["## Head"], ["```\nDrop code.\n```"]]))
    return "\n\n".join([*blocks, "Keep the end.\n"]), [*kept, "Keep the end."]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(marked_up())
def test_a_replacement_leaves_exactly_the_summary_in_balanced_markup(client, example):
    before, kept = example
    client.configure(**CHOSEN)
    after = client.act(client.open(before), REPLACE)
    assert [sentence.text for sentence in nutgraf.sentences(after, format="markdown")] == kept
    page = pyromark.html(after)
    assert not set(page) & set("*[]")
    assert page.count("<b>") == page.count("</b>")
    assert not any(empty in page for empty in ("<b></b>", "<li></li>", '"></a>'))
    for part in ("## Head", "```\nDrop code.\n```"):
        assert after.count(part) == before.count(part)
