"""What site generators and note-taking tools add to Markdown."""

# ruff: noqa: E501 - one sample a line

import pytest

import nutgraf

SAILS, DOCKS = "It sails.", "It docks."
BOTH = [SAILS, DOCKS]

SAMPLES = [
    # Obsidian
    ("It %%never%% sails. It docks. ^a1b2c3", BOTH),
    ("It sails.\n%%\nHidden.\n\nHidden too.\n%%\nIt docks.", BOTH),
    ("Use %%time here and %%capture there.", ["Use %%time here and %%capture there."]),
    ("It is 50%% full and 50%% empty.", ["It is 50%% full and 50%% empty."]),
    ("Stop it with ^C", ["Stop it with ^C"]),
    ("It ==sails==. 这是==重点==内容。If a == b or c == d, go.", [SAILS, "这是重点内容。", "If a == b or c == d, go."]),
    ("> [!tip] Timetable\n> It sails.", [SAILS]),
    ("> [!NOTE]\n> It sails.", [SAILS]),
    ("> [!note] It sails.\n> It docks.", BOTH),
    ("> [!NOTE] The boat\n> sails at ten.", ["The boat sails at ten."]),
    ("> [!warning] Never leave the harbour in a storm or in thick fog\n> It docks.", ["Never leave the harbour in a storm or in thick fog", DOCKS]),
    ("```ad-note\ntitle: Hidden\nIt sails.\n```\nIt docks.", BOTH),
    # MDX
    ("import {\n  A,\n  B,\n} from 'x';\nimport './a.css';\n\nIt sails.", [SAILS]),
    ("export function A() {\n  const b = 1;\n\n  return b;\n}\n\nIt sails.", [SAILS]),
    ("You can\nimport data from 'old' files.", ["You can import data from 'old' files."]),
    ("It {/* never */} sails.\n\n{/*\nHidden.\n\nHidden.\n*/}", [SAILS]),
    ('<Tabs>\n  <Tab\n    items={[{a: 1}]}\n  >\n    It *sails*\n    at ten.\n\n    ```\n    hidden\n    ```\n  </Tab>\n</Tabs>\n\nIt docks.', ["It sails at ten.", DOCKS]),
    ("<Note>\n\n\t渡轮每晚\n\t十点起航。\n\n</Note>", ["渡轮每晚十点起航。"]),
    ("It <Tip text={'a b'}>sails</Tip>.<Cite ids={['a', 'b']}/> It docks.", BOTH),
    # MyST
    ("````{warning} It sails.\n:class: a\n\n```py\nhidden\n```\nIt docks.\n````\n\n```\nhidden\n```", BOTH),
    ("```{admonition} Title\n---\nclass: a\n---\nIt sails.\n```\n\nIt docks.\n\n```{code-cell}\nhidden\n```", BOTH),
    ("```{warning}\n    It sails.\n```", [SAILS]),
    (":::{note}\nIt sails.\n:::\n\n% Hidden.\n\n+++\n\n:::{math}\nx = 1\n:::\nIt docks.", BOTH),
    ("See {ref}`the map <a>`, {term}`tide` and 10{sup}`6` {py:func}`go`.", ["See the map, tide and 10^6 go."]),
    # MkDocs, Docusaurus and Pandoc
    ('- Boats\n\n    !!! note "Times"\n        It sails.\n\n        === "A"\n\n            It docks.\n\n                hidden', ["Boats", *BOTH]),
    ('!!! danger "It sails."\n    It docks.', BOTH),
    (":::tip[Times]\nIt sails.\n:::\n\n::: {.callout-note title=\"A\"}\nIt docks.\n:::", BOTH),
    ('--8<-- "a.md"\n\n--8<--\na.md\n--8<--\n\nIt sails.\n\n*[RIB]: Rigid boat', [SAILS]),
    ('It [sails](a){ .button target="_blank" }.\n{ #id }\n\nIt [docks]{.smallcaps}.', BOTH),
    ("Set it to {a=1}", ["Set it to {a=1}"]),
    ("It {--never --}{++sails++}.{>>Sure?<<} It {~~sinks~>docks~~}.", BOTH),
    ("It sails.^[A long note.] It docks.[^lost]", BOTH),
    ("Ferry\n: It sails.", ["Ferry", SAILS]),
    ("Thanks to [@ann].\n\n[@ann]: https://a.b", ["Thanks to @ann."]),
    (":ship: :anchor: It sails.", [SAILS]),
    # Templates
    ('It [sails]({{ "/a/" | url }}). It [docks]({{< ref "b" >}}).', BOTH),
    ("{{< highlight go >}}\nHidden.\n\n* Hidden.\n{{< /highlight >}}\n\n{{% note %}}\n    It sails.\n{{% /note %}}", [SAILS]),
    ("{% comment %}\nHidden.\n{% endcomment %}\n{% include a.html %}\n\nIt sails.", [SAILS]),
    # HTML within it
    ('It <del>never </del>sails. It <span style="display:none"><span>a</span> b</span>docks.', BOTH),
    ("<div hidden>\n\nHidden.\n\n<div>\n\nHidden.\n\n</div>\n\nHidden.\n\n</div>\n\nIt sails.", [SAILS]),
    ("It sails. <!-- Hidden.\n\nHidden. --> It docks.", BOTH),
    ("It gives a List<String> for <your name>.", ["It gives a List<String> for <your name>."]),
    ("It is 10<sup>-6</sup> m.<sup>[1](#a)</sup>", ["It is 10⁻⁶ m."]),
    ("It sails.<sup>[6]()</sup>", [SAILS]),
    # Numbers
    ("It takes ~5~ or 3~4 days.", ["It takes ~5~ or 3~4 days."]),
    ("Pay US$5, HK$ 40 or 5$/6$.", ["Pay US$5, HK$ 40 or 5$/6$."]),
    ("Pay $5 (or 4$) now, or $5/day to 50$ a year.", ["Pay $5 (or 4$) now, or $5/day to 50$ a year."]),
    ("!!! what a boat", ["!!! what a boat"]),
    ("Go to $HOME/$USER with $2^n$ tries.", ["Go to $HOME/$USER with 2^n tries."]),
    # Tables
    ("- It sails.\n| a | b |\n|---|---|\n| 1 | 2 |\nIt docks.", BOTH),
    ("It sails.\na | b\n--- | --- | ---\n1 | 2", [SAILS]),
    ("```\nhidden\n```\t\n\nIt sails.", [SAILS]),
    # Nothing is masked in code.
    ("```\n%%\n```\n\nIt sails.\n\n```\n%%\n```", [SAILS]),
    ("Type `%%` and `%%`.", ["Type %% and %%."]),
]  # fmt: skip


