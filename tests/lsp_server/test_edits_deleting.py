"""Replace and Shorten. In these texts the summary is the sentences that say "keep" or "留"."""

import json
from pathlib import Path

import pytest

import nutgraf
from samples import CHINESE, ENGLISH

CHOSEN = {"ranker": "starred", "selector": "positive", "sentences": 99}
REPLACE = "Replace selection with summary"
CASES = Path(__file__).with_name("edit-cases.jsonl").read_text("utf-8").splitlines()

# ruff: noqa: E501 - a case reads best on one line
# fmt: off
REPLACED = [
    ("md", "Drop one. Keep two. Drop three.\n", "Keep two.\n"),
    ("md", "Keep one. Drop\ntwo. Keep three.", "Keep one. Keep three."),
    ("md", "Keep one.\r\nDrop two. Keep three.\r\n", "Keep one.\r\nKeep three.\r\n"),
    ("md", "Drop one.\n\nKeep two.\n\nDrop three.\n\nDrop four.\n", "Keep two.\n"),
    ("md", "Keep [this][a]. Drop [that](b).\n\n[a]: /a\n", "Keep [this][a].\n\n[a]: /a\n"),
    ("md", "*Drop one. Keep two.* Drop three.", "*Keep two.*"),
    ("md", "**Keep one. Drop two.** Keep three.", "**Keep one.** Keep three."),
    ("md", "Keep *one. Drop* it **now. Keep** two.", "Keep *one.* **Keep** two."),
    ("md", "[Keep one. Drop two.](/a) Drop three.", "[Keep one.](/a)"),
    ("md", "Keep one. *Drop two. Drop three.* Keep four.", "Keep one. Keep four."),
    ("md", "<b>Drop one. Keep two.</b> Keep three.", "<b>Keep two.</b> Keep three."),
    ("md", "Keep one. <b>Drop two.</b>\n", "Keep one.\n"),
    ("md", "<b>Drop one.</b> Keep two.\n", "Keep two.\n"),
    ("md", "- Lead in.\n    - Keep it.\n- Drop it.\n", "- Lead in.\n    - Keep it.\n"),
    ("md", "- Keep it.\n\n- Run this.\n\n      code\n", "- Keep it.\n\n- Run this.\n\n      code\n"),
    ("md", "> Drop one.\n> Keep two.\n>\n> Drop three.\n\nKeep it.", "> Keep two.\n\nKeep it."),
    ("md", "Drop it.\n\nNot this. # Keep a hash.", "Not this. # Keep a hash."),
    ("md", "删去第一句。**留下第二句。删去第三句。**\n", "**留下第二句。**\n"),
    ("rst", "Keep it.\n\nDrop it. Run this::\n\n    Drop code.\n", "Keep it.\n\nRun this::\n\n    Drop code.\n"),
    ("rst", ".. note:: Only one.\n\nKeep it. Drop it.\n", ".. note:: Only one.\n\nKeep it.\n"),
    ("tex", "\\emph{Drop one. Keep two.} % note\nDrop three. {\\bf Drop it. Keep it.} See\\label{a} it.\n",
            "\\emph{Keep two.} % note\n{\\bf Keep it.} See\\label{a} it.\n"),
    ("org", "* Head\nDrop one. /Drop two. Keep it./\n\nDrop it.\n** Next\n", "* Head\n/Keep it./\n\n** Next\n"),
    ("md", "# Head\n\nDrop one. Run it.\n\n```\nDrop code.\n```\n\nDrop it.\n\nKeep it.\n", "# Head\n\nRun it.\n\n```\nDrop code.\n```\n\nKeep it.\n"),
    ("md", "Keep one. Drop `a. B` and $x$, <https://a.b> or https://a.b/c_d?e=f (C++, 5% & $4).", "Keep one."),
    ("md", "Keep one. Drop two.[^a] Drop it. See ![a](b). Drop it.\n\n[^a]: Note.", "Keep one. Drop two.[^a] See ![a](b).\n\n[^a]: Note."),
    ("md", "Keep it.\n\n1. First step. Drop it.\n2. Second step.\n", "Keep it.\n\n1. First step.\n2. Second step.\n"),
    ("md", "# 2. Rules\n\n2.1 Drop one. Keep it.\n\n2.2 Drop two. Drop it.\n", "# 2. Rules\n\n2.1 Drop one. Keep it.\n\n2.2 Drop two.\n"),
    ("md", "Keep it.\n\n1.1 Drop one. Drop it.\n\n**1.2** Drop two.\n\n2.1 Drop three.\n", "Keep it.\n\n1.1 Drop one.\n\n**1.2** Drop two.\n\n2.1 Drop three.\n"),
    ("txt", "Keep it. Drop it.\n\n3.1 Drop one.\n3.2 Drop two. Drop 1.5 of it.\n", "Keep it.\n\n3.1 Drop one.\n3.2 Drop two.\n"),
    ("txt", "1.留下一句。\n2.删去一句。删去二句。\n", "1.留下一句。\n2.删去一句。\n"),
    ("md", "Keep it. Drop it. She writes:\n\n> It is late. Drop it.\n", "Keep it. She writes:\n\n> It is late.\n"),
    ("md", "Keep it. Drop it. Run the following.\n\n    code\n", "Keep it. Run the following.\n\n    code\n"),
    ("md", "\ufeffDrop one.\r\n\r\n- Drop it.\r\n- Keep it.\r\n\r\nDrop it.\r\n", "\ufeffDrop one.\r\n\r\n- Keep it.\r\n"),
    ("md", "Keep ```it``` now. Drop it.\n\nDrop it.\n", "Keep ```it``` now.\n"),
    ("md", "Drop one.\r\rKeep it. Drop\rit.\r", "Keep it.\r"),
    ("html", "<h1>A</h1>\n<p>Drop it.</p>\n<p class=a>Drop &amp; go. <em>Drop two. Keep it.</em></p>\n  <p>Drop <a href='b'>it</a>.</p>\n",
             "<h1>A</h1>\n<p class=a><em>Keep it.</em></p>\n"),
    ("html", "<p>Keep it.</p><ul><li>An item. Drop it.</li></ul><p id=a>Linked to. Drop it.</p>", "<p>Keep it.</p><ul><li>An item.</li></ul><p id=a>Linked to.</p>"),
    ("rst", "Keep it. Drop ``a``, :func:`b`, `c <d>`_, `e <f>`__ and *g*.\n\nDrop h_.\n\n.. _h: i\n", "Keep it.\n\n.. _h: i\n"),
    ("rst", "Keep it.\n\n.. _label:\n\nLinked to. Drop it.\n", "Keep it.\n\n.. _label:\n\nLinked to.\n"),
    ("tex", "Keep it. Drop $x$ in \\emph{it}~\\cite{a}.\n\\begin{itemize}\n\\item An item. Drop it.\n\\item\n\nAnother.\n\\end{itemize}\n",
            "Keep it.\n\\begin{itemize}\n\\item An item.\n\\item\n\nAnother.\n\\end{itemize}\n"),
    ("adoc", "Keep it. Drop `a`, _b_ and https://c.d[e].\n\n* Lead in.\n** Keep it.\n* Drop it.\n", "Keep it.\n\n* Lead in.\n** Keep it.\n"),
    ("txt", "Keep one. 删去这句。Keep more.\n\n* Drop it.\n* Keep it.\n", "Keep one. Keep more.\n\n* Keep it.\n"),
    ("txt", "　　留下一句。删去一句。\n　　删去一段。\n　　留下二句。\n", "　　留下一句。\n　　留下二句。\n"),
]
# Each of these must survive whole.
UNTOUCHED = [
    ("md", "- Feature Name: night boat\n- Start Date: 2018-03-30\n- Owner: the council."),
    ("md", "It has four parts:\n\n- Hulls float.\n- Decks creak."),
    ("md", "It has two parts.\n\n- Hulls float.\n- Decks creak."),
    ("md", "- Harwick\n- The Isles.\n- Skerry"),
    ("md", "- It is late.\n\u2028"),
    ("md", "> **TL;DR:** It is late."),
    ("md", "**留下。**删去。"),
    ("md", "## References\n\n- Tern, A. Boats at night. Harwick Press.\n\n## Last"),
    ("md", "- [x] Book it.\n- [ ] Pay for it."),
    ("md", "- An item\n\nIt parts them.\n\n    code"),
    ("md", "Harwick     It runs daily.     Yes.\nSkerry      It runs weekly.    No."),
    ("md", "Harwick | It runs. It is late. | Yes."),
    ("md", "> [!NOTE]\n> It is late. It is slow."),
    ("md", "!!! note\n\n    It is late. It is slow."),
    ("md", "::: a\n::: b\n\nIt is late.\n\n:::\n\nIt is slow. It is old.\n\n:::"),
    ("md", "::::: a\n\nIt is late. It is slow.\n\n:::::::"),
    ("md", "A term. It is long.\n\n: It is late."),
    ("md", "%% A note.\n\nIt is secret. So is this.\n\nThe end. %%"),
    ("md", "{% comment %}\n\nIt is secret. So is this.\n\n{% endcomment %}"),
    ("md", "{{ if .Late }}\n\nIt is late. It is slow.\n\n{{ end }}"),
    ("md", "{/* A note.\n\nIt is secret. So is this.\n\n*/}"),
    ("md", "<Aside kind='a'>\n\nIt is late. It is slow.\n\n</Aside>"),
    ("md", "It is late.\n{: .warning }"),
    ("md", "It is late. It is slow. ^block-id"),
    ("md", "due:: It is late. It is slow."),
    ("md", "(1) It is late.\n(2) It is slow.\n\nFigure 1. It is old."),
    ("md", "export const a = `\n\nIt is late. It is slow.\n\n`;"),
    ("tex", "\\paragraph{Late.} It is slow."),
    ("md", "A term.\n: It is late. It is slow."),
    ("md", "It is filed under #boats now."),
    ("md", "It is **留下。**“删去。”留下。"),
    ("md", "It ends here. - Keep the dash."),
    # Syntax that no language has.
    ("md", "@@@ secret\n\nIt is late. It is slow.\n\n@@@"),
    ("md", "<<<\n\nIt is late. It is slow.\n\n>>>"),
    ("md", "===\n\nIt is late. It is slow.\n\n==="),
    ("md", "<!-- toc:start -->\n\nIt is late. It is slow.\n\n<!-- toc:end -->"),
    ("md", "BEGIN SECRET\n\nIt is late. It is slow.\n\nEND SECRET"),
    ("md", "§§ It is late. It is slow. §§"),
    ("md", "[spoiler]\n\nIt is late. It is slow.\n\n[/spoiler]"),
    ("md", "~>It is late. It is slow. It is old.<~"),
    ("txt", "@startboat\n\nIt is late. It is slow.\n\n@endboat"),
    ("txt", "def sail():\n    print(\"It is late. It is slow.\")\n    # It is old.\n    x = 1."),
    ("txt", "From: The council.\nSubject: It is late."),
    ("txt", "[1] Tern, A. Boats at night. Harwick Press, 1990."),
    ("rst", "See `the map`__ now. Or this__ one.\n\n__ http://a.b\n__ http://c.d"),
    ("rst", "It is late [#]_.\n\n.. [#] By an hour. Or two."),
    ("rst", "See `the map <http://a.b>`_ now.\n\nKeep `the map`_ too."),
    ("rst", "=======  =====\nIt runs. Yes.\n\nIt sank. No.\n\nIt left. No.\n=======  ====="),
    ("rst", ".. unheard-of::\n\n   It is late. It is slow."),
    ("rst", "It prints::\n\n* It is late. It is slow.\n* It is old."),
    ("rst", "A term.\n   It is late. It is slow."),
    ("tex", "\\bverse\n\nIt is late. It is slow.\n\n\\everse"),
    ("tex", "\\ifdraft\n\nIt is late. It is slow.\n\n\\fi"),
    ("tex", "\\aside{It is late.\n\nIt is slow. It is old.\n\nIt sank.}"),
    ("tex", "\\begin{unheard}\nIt is late. It is slow.\n\\end{unheard}"),
    ("tex", "It is late.\\footnote{By an hour. Or two.} It is \\index{slow} slow."),
    ("tex", "\\begin{quote}\n% why\nIt is late.\n\\end{quote}"),
    ("adoc", "[NOTE]\nIt is late. It is slow.\n\nTIP: Book now."),
    ("adoc", "ifdef::draft[]\n\nIt is late. It is slow.\n\nendif::[]"),
    ("adoc", "====\n\nIt is late. It is slow.\n\n===="),
    ("org", "#+begin_unheard\n\nIt is late. It is slow.\n\n#+end_unheard"),
    ("org", ":NOTES:\n\nIt is late. It is slow.\n\n:END:"),
    ("org", "#+NAME: boat\nIt is late. It is slow."),
    ("html", "<table><tr><td><p>It is late. It is slow.</p></td></tr></table>"),
    ("html", "<p>It is <img src=a> late. It is <a id=b>slow</a>. It is <!-- c --> old.</p>"),
    ("html", "{% if a %}<p>It is late. It is slow.</p>{% endif %}"),
    ("html", "<p>It is <?php echo $late; ?> late.</p><x-note><p>It is slow. It is old.</p></x-note>"),
]
# fmt: on


