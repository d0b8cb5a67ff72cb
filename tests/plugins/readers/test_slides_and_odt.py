import io
import zipfile

import pptx
import pytest

import nutgraf


def test_slides_read_in_the_order_in_which_they_are_shown(outline):
    deck = pptx.Presentation()

    def slide(layout, title):
        made = deck.slides.add_slide(deck.slide_layouts[layout])
        made.shapes.title.text = title
        return made

    slide(0, "Night ferry")
    routes = slide(1, "Routes")
    routes.placeholders[1].text = "Uist daily\nBarra on\vMondays"
    routes.notes_slide.notes_text_frame.text = "Barra may close."
    slide(1, "Hidden").element.set("show", "0")
    shapes = slide(5, "Fares").shapes
    cells = shapes.add_table(3, 2, 0, 0, 9, 9).table.iter_cells()
    for cell, text in zip(
        cells, "Port|Fare|Uist|12|Barra|It is free in winter.".split("|"), strict=True
    ):
        cell.text = text
    shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "儿童免费。"
    hidden = shapes.add_textbox(0, 0, 9, 9)
    hidden.text = "Hidden."
    hidden.element[0][0].set("hidden", "1")
    order = deck.element.find("{*}sldIdLst")
    order.insert(1, order[-1])
    deck.save(file := io.BytesIO())

    assert outline(file.getvalue(), "pptx") == [
        ("title", "Night ferry"),
        ("heading", "Fares"),
        ("paragraph", "It is free in winter."),
        ("paragraph", "儿童免费。"),
        ("heading", "Routes"),
        ("list_item", "Uist daily"),
        ("list_item", "Barra on Mondays"),
        ("paragraph", "Barra may close."),
    ]
    extras = nutgraf.Pipeline().read(file.getvalue(), format="pptx").extras
    assert next(iter(extras)).text == "Port: Uist | Fare: 12"


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Bookings doubled after the new timetable came in", "paragraph"),
        ("新时刻表实施后订票量翻了一番", "paragraph"),
        ("Bookings by month", "heading"),
    ],
)
def test_a_statement_above_nothing_but_a_picture_is_prose(outline, title, kind):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[5]).shapes
    shapes.title.text = title
    shapes.add_shape(1, 0, 0, 9, 9)
    deck.save(file := io.BytesIO())
    assert outline(file.getvalue(), "pptx") == [(kind, title)]


def odt(body, styles="", manifest=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:{name}"' for name in "office text style table draw".split()
    )
    content = f"<office:automatic-styles>{styles}</office:automatic-styles>{body}"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("META-INF/manifest.xml", f"<manifest>{manifest}</manifest>")
        archive.writestr("content.xml", f"<office:content {spaces}>{content}</office:content>")
    return file.getvalue()


def test_an_opendocument_text_reads_as_it_is_shown(outline):
    styles = """
    <style:style style:name="T1"><style:text-properties text:display="none"/></style:style>
    <style:style style:name="T2" style:parent-style-name="T1"/>
    <style:style style:name="T3"><style:text-properties style:text-position="super 58%"/>
    </style:style>"""
    body = """
    <text:tracked-changes><text:deletion><text:p>Hidden.</text:p></text:deletion>
    </text:tracked-changes>
    <text:table-of-content><text:p>Hidden 1</text:p></text:table-of-content>
    <text:h text:outline-level="2">Fares</text:h>
    <text:p>It takes<text:s/>10<text:span text:style-name="T3">3</text:span><text:note>
    <text:note-citation>1</text:note-citation><text:p>Hidden.</text:p></text:note>
    cars<office:annotation>
    <text:p>Hidden.</text:p></office:annotation><text:span text:style-name="T2">Hidden</text:span>.
    </text:p>
    <text:section text:display="none"><text:p>Hidden.</text:p></text:section>
    <text:list><text:list-item><text:p><text:a>儿童免费。</text:a></text:p></text:list-item></text:list>
    <table:table><table:table-row><table:table-cell><text:p>Barra</text:p></table:table-cell>
    <table:table-cell><text:p>It is free in winter.</text:p></table:table-cell></table:table-row>
    </table:table>"""
    assert outline(odt(body, styles), "odt") == [
        ("heading", "Fares"),
        ("paragraph", "It takes 10³ cars."),
        ("list_item", "儿童免费。"),
        ("paragraph", "It is free in winter."),
    ]


