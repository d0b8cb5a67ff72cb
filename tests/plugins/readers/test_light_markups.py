"""reStructuredText, AsciiDoc and Org, and what all markups do with a reference or a variable."""

# ruff: noqa: E501 - one sample a line

import pytest

import nutgraf

PIPELINE = nutgraf.Pipeline()
SAILS, DOCKS = "It sails.", "It docks."
BOTH = [SAILS, DOCKS]

SAMPLES = [
    ("rst", ".. Error:: It sails.\n\n   It docks.", BOTH),
    ("rst", ".. deprecated:: 3.1 It sails.\n.. seealso:: It docks.", BOTH),
    ("rst", "- It sails.\n\n..\n\n   It docks.\n\n..\n   Hidden.", BOTH),
    ("rst", ":Date: May 9\n:Decision: The boat sails at ten.", ["The boat sails at ten."]),
    ("rst", "|q| |logo| sails\\ |dots|\n\n.. |q| replace:: The *Queen of Uist*\n.. |logo| image:: a.png\n.. |dots| unicode:: U+2026", ["The Queen of Uist sails…"]),
    ("rst", "Take 10\\ :sup:`6` of :index:`them` [3]_.", ["Take 10⁶ of them."]),
    ("asciidoc", ":b: Queen of Uist\n:full: The *{b}*\n\n{full} sails.\n\n:b: Tern\n\nThe {b} docks.", ["The Queen of Uist sails.", "The Tern docks."]),
    ("asciidoc", ":url: https://a.b\n\nIt {url}/c[sails]. It [.line-through]#never #docks.", BOTH),
    ("asciidoc", ":a:\n\nifdef::a[]\nIt sails.\nendif::[]\nifdef::b[]\nifndef::c[]\nHidden.\nendif::[]\nHidden.\nendif::[]\n\nIt docks.", BOTH),
    ("asciidoc", "Run it:\n----\ncode\n----\n<1> It sails.", ["Run it:", SAILS]),
    ("asciidoc", "Take 10^6^ in C++ or C++ ++[++sic++]++.", ["Take 10⁶ in C++ or C++ [sic]."]),
    ("asciidoc", "When does it sail?::\nIt sails.", ["When does it sail?", SAILS]),
    ("org", "#+MACRO: q Queen of Uist\nThe {{{q}}} +never+ sails at +5 to 10+.", ["The Queen of Uist sails at +5 to 10+."]),
]  # fmt: skip
UNRESOLVED = [
    ("markdown", "在 :eqref:`eq_loss`中最小化损失。", "在 eq_loss中最小化损失。", "eq_loss"),
    ("markdown", "See {numref}`fig-map` now.", "See fig-map now.", "fig-map"),
    ("markdown", "As shown in [@holm], it sails [@ross].", "As shown in [@holm], it sails.", "[@holm]"),
    ("markdown", "{{ site.name }} sails.", "{{ site.name }} sails.", "{{ site.name }}"),
    ("markdown", "Use version\n{{< version >}}\nor later.", "Use version {{< version >}} or later.", "{{< version >}}"),
    ("rst", "It is in [HOLM]_, they say [2]_.", "It is in [HOLM], they say.", "[HOLM]"),
    ("rst", "Use |release| now.", "Use |release| now.", "|release|"),
    ("asciidoc", ":a: {a}\n\nUse {b} now.", "Use {b} now.", "{b}"),
    ("org", "We follow the work of [cite:@holm].", "We follow the work of [@holm].", "[@holm]"),
    ("latex", r"As shown in~\cite{holm}, it sails~\cite{ross}.", "As shown in [holm], it sails.", "[holm]"),
    ("latex", r"See Figure~\ref{fig:map}.", "See Figure fig:map.", "fig:map"),
    ("latex", r"We propose \ours, a boat.", "We propose ours, a boat.", "ours"),
]  # fmt: skip


@pytest.mark.parametrize(("format", "source", "expected"), SAMPLES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_what_was_said_is_read(said, format, source, expected, line_end):
    assert said(source.replace("\n", line_end), format) == expected


@pytest.mark.parametrize(("format", "source", "sentence", "placeholder"), UNRESOLVED)
def test_what_cannot_be_resolved_leaves_no_hole(said, format, source, sentence, placeholder):
    assert said(source, format) == [sentence]
    prose = nutgraf.Prose([PIPELINE.read(source, format=format)])
    [start], [end] = prose.inline_spans("placeholder")
    assert prose.text[start:end] == placeholder


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("rst", "=====\nFerry\n=====\n\nFares\n=====\n\n票价\n--\n\nTimes\n=====\n"),
        ("asciidoc", "Ferry\n=====\n\nFares\n-----\n\n票价\n~~~~\n\nTimes\n-----\n"),
    ],
)
def test_the_way_a_heading_is_underlined_gives_its_level(format, source):
    assert [block.level for block in PIPELINE.read(source, format=format).blocks] == [1, 2, 3, 2]


def test_a_value_longer_than_its_name_is_one_span_and_is_never_split():
    source = ":a: It sails. It docks. It rests.\n\n{a} Pay now."
    sentences = nutgraf.sentences(source, format="asciidoc")
    assert [(each.text, source[each.start : each.end]) for each in sentences] == [
        ("It sails. It docks. It rests.", "{a}"),
        ("Pay now.", "Pay now."),
    ]


def test_variables_cannot_blow_a_file_up():
    with pytest.raises(nutgraf.NutgrafError, match="ten times its own size"):
        PIPELINE.read(f":a: {'x' * 1900}\n\n{'{a}' * 1000}", format="asciidoc")