@pytest.mark.parametrize(("extension", "before", "after"), REPLACED)
def test_replace(client, extension, before, after):
    client.configure(**CHOSEN)
    assert client.act(client.open(before, f"a.{extension}"), REPLACE) == after


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("extension", "part"), UNTOUCHED)
def test_what_is_not_shown_to_be_plain_prose_stays(client, extension, part, newline):
    client.configure(**CHOSEN)
    wrapped = "<p>{}</p>".format if extension == "html" else str
    before, after = (
        f"{wrapped(first)}\n\n{part}\n\n{wrapped('Keep the end.')}\n".replace("\n", newline)
        for first in ("Drop the start. Keep it.", "Keep it.")
    )
    assert client.act(client.open(before, f"a.{extension}"), REPLACE) == after


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES], ids=lambda case: case["id"])
def test_reported_case(client, case):
    client.configure(sentences=1)
    uri = client.open(case["text"], case["file_name"])
    for command in case["commands"]:
        client.command(command, uri=uri)
    after = client.texts[uri]
    assert after != case["text"]
    assert [part for part in case["expect"].get("keeps", []) if part not in after] == []
    assert [part for part in case["expect"].get("once", []) if after.count(part) != 1] == []


def test_a_message_says_so_if_nothing_can_go(client):
    client.configure(**CHOSEN)
    text = "Keep it.\n\n1. First step.\n2. Second step.\n"
    assert client.act(client.open(text), REPLACE) == text
    assert "plain prose" in client.messages[0]


