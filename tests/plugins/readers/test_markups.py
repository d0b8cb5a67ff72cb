"""The same article in every text format, and then what is particular to each."""

# ruff: noqa: E501 - the samples keep their own line breaks

import json
from pathlib import Path

import pytest

import nutgraf

MARKDOWN = """---
author: Hidden words
---
# Night ferry

The ferry **never** leaves
the [old pier](https://example.com/a.b) early.[^1] Call `sail.now()` to start.

```python
print("Hidden. Words.")
```

| Hidden | Words |
|--------|-------|
| a      | b     |

<!-- Hidden words. -->

## Fares

- Adults pay *double*.
- 儿童免费。

> The sea was calm.

[^1]: Hidden words.
"""
ARTICLES = {
    "markdown": MARKDOWN,
    "ipynb": json.dumps(
        {
            "cells": [
                {
                    "cell_type": "code",
                    "source": ["Hidden words."],
                    "outputs": [{"text": "Hidden."}],
                },
                {"source": MARKDOWN.splitlines(keepends=True), "cell_type": "markdown"},
            ]
        },
        indent=1,
    ),
    "html": """<!doctype html><title>Hidden words</title><script>a = "<p>Hidden.</p>"</script>
<nav>Hidden words.</nav><div class="page has-sidebar"><h1>Night ferry</h1>
<p>The ferry <b>never</b> leaves
the <a href="/a.b">old&nbsp;pier</a> early.<sup><a href="#n1">1</a></sup> Call <code>sail.now()</code> to start.
<pre>Hidden. Words.</pre><table><tr><th>Hidden<td>Words</table><!-- Hidden words. -->
<p hidden>Hidden words.</p><div class="share-buttons">Hidden words.</div>
<h2>Fares</h2><ul><li>Adults pay <em>double</em>.<li>儿童免费。</ul>
<blockquote><p>The sea was calm.</blockquote>
<h2>See also</h2><ul><li><a href="/b">Hidden words.</a></ul></div>
<footer>Hidden words.</footer><noscript><img src="x"></noscript>""",
    "rst": """===========
Night ferry
===========

:Author: Hidden words

The ferry **never** leaves
the `old pier <https://example.com/a.b>`_ early [1]_ [2]_. Call :func:`sail.now()` to start.

::

    Hidden. Words.

.. code-block:: python

   Hidden. Words.

======  =====
Hidden  Words
======  =====
a       b

c       d
======  =====

.. include:: /etc/hostname

Fares
-----

* Adults pay *double*.
* 儿童免费。

.. note::

   The sea was calm.

.. [1] Hidden words.
""",
    "asciidoc": """= Night ferry
Hidden Words <a@example.com>
:toc: hidden

The ferry *never* leaves
// Hidden words.
the https://example.com/a.b[old pier] early.footnote:[Hidden words.] Call `sail.now()` to start.(((hidden)))

.Hidden words
[source,python]
----
Hidden. Words.
----

|===
|Hidden |Words
|===

include::/etc/hostname[]

[[fares]]
== Fares

* Adults pay _double_.
* 儿童免费。

[quote]
____
The sea was calm.
____
""",
    "org": """#+TITLE: Night ferry
#+INCLUDE: "/etc/hostname"

The ferry *never* leaves
the [[https://example.com/a.b][old pier]] early.[fn:1] Call ~sail.now()~ to start.

#+BEGIN_SRC python
Hidden. Words.
#+end_src
| Hidden | Words |
# Hidden words.
* COMMENT Hidden
Hidden words.
** Hidden too
* TODO [#A] Fares   :money:boats:
  DEADLINE: <2030-01-01 Tue>
  :PROPERTIES:
  :ID: hidden
  :END:
- Adults pay /double/.
- [X] 儿童免费。

#+begin_quote
The sea was calm.
#+end_quote

[fn:1] Hidden words.
""",
    "latex": r"""\documentclass{article}
\newcommand{\withurl}[2]{#1}\title{Night ferry}\author{Hidden Words}
\begin{document}\maketitle
The ferry \textbf{never} leaves % Hidden words.
the \withurl{old~pier}{a.b} early~\cite[p.~3]{a}.\footnote{Hidden {words}.} Call \verb|sail.now()| to start.
\begin{verbatim}
Hidden. Words. {
\end{verbatim}
\begin{table}[h]\caption{Hidden words.}\end{table}
\input{/etc/hostname}\[ t = d \]
\section*{Fares}\label{fares}
\begin{itemize}
\item Adults pay {\em double}.
\item[b)] 儿童免费。
\end{itemize}
\begin{quote}The sea was calm.\end{quote}
\end{document}
Hidden words.
""",
}
SENTENCES = [
    "The ferry never leaves the old pier early.",
    "Call sail.now() to start.",
    "Adults pay double.",
    "儿童免费。",
    "The sea was calm.",
]


