import pytest

import nutgraf
from packed import docx, paragraph, run

RAISED = '<w:vertAlign w:val="superscript"/>'


def style(id, name="", based_on="", body=""):
    named = f'<w:name w:val="{name or id}"/><w:basedOn w:val="{based_on}"/>'
    return f'<w:style w:styleId="{id}">{named}{body}</w:style>'


def in_style(id, text):
    return paragraph(run(text), f'<w:pStyle w:val="{id}"/>')


def table(*rows):
    def cell(text):
        return f"<w:tc>{text if text.startswith('<') else paragraph(run(text))}</w:tc>"

    return (
        "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows) + "</w:tbl>"
    )


def field(instruction, result=""):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    if not instruction.startswith("<"):
        instruction = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return begin + instruction + (separate + result if result else "") + end


def math(name, **parts):
    inner = "".join(f"<m:{k}><m:r><m:t>{v}</m:t></m:r></m:{k}>" for k, v in parts.items())
    return f"<m:oMath><m:{name}>{inner}</m:{name}></m:oMath>"


def test_prose_in_tables_is_read_and_data_is_not(said):
    inner = table(["Who", "What"], ["Ann", "Order new ropes before the winter"])
    body = table(["Item", "Notes"], ["Fares", "They rise in May."], ["码头", "码头五月关闭。"])
    body += table(["Ann Ross, Ferries Ltd.", "12.50"], ["Ropes", inner])
    assert said(docx(body), "docx") == [
        "They rise in May.",
        "码头五月关闭。",
        "Order new ropes before the winter",
    ]


def test_rows_and_code_are_read_on_request():
    body = table(["Port", "Fare"], ["Uist", "12"]) + table(["Name:", "Ann"])
    body += in_style("Code", "if late:") + in_style("Code", "    wait()")
    document = nutgraf.Pipeline().read(docx(body), format="docx")
    assert not document.blocks
    found = nutgraf.sentences(document.including(["tables", "code"]))
    assert found[0].text == "Port: Uist | Fare: 12"
    spans = [document.source[s.start : s.end] for s in found]
    assert spans == ["Uist | 12", "Name: | Ann", "if late:\n    wait()"]


@pytest.mark.parametrize(
    ("text", "is_prose"),
    [
        ("Table 2 (below) shows the fares.", True),
        ("Figure 3 – the map – shows the route.", True),
        ("Table 2.1 lists the ports.", True),
        ("Table 1 & 2 give the times.", True),
        ("表1 显示了各条航线的票价。", True),
        ("图 2-1 中，红线是夜间航线", True),
        ("Table 2: Fares by port.", False),
        ("Figure 3. The route.", False),
        ("Fig. 3 The route at night.", False),
        ("Table 2 – Fares", False),
        ("表1 各条航线的票价", False),
        ("图2-1：夜间航线", False),
    ],
)
def test_only_true_captions_are_left_out(said, text, is_prose):
    assert said(docx(paragraph(run(text.replace("&", "&amp;")))), "docx") == [text] * is_prose


@pytest.mark.parametrize(
    "name", ["Code of Conduct", "Postcode", "Unicode Text", "Stock", "Tocqueville"]
)
def test_a_style_is_not_judged_by_a_part_of_its_name(said, name):
    assert said(docx(in_style("s", "Wear a vest"), styles=style("s", name)), "docx") == [
        "Wear a vest"
    ]


def test_styles_inherit_outline_levels_and_hiding(outline):
    styles = [
        style("mine", based_on="a1"),
        style("level", body='<w:pPr><w:outlineLvl w:val="2"/></w:pPr>'),
        style("deeper", based_on="level"),
        style("body", based_on="a1", body='<w:pPr><w:outlineLvl w:val="9"/></w:pPr>'),
        style("hidden", body="<w:rPr><w:vanish/></w:rPr>"),
        style("aside", based_on="hidden"),
        style("loop", based_on="loop"),
    ]
    clause = "The passenger shall show a valid ticket whenever one of the crew asks for it."
    body = [
        *(in_style(id, id) for id in ("mine", "deeper", "body", "aside", "loop")),
        paragraph(
            run("shown") + run("not", '<w:rStyle w:val="aside"/>') + run("no", "<w:strike/>")
        ),
        paragraph(run("again", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="aside"/>'),
        in_style("a1", clause),
    ]
    assert outline(docx("".join(body), styles="".join(styles)), "docx") == [
        ("heading", "mine"),
        ("heading", "deeper"),
        *(("paragraph", text) for text in ("body", "loop", "shown", "again", clause)),
    ]


def test_the_prompt_of_a_content_control_is_not_text(said):
    def control(content, properties="<w:showingPlcHdr/>"):
        return (
            f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"
        )

    body = control(paragraph(run("Click here.")) * 2)
    body += paragraph(control(run("Choose an item.")) + control(run("It sails."), ""))
    assert said(docx(body), "docx") == ["It sails."]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (math("f", num="1", den="2"), "1/2"),
        (run("3") + math("f", num="1", den="2"), "3 1/2"),
        (math("f", num="a+b", den="2"), "(a+b)/2"),
        (math("sSup", e="10", sup="6"), "10⁶"),
        (math("sSup", e="2", sup="n"), "2^n"),
        (math("rad", deg="", e="2"), "√2"),
        (run("3") + field(r"EQ \f(1,4)"), "3 1/4"),
        (run("10") + run("-", RAISED) + run("3", RAISED), "10⁻³"),
        (run("40 m") + run("2", RAISED), "40 m²"),
        (run("ropes") + run("1-3", RAISED), "ropes"),
        (run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"), "5 μg"),
        (field(field("MERGEFIELD n", run("7")), run("none")), "none"),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_numbers_keep_their_values(said, content, expected):
    body = paragraph(run("It takes ") + content + run(" in all."))
    assert said(docx(body), "docx") == [f"It takes {expected} in all."]


def test_a_drop_cap_joins_its_word(said):
    body = paragraph(run("T"), '<w:framePr w:dropCap="drop"/>') + paragraph(run("he ferry sails."))
    assert said(docx(body), "docx") == ["The ferry sails."]


def test_the_prose_of_a_text_box_is_read_once(said):
    content = paragraph(run("Fares rise in May.")) + paragraph(run("Deck"))
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    drawing = f"<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>"
    body = paragraph(run("It ") + drawing + run("sails."))
    assert said(docx(body), "docx") == ["Fares rise in May.", "It sails."]


def test_a_transcript_from_teams_reads_as_turns():
    turns = [("Ann Ross", "It is late."), ("Bo Li", "We can wait."), ("Ann Ross", "Good.")]
    body = "".join(
        paragraph(run(f"{name}   ", "<w:b/>") + run(f"0:0{n}") + "<w:r><w:br/></w:r>" + run(words))
        for n, (name, words) in enumerate(turns)
    )
    document = nutgraf.Pipeline().read(docx(body), format="docx")
    assert [(b.speaker, document.source[b.start : b.end]) for b in document.blocks] == turns


def test_a_number_that_is_raised_by_hand_is_a_power(said):
    raised = '<w:position w:val="8"/>'
    body = f"<w:p>{run('It took', raised)}{run(' 10')}{run('6', raised)}{run(' cars.')}</w:p>"
    assert said(docx(body), "docx") == ["It took 10⁶ cars."]