def test_only_whole_sentences_inside_the_selection_go(any_client):
    any_client.configure(**CHOSEN)
    uri = any_client.open("Before it. Partly in. Drop one. Keep two. Partly out. After it.")
    assert any_client.act(uri, REPLACE, "in. Drop one. Keep two. Partly") == (
        "Before it. Partly in. Keep two. Partly out. After it."
    )
    assert any_client.versions[uri] == 2, "one edit, so one undo"


@pytest.mark.parametrize(("name", "text"), [("a.md", ENGLISH), ("a.txt", CHINESE)])
def test_shorten_leaves_about_half_of_the_words(any_client, name, text):
    format = nutgraf.format_of(name[2:])
    after = any_client.act(any_client.open(text, name), "Shorten to half")
    old, new = ([s.text for s in nutgraf.sentences(t, format=format)] for t in (text, after))
    assert set(new) < set(old)
    assert 0.35 < nutgraf.count_words(" ".join(new)) / nutgraf.count_words(" ".join(old)) < 0.55
    assert after.startswith(text.splitlines()[0])


def test_shorten_allows_for_the_sentences_that_must_stay(client):
    sentences = [each.text for each in nutgraf.sentences(ENGLISH, format="markdown")]
    steps = "".join(f"1. {sentence}\n" for sentence in sentences[-5:])
    text = f"{steps}\n{' '.join(sentences[:-5])}\n"
    after = client.act(client.open(text), "Shorten to half")
    assert steps in after
    assert nutgraf.count_words(after) / nutgraf.count_words(text) < 0.56