@pytest.mark.parametrize("format", ARTICLES)
@pytest.mark.parametrize(("bom", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_the_article_reads_the_same_in_every_format(said, outline, format, bom, line_end):
    source = bom + ARTICLES[format].replace("\n", line_end)
    assert said(source, format) == SENTENCES
    blocks = outline(source, format)
    assert [text for kind, text in blocks if kind in ("title", "heading")] == [
        "Night ferry",
        "Fares",
    ]
    assert [text for kind, text in blocks if kind == "list_item"] == SENTENCES[2:4]


@pytest.mark.parametrize("format", ARTICLES)
def test_offsets_point_into_the_file_as_typed(format):
    source = ARTICLES[format]
    document = nutgraf.Pipeline().read(source, format=format)
    typed = [source[s.start : s.end] for s in nutgraf.sentences(document)]
    assert typed[0].startswith("The ferry ")
    assert typed[1].startswith("Call ") and typed[1].endswith(" to start.")
    assert typed[4] == SENTENCES[4]
    assert "never" in [source[i.text_start : i.text_end] for i in document.inlines]


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("markdown", "**及时回应。**否则没人再来。", ["及时回应。", "否则没人再来。"]),
        ("markdown", "票价是$5和**另外**$10。", ["票价是$5和另外$10。"]),
        ("markdown", "!!! note\n\n    It sails.\n\n::: tip\nIt docks.\n:::", ["It sails.", "It docks."]),
        ("markdown", "It sails [@ross, p. 3] :cite:`ross`.\n:label:`a`", ["It sails."]),
        ("markdown", "It {% if a %}sails. Type `{% raw %}`.", ["It sails.", "Type {% raw %}."]),
        ("markdown", '<p align="center">It <b>sails</b>.</p>', ["It sails."]),
        ("markdown", '<div markdown="1">\nIt [sails](a).\n</div>', ["It sails."]),
        ("markdown", "Fish &amp; chips \\*sell\\* ![a](b).", ["Fish & chips *sell*."]),
        ("markdown", "---\nIt sails.\n\nIt docks.\n\n---\n", ["It sails.", "It docks."]),
        ("markdown", "> It sails\n> at ten.", ["It sails at ten."]),
        ("html", "It sails<br>at ten<br><br>It docks", ["It sails at ten", "It docks"]),
        ("html", "<p>渡轮每晚\n十点<ruby>起<rt>qi</rt></ruby>航。", ["渡轮每晚十点起航。"]),
        ("html", "<p>1 &lt; 2 &amp 😀 3 < 4 m<sup>2</sup>.", ["1 < 2 & 😀 3 < 4 m²."]),
        ("html", "<table><tr><th><h2>Ferry</h2><td><p>It sails.</table>", ["It sails."]),
        ("html", "<form><p>It sails at ten.</p></form>", ["It sails at ten."]),
        ("html", f"<table><tr><td>Home<td>{'It sails. ' * 12}</table>", ["Home", *["It sails."] * 12]),
        ("html", f"<p>It sails.</p><div id=comments>{'<p>Nice one.' * 40}</div>", ["It sails."]),
        ("html", '<section id="cookies"><p>We bake.</section><p>We sell more.', ["We bake.", "We sell more."]),
        ("html", f"<p>Log in.</p><main>{'<p>It sails.' * 9}</main>", ["It sails."] * 9),
        ("rst", "- Run it::\n\n    hidden\n\n  It sails.", ["Run it:", "It sails."]),
        ("rst", "See :pep:`8`, Uist_ and ``a*b``.", ["See PEP 8, Uist and a*b."]),
        ("rst", "It costs 2 * 3 * 4 in snake_case.", ["It costs 2 * 3 * 4 in snake_case."]),
        ("rst", ".. warning:: It sails\n   at ten.", ["It sails at ten."]),
        ("rst", ".. boat:: Uist\n   :a: b\n\n   It sails.\n\n.. plot::\n\n   x = 1", ["It sails."]),
        ("rst", "* .. versionadded:: 2\n     It sails.", ["It sails."]),
        ("rst", "Ferry\n   A boat for cars.", ["Ferry", "A boat for cars."]),
        ("asciidoc", "NOTE: See <<a,the map>> and <<_night_fares>>.", ["See the map and night fares."]),
        ("asciidoc", "----\nIt is never closed.", ["It is never closed."]),
        ("asciidoc", "C++ and C# use snake_case_names.", ["C++ and C# use snake_case_names."]),
        ("asciidoc", "Ferry:: A boat.\nPier:: A dock.", ["Ferry: A boat.", "Pier: A dock."]),
        ("org", "Open /usr/bin/ferry and/or https://a.b/c/ now.", ["Open /usr/bin/ferry and/or https://a.b/c/ now."]),
        ("org", "#+begin_src\nIt is never closed.", ["It is never closed."]),
        ("latex", r"Caf\'e na\"{\i}ve ``fish''---5\% \& more\ldots", ["Café naïve “fish”—5% & more…"]),
        ("latex", r"\section{A}\section{B}\label{b} See Section~\ref{b}.", ["See Section 2."]),
        ("latex", r"\newcommand{\boat}{Uist}The \boat{} sails.", ["The Uist sails."]),
        ("latex", r"See \href{http://a/%20}{the map} at $x. Y$.", ["See the map at x. Y."]),
        ("latex", "It \\unknown{sails.\n\nIt costs $5.\n\nIt docks.", ["It sails.", "It costs $5.", "It docks."]),
    ],
)  # fmt: skip
def test_particulars(said, format, source, expected):
    assert said(source, format) == expected