@pytest.mark.parametrize(("source", "expected"), SAMPLES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_what_was_said_is_read(said, source, expected, line_end):
    assert said(source.replace("\n", line_end), "markdown") == expected


@pytest.mark.parametrize(
    ("source", "heading"),
    [
        ("## GET /users/{id}", "GET /users/{id}"),
        ("## Fares {#fares .wide}", "Fares"),
        ("## Fares {-}", "Fares"),
        ("##票价", "票价"),
    ],
)
def test_a_heading_loses_its_attributes_and_nothing_else(outline, source, heading):
    assert outline(source, "markdown") == [("heading", heading)]
    assert nutgraf.Pipeline().read(source, format="markdown").blocks[0].level == 2


@pytest.mark.parametrize(
    ("body", "headings"),
    [
        ("It sails.", [("title", "Night: ferry")]),
        ("# Night: Ferry\n\nIt sails.", [("title", "Night: Ferry")]),
        ("# Fares\n\nIt sails.", [("title", "Night: ferry"), ("heading", "Fares")]),
    ],
)
def test_the_front_matter_gives_the_title_once(outline, body, headings):
    blocks = outline(f'---\ndate: 2030\ntitle: "Night: ferry"\n---\n{body}', "markdown")
    assert blocks == [*headings, ("paragraph", SAILS)]


@pytest.mark.parametrize(
    ("page", "sentence"),
    [
        ('{\r\n  "title": "Ferry",\r\n  "menu": {"weight": 2}\r\n}\r\nShips sail.', "Ships sail."),
        ('{"a": 1} is an object.', '{"a": 1} is an object.'),
    ],
)
def test_json_front_matter_is_no_prose(page, sentence):
    assert [each.text for each in nutgraf.sentences(page, format="markdown")] == [sentence]


@pytest.mark.parametrize("hard_break", ["  \n", "  \r\n", "\\\n"])
@pytest.mark.parametrize(
    ("lines", "is_parted"),
    [
        (("潮汐表", "内置三百个港口的潮汐数据，无需联网即可查询。"), True),
        (("Tide tables", "The tides of three hundred ports are built in."), True),
        (("Tide tables", "are built in for three hundred ports."), False),
        (("The tides of three hundred ports in England and", "Wales are built in."), False),
        (("内置三百个港口的潮汐数据以及全部航线的时刻", "表，无需联网即可查询。"), False),
    ],
)
def test_a_hard_break_parts_a_label_from_its_text_but_no_wrapped_line(hard_break, lines, is_parted):
    found = nutgraf.sentences("# Berthwise\n\n" + hard_break.join(lines), format="markdown")
    assert len(found) == 1 + is_parted
    assert found[0].text.startswith(lines[0])


def test_trailing_spaces_on_every_line_are_no_hard_breaks():
    source = (
        "# Berthwise\n\nWe asked the\nHarbour Authority for the tides of three hundred ports.\n"
    )
    spoilt = source.replace("\n", "  \n")
    assert len(nutgraf.sentences(spoilt, format="markdown")) == 1
    meant = spoilt.replace("the  \n", "the    \n")
    assert len(nutgraf.sentences(meant, format="markdown")) == 2


def test_a_no_break_space_after_the_hash_still_makes_a_heading():
    source = "#\xa0Berthwise\n\nIt plans moorings.\n\n##\xa0Tides\n\nThey are built in.\n"
    titles = [section.title for section in nutgraf.outline(source, format="markdown")]
    assert titles == ["Berthwise", "Tides"]
