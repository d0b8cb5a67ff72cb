"""Table rows and code blocks, which a document includes on request."""

# ruff: noqa: E501 - one sample a line

import json
import pickle

import pytest

import nutgraf

PIPELINE = nutgraf.Pipeline()
ROWS = ["Who: Adult | Fare: £4. Cash.", "Who: 儿童 | Fare: 0"]
CODE = "if late:\n    wait(1)  # Ten. Or more.\n\nsail()"


def indented(text, margin):
    return "\n".join(margin + line for line in text.split("\n"))


MARKDOWN_TABLE = "| Who | Fare |\n|---|--:|\n| **Adult** | £4. Cash. |\n| 儿童 | `0` |"
HTML_TABLE = "<table><caption>A<thead><tr><th>Who<th>Fare<tbody><tr><td><b>Adult</b><td>&pound;4. Cash.<tr hidden><td>a<td>b<tr><td>儿童</td><td>0</td></tr></table>"
TABLES = [
    ("markdown", MARKDOWN_TABLE),
    ("markdown", indented(MARKDOWN_TABLE, "> ")),
    ("markdown", "Who | Fare\n--|--\nAdult | £4. Cash.\n儿童 | 0"),
    ("markdown", HTML_TABLE),
    ("html", HTML_TABLE),
    ("org", "| Who | Fare |\n|---+---|\n| *Adult* | £4. Cash. |\n| 儿童 | 0 |"),
    ("rst", "=====  ====\nWho    Fare\n=====  ====\nAdult  £4.\n       Cash.\n儿童   0\n=====  ===="),
    ("rst", "+-------+-------+\n| Who   | Fare  |\n+=======+=======+\n| Adult | £4.   |\n|       | Cash. |\n+-------+-------+\n| 儿童  | ``0`` |\n+-------+-------+"),
    ("rst", ".. list-table:: A\n   :header-rows: 1\n\n   * - Who\n     - Fare\n   * - Adult\n     - £4.\n       Cash.\n   * - 儿童\n     - 0"),
    ("rst", '.. csv-table::\n   :header: "Who", "Fare"\n\n   Adult, "£4. Cash."\n   儿童, 0'),
    ("asciidoc", "|===\n|Who |Fare\n\n|*Adult*\n|£4. Cash.\n\n|儿童 |0\n|==="),
    ("asciidoc", '[cols="1,2",options="header"]\n.A\n|===\n|Who\n|Fare\n|Adult |£4. Cash.\n|儿童 |0\n|==='),
    ("latex", "\\begin{table}\\begin{tabular}{lr}\\toprule\nWho & Fare \\\\ \\midrule\n\\textbf{Adult} & \\pounds4. Cash. \\\\\n儿童 & 0 \\\\\n\\bottomrule\\end{tabular}\\end{table}"),
]  # fmt: skip
CODE_BLOCKS = [
    ("markdown", f"```python\n{CODE}\n```"),
    ("markdown", indented(CODE, "    ")),
    ("markdown", indented(f"~~~\n{CODE}\n~~~", "> ")),
    ("markdown", "!!! note\n" + indented(f"```\n{CODE}\n```", "    ")),
    ("markdown", "{{< highlight python >}}\n" + CODE + "\n{{< /highlight >}}"),
    ("html", f"<pre><code><span class=linenos>1</span>{CODE.replace('wait', '<b>wait</b>')}</code></pre>"),
    ("rst", "::\n\n" + indented(CODE, "   ")),
    ("rst", ".. code-block:: python\n   :linenos:\n\n" + indented(CODE, "   ")),
    ("asciidoc", f"[source,python]\n----\n{CODE}\n----"),
    ("org", f"#+begin_src python\n{indented(CODE, '  ')}\n#+end_src"),
    ("latex", f"\\begin{{minted}}{{python}}\n{CODE}\n\\end{{minted}}"),
]  # fmt: skip


