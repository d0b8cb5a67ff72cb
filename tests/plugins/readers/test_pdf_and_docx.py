import sys
import zlib

import pytest

import nutgraf
from packed import docx, paragraph, pdf, run


def test_a_pdf_reads_as_its_running_text(outline):
    first = [
        (72, 760, 10, "Harbour Review"),
        (72, 700, 18, "Night Ferry"),
        (72, 670, 10, "The well-known ferry leaves the har-"),
        (72, 658, 10, "bour at ten. Its captain is a well-"),
        (72, 646, 10, "known man."),
        (90, 634, 10, "The crossing takes all night, and"),
        (72, 622, 10, "the passengers sleep on the deck or"),
        (200, 400, 6, "Upper deck"),
        (72, 380, 10, "Figure 1: The decks of the ship."),
        (300, 40, 10, "1"),
    ]
    second = [
        (72, 700, 10, "in the lounge."),
        (150, 670, 10, "t = d / v"),
        (72, 640, 13, "References"),
        (72, 620, 10, "[1] A. Ross. Ferries of the north."),
        (300, 40, 10, "2"),
        (72, 760, 10, "Harbour Review"),
    ]
    kinds, texts = zip(*outline(pdf(first, second), "pdf"), strict=True)
    assert kinds == ("title", "paragraph", "paragraph")
    assert texts == (
        "Night Ferry",
        "The well-known ferry leaves the harbour at ten. Its captain is a well-known man.",
        "The crossing takes all night, and the passengers sleep on the deck or in the lounge.",
    )


def test_a_sentence_runs_on_into_the_next_column(said):
    left = [(72, 700, 10, "The ferry leaves the"), (72, 688, 10, "harbour at ten and it")]
    right = [(320, 700, 10, "docks at six. Nobody"), (320, 688, 10, "is ever late.")]
    assert said(pdf(left + right), "pdf") == [
        "The ferry leaves the harbour at ten and it docks at six.",
        "Nobody is ever late.",
    ]


def test_a_page_that_is_set_sideways(said):
    drawn = b"BT/F 10 Tf 0 1 -1 0 99 72 Tm(The ferry leaves the)Tj 0 -12 Td(Uist pier at ten.)Tj ET"
    found = said(pdf([], stream=zlib.compress(drawn)), "pdf")
    assert found == ["The ferry leaves the Uist pier at ten."]


def test_prose_after_the_word_references_is_kept(said):
    body = paragraph(run("References")) + paragraph(run("The ferry sails at ten. " * 8))
    assert said(docx(body), "docx") == ["The ferry sails at ten."] * 8


def test_a_word_file_reads_with_its_changes_accepted(outline):
    body = [
        paragraph(run("Night ferry"), '<w:pStyle w:val="a1"/>'),
        paragraph(
            run("It sails ") + "<w:del><w:r><w:delText>never</w:delText></w:r></w:del>",
            "<w:rPr><w:del/></w:rPr>",
        ),
        paragraph(
            f"<w:ins>{run('daily.')}</w:ins>"
            + run("12", '<w:vertAlign w:val="superscript"/>')
            + run("Hidden.", "<w:vanish/>")
            + "<w:r><w:instrText>PAGE</w:instrText></w:r>"
        ),
        f"<w:tbl><w:tr><w:tc>{paragraph(run('Hidden.'))}</w:tc></w:tr></w:tbl>",
        paragraph(run("Hidden 3"), '<w:pStyle w:val="TOC1"/>'),
        paragraph(run("Fares", "<w:b/>")),
        paragraph(f"<w:hyperlink>{run('儿童免费。')}</w:hyperlink>", "<w:numPr/>"),
        paragraph(run("References")),
        paragraph(run("A. Ross. Ferries of the north.")),
    ]
    assert outline(docx("".join(body)), "docx") == [
        ("heading", "Night ferry"),
        ("paragraph", "It sails daily."),
        ("heading", "Fares"),
        ("list_item", "儿童免费。"),
    ]


def test_an_entity_is_not_followed(said, tmp_path):
    (tmp_path / "other.txt").write_text("Leaked.")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert said(docx(paragraph(run("It sails. &e;")), entity), "docx") == ["It sails."]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<11><11>]"


@pytest.mark.parametrize(
    ("format", "data", "message"),
    [
        ("pdf", pdf([]), "scan"),
        ("pdf", pdf([(72, 700, 10, "It sails.")], trailer=LOCK), "encrypted"),
        ("pdf", b"It sails.", "not a PDF"),
        ("docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "encrypted"),
        ("docx", b"It sails.", "not a Word file"),
        ("docx", docx("<w:p>"), "damaged"),
        ("docx", docx(paragraph(run("a" * 999) * 17_000)), "limit of 16 MB"),
        ("docx", docx("<w:p>" * 5000 + "</w:p>" * 5000), "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_says_what_it_is(format, data, message):
    with pytest.raises(nutgraf.NutgrafError, match=message) as raised:
        nutgraf.sentences(data, format=format)
    assert not isinstance(raised.value, nutgraf.PluginError)


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_a_file_that_unpacks_past_the_limit_is_refused(format, monkeypatch):
    monkeypatch.setattr(nutgraf.files, "MAX_UNPACKED_SIZE", 1 << 20)
    blanks = " " * (2 << 20)
    data = docx(blanks) if format == "docx" else pdf([], stream=zlib.compress(blanks.encode()))
    with pytest.raises(nutgraf.NutgrafError, match="unpacks to more than the limit of 1 MB"):
        nutgraf.sentences(data, format=format)


@pytest.mark.parametrize(("format", "module"), [("pdf", "pypdfium2"), ("docx", "lxml.etree")])
def test_a_missing_extra_gives_the_command_that_installs_it(format, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(nutgraf.NutgrafError, match=rf'pip install "\.\[{format}\]"'):
        nutgraf.sentences(b"data", format=format)