@pytest.mark.parametrize(
    ("label", "format"),
    [
        (Path("a.HTM"), "html"),
        (Path("a.tex"), "latex"),
        (Path("a.adoc"), "asciidoc"),
        (Path("a.vtt"), "vtt"),
        (Path("a.log"), "text"),
        ("restructuredtext", "rst"),
    ],
)
def test_a_reader_is_found_by_extension_or_language_id(label, format):
    assert nutgraf.format_of(label) == format


@pytest.mark.parametrize(
    ("source", "message"),
    [("{", "JSON is broken"), ("[1]", "no list of cells"), ("[" * 200_000, "nested too deeply")],
    ids=["broken", "other", "deep"],
)
def test_a_bad_notebook_says_why(source, message):
    with pytest.raises(nutgraf.NutgrafError, match=message):
        nutgraf.sentences(source, format="ipynb")


def test_a_notebook_reads_json_escapes(said):
    cell = {"cell_type": "markdown", "source": 'A "café" \\* 😀 is `a\\b`\nhere.'}
    assert said(json.dumps({"cells": [cell]}), "ipynb") == ['A "café" * 😀 is a\\b here.']


INDENTED = "The ferry sails at ten, as it has on every night of the last forty years."


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("markdown", "It holds 2*3*4 or 2**8 or 3**2.", ["It holds 2*3*4 or 2**8 or 3**2."]),
        ("markdown", "% of seats sold fell.", ["% of seats sold fell."]),
        ("rst", ".. alert:: Do not swim.\n\n.. tip :: Row.", ["Do not swim.", "Row."]),
        ("asciidoc", ".NET is free.\n\n.A title.\nGo.", [".NET is free.", "Go."]),
        ("asciidoc", "ifndef::a[It sails.]\nifdef::a[It sank.]\n\nGo.", ["It sails.", "Go."]),
        ("latex", r"\ifnum1=0 It sank.\fi \unless\iffalse It sails.\fi", ["It sails."]),
        ("latex", r"Bags weigh \qty{\le 5}{\kg}\sidenote{No}.", ["Bags weigh ≤5 kg."]),
        ("latex", r"It takes \cancel{5}\hphantom{00}6 cars.", ["It takes 6 cars."]),
        ("markdown", f"Go.\n\n    {INDENTED}\n\nGo.\n\n    Error: no ferry.", ["Go.", INDENTED, "Go."]),
        ("markdown", "    渡轮十点开，儿童免费。\n", ["渡轮十点开，儿童免费。"]),
        ("markdown", "import {A,\n  B} from './a'\nexport const b = {\n  c: 1\n}\n\nGo.", ["Go."]),
        ("markdown", "Call {py:func}`~os.path.join` first.", ["Call join first."]),
        ("asciidoc", "Cars::\nNever on deck.\nWhy?:: It rolls.", ["Cars: Never on deck.", "Why?", "It rolls."]),
        ("html", '<p>It is late.</p><aside class="warning">Do not swim.</aside>', ["It is late.", "Do not swim."]),
        ("html", '<p>It sails<sup><a href="notes.html#n3">3</a></sup> at ten.', ["It sails at ten."]),
        ("html", '<p>We <img class="emoji" alt="❤"> it.', ["We ❤ it."]),
        ("html", "<p>渡轮今日开通。<p>分享到：微博<p>版权所有 © 某网 京ICP备1号", ["渡轮今日开通。"]),
        ("latex", r"It sails \parencites[1]{a}[2]{b}. Go.", ["It sails.", "Go."]),
        ("latex", r"\newtoggle{a}\toggletrue{a}It \iftoggle{a}{sails}{sank}.", ["It sails."]),
        ("latex", r"\setboolean{a}{false}It \ifthenelse{\boolean{a}}{sank}{sails}.", ["It sails."]),
    ],
)  # fmt: skip
def test_what_was_said_is_neither_changed_nor_added_to(said, format, source, expected):
    assert said(source, format) == expected