def between_sentences(format, markup, line_end):
    gap = "<p>" if format == "html" else "\n\n"
    source = f"It sails.{gap}{markup}{gap}It docks.".replace("\n", line_end)
    return pickle.loads(pickle.dumps(PIPELINE.read(source, format=format)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("format", "table"), TABLES)
def test_a_row_is_one_sentence_with_its_header(said, format, table, line_end):
    document = between_sentences(format, table, line_end)
    assert said(document) == said(document.including(["code"])) == ["It sails.", "It docks."]
    sentences = nutgraf.sentences(document.including(["tables"]))
    assert [each.text for each in sentences] == ["It sails.", *ROWS, "It docks."]
    first, second = (document.source[each.start : each.end] for each in sentences[1:3])
    assert "Adult" in first and "Cash." in first and "Who" not in first and "儿童" not in first
    assert "儿童" in second and "0" in second and "Cash" not in second


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("format", "code"), CODE_BLOCKS)
def test_code_is_one_sentence_with_its_line_breaks(said, format, code, line_end):
    document = between_sentences(format, code, line_end)
    assert said(document) == ["It sails.", "It docks."]
    prose = nutgraf.Prose([document.including(["code"])])
    starts = prose.block_starts.tolist()
    assert [block.kind for block in prose.blocks] == ["paragraph", "code", "paragraph"]
    assert prose.sentence_text(starts[1], starts[2] - 1) == CODE
    [_, sentence, _] = nutgraf.sentences(document.including(["code"]))
    typed = document.source[sentence.start : sentence.end]
    assert typed.startswith("if late:") and typed.endswith("sail()")


def test_a_notebook_has_code_cells_and_tables():
    cells = [("markdown", MARKDOWN_TABLE), ("code", CODE), ("code", "")]
    source = json.dumps(
        {"cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]}
    )
    extras = [each for each in PIPELINE.read(source, format="ipynb").extras if each.text]
    assert [each.text for each in extras] == [*ROWS, CODE]
    assert source[extras[2].start : extras[2].end].startswith("if late:")
    assert source[extras[2].start : extras[2].end].endswith("sail()")


def test_merged_cells_keep_the_columns_in_line(said):
    source = (
        "<table><tr><th rowspan=2>Who<th colspan=2>Fare<tr><th>Day<th>Night"
        "<tr><td rowspan=2>Adult<td>4<td>6<tr><td>3<td>5</table>"
    )
    assert said(PIPELINE.read(source, format="html").including("tables")) == [
        "Who: Adult | Fare Day: 4 | Fare Night: 6",
        "Who: Adult | Fare Day: 3 | Fare Night: 5",
    ]


@pytest.mark.parametrize(
    ("format", "table"),
    [
        ("rst", ".. list-table::\n   :header-rows: 1\n\n   * -\n     - Day\n     - Night\n   * - Adult\n     -\n     - 6"),
        ("rst", "=====  ===  =====\n\\      Day  Night\n=====  ===  =====\nAdult       6\n=====  ===  ====="),
        ("rst", "=====  ===  =====\n       Day  Night\n=====  ===  =====\nAdult       6\n=====  ===  ====="),
        ("markdown", "| | Day | Night |\n|-|-|-|\n| Adult || 6 |"),
        ("markdown", "||Day|Night|\n|:-:|:-:|:-:|\n|Adult||6|"),
        ("org", "| | Day | Night |\n|-\n| Adult | | 6 |"),
        ("asciidoc", "|===\n| |Day |Night\n\n|Adult | |6\n|==="),
        ("html", "<table><tr><td><th>Day<th>Night<tr><th>Adult<td><td>6</table>"),
        ("latex", "\\begin{tabular}{lll} & Day & Night\\\\\\hline Adult & & 6\\end{tabular}"),
    ],
)  # fmt: skip
def test_empty_cells_keep_the_columns_in_line(said, format, table):
    sentences = said(PIPELINE.read(table, format=format).including("tables"))
    assert [text.removeprefix("\\: ") for text in sentences] == ["Adult | Night: 6"]


def test_what_is_hidden_or_beside_the_article_stays_out(said):
    page = f"<aside><pre>a</pre></aside><nav>{HTML_TABLE}</nav><pre hidden>b</pre><p>It sails."
    notes = f"<!--\n{MARKDOWN_TABLE}\n-->\n\n%%\n```\na\n```\n%%\n\nIt sails."
    for source, format in (page, "html"), (notes, "markdown"):
        assert said(PIPELINE.read(source, format=format).including("tables,code")) == ["It sails."]


def test_an_unknown_kind_is_refused():
    with pytest.raises(nutgraf.UsageError, match="tables and code, not 'table'"):
        PIPELINE.read("It sails.").including(["table"])