@pytest.mark.parametrize(
    ("format", "data", "message"),
    [
        ("odt", b"It sails.", "not an OpenDocument file"),
        ("odt", odt("<text:p>"), "damaged"),
        ("odt", odt("", manifest="<encryption-data/>"), "encrypted"),
        ("pptx", odt(""), "not a PowerPoint file"),
        ("pptx", b"\xd0\xcf\x11\xe0\xa1\xb1", "old .ppt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_says_what_it_is(format, data, message):
    with pytest.raises(nutgraf.NutgrafError, match=message) as raised:
        nutgraf.sentences(data, format=format)
    assert not isinstance(raised.value, nutgraf.PluginError)


def test_an_embedded_formula_leaves_no_hole_in_its_sentence(said):
    def frame(folder):
        names = 'xmlns:d="urn:drawing" xmlns:l="urn:link"'
        return f'<d:frame {names}><d:object l:href="./{folder}"/></d:frame>'

    half = frame("Object 1")
    data = io.BytesIO(
        odt(f"<text:p>Add 3{half} cups.{frame('Chart')}</text:p><text:p>{half}</text:p>")
    )
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("Chart/content.xml", "<chart><p>Hidden</p></chart>")
        archive.writestr(
            "Object 1/content.xml",
            '<?xml version="1.0"?>\n<math>\n <semantics>\n <mfrac>\n <mn>1</mn>\n <mn>2</mn>\n'
            "</mfrac><annotation>1 over 2</annotation></semantics></math>",
        )
    assert said(data.getvalue(), "odt") == ["Add 3 1/2 cups."]


def test_a_title_field_is_a_part_of_its_sentence(said):
    body = "<text:p>Read the <text:title>Winter Plan</text:title> first.</text:p>"
    assert said(odt(body), "odt") == ["Read the Winter Plan first."]


def test_no_slide_loses_its_sentences_to_a_title_or_to_the_references_before_it(said):
    deck = pptx.Presentation()
    for title, body in [
        ("Fares fell by half in May.", ""),
        ("References", "Holm, A. (2019). Ferries."),
        ("", "We ask for two boats."),
        ("References", "Our customers say that it never sinks."),
    ]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.save(file := io.BytesIO())
    assert said(file.getvalue(), "pptx") == [
        "Fares fell by half in May.",
        "We ask for two boats.",
        "Our customers say that it never sinks.",
    ]


def test_a_statement_above_a_chart_with_labels_is_prose(outline):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[5]).shapes
    shapes.title.text = "Sales rose 12% in the north"
    shapes.add_textbox(0, 0, 9, 9).text = "Source: finance team"
    deck.save(file := io.BytesIO())
    assert outline(file.getvalue(), "pptx")[0] == ("paragraph", "Sales rose 12% in the north")


def test_typed_bullets_breaks_and_arrows_read_as_they_look(outline):
    deck = pptx.Presentation()
    box = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9)
    box.text = "Our plan\v• Buy a boat\v- Hire a crew\v\vIt is\v- 5 outside\nRain \uf0e0 delay"
    properties = box.text_frame.paragraphs[1].runs[0].font._element
    properties.append(properties.makeelement(pptx.oxml.ns.qn("a:sym"), typeface="Wingdings"))
    deck.save(file := io.BytesIO())
    assert outline(file.getvalue(), "pptx") == [
        ("paragraph", "Our plan"),
        ("list_item", "Buy a boat"),
        ("list_item", "Hire a crew"),
        ("paragraph", "It is - 5 outside"),
        ("paragraph", "Rain → delay"),
    ]


@pytest.mark.parametrize(
    ("opening", "lines"),
    [
        ("<text:list-item><text:p>References</text:p></text:list-item>", ["Two photographs"]),
        ("<text:h>References</text:h>", ["Please name two referees by May 2026.", "Be brief."]),
        ("<text:h>References</text:h>", ["Unfortunately, neither has replied."]),
        ("<text:h>References</text:h><text:p>https://a.example</text:p>", ["Do read it by May."]),
    ],
)
def test_the_word_references_hides_no_prose(outline, opening, lines):
    body = opening + "".join(f"<text:p>{line}</text:p>" for line in lines)
    assert outline(odt(body), "odt")[-len(lines) :] == [("paragraph", line) for line in lines]


def test_prose_below_references_that_cite_nothing_is_read(outline):
    body = "<text:p>References:</text:p><text:p>Dr Roe</text:p><text:p>You start in May.</text:p>"
    assert outline(odt(body), "odt") == [("paragraph", "You start in May.")]


def test_a_transcript_in_opendocument_reads_as_one(outline):
    turns = [
        ("0:0:0.0 --> 0:0:3.2", "Ada Quill", "We need tiles."),
        ("0:0:4.0 --> 0:0:7.1", "Ben Roe", "I agree."),
        ("0:0:8.0 --> 0:0:9.5", "Ada Quill", "Buy them."),
    ]
    body = "".join(f"<text:p>{'<text:line-break/>'.join(turn)}</text:p>" for turn in turns)
    found = nutgraf.sentences(odt(body), format="odt")
    assert [each.text for each in found] == ["We need tiles.", "I agree.", "Buy them."]


def test_the_label_of_an_arrow_is_no_prose(outline):
    body = "<text:p><draw:line><text:p>yes</text:p></draw:line>Ships\n\n sail.</text:p>"
    assert outline(odt(body), "odt") == [("paragraph", "Ships sail.")]
