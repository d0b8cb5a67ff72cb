import io
import zipfile

import pytest

import nutgraf

CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>"""
PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf">
<metadata><title xmlns="http://purl.org/dc/elements/1.1/">Night ferry</title></metadata>
<manifest>
  <item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>
  <item id="z" href="text/z%20z.xhtml" media-type="application/xhtml+xml"/>
  <item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
  <item id="notes" href="notes.xhtml" media-type="application/xhtml+xml"/>
  <item id="rights" href="rights.xhtml" media-type="application/xhtml+xml"/>
</manifest>
<spine>
  <itemref idref="rights"/><itemref idref="nav"/><itemref idref="z"/><itemref idref="a"/>
  <itemref idref="notes" linear="no"/>
</spine>
<guide><reference type="copyright-page" href="rights.xhtml"/></guide></package>"""


def page(body):
    return f'<?xml version="1.0"?><html><head><title/></head><body>{body}</body></html>'


PARTS = {
    "META-INF/container.xml": CONTAINER,
    "OPS/book.opf": PACKAGE,
    "OPS/a.xhtml": page(
        "<h2>Fares</h2><p>儿童<em>免费</em>。</p><pre>pay()\n  sail()</pre>"
        "<table><tr><th>Who</th><th>Fare</th></tr><tr><td>Adult</td><td>£4</td></tr></table>"
    ),
    "OPS/text/z z.xhtml": page(
        '<h1>Night ferry</h1><p>It <span epub:type="pagebreak">7</span>sails.'
        '<a epub:type="noteref" href="#n">1</a></p><aside epub:type="footnote">Hidden.</aside>'
    ),
    **{f"OPS/{name}.xhtml": page("<p>Hidden.</p>") for name in ("nav", "notes", "rights")},
}


def book(changes=()):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {**PARTS, **dict(changes)}.items():
            if text is not None:
                archive.writestr(name, text)
    return data.getvalue()


def encryption(part):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{part}"/></encryption>'}


def test_the_chapters_are_read_in_the_order_of_the_spine(outline):
    assert outline(book(encryption("OPS/font.otf")), "epub") == [
        ("title", "Night ferry"),
        ("paragraph", "It sails."),
        ("heading", "Fares"),
        ("paragraph", "儿童免费。"),
    ]


def test_offsets_point_into_the_extracted_text(tmp_path):
    path = tmp_path / "ferry.epub"
    path.write_bytes(book())
    document = nutgraf.Pipeline().read(path).including(["tables", "code"])
    typed = [document.source[each.start : each.end] for each in nutgraf.sentences(document)]
    assert typed == ["It sails.", "儿童免费。", "pay()\n  sail()", "Who: Adult | Fare: £4"]
    assert [document.source[each.start : each.end] for each in document.inlines] == ["免费"]


def test_markup_that_opens_in_trimmed_space_stays_inside_its_block():
    document = nutgraf.Pipeline().read(book({"OPS/a.xhtml": " \ufeff<b>\u200bPay."}), format="epub")
    assert [document.source[each.start : each.end] for each in document.inlines] == ["Pay."]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"words", "not an EPUB book"),
        (book({"META-INF/container.xml": None}), "no META-INF/container.xml"),
        (book({"OPS/a.xhtml": None}), "no OPS/a.xhtml"),
        (book({"OPS/book.opf": "<package>"}), "damaged"),
        (book(encryption("OPS/a.xhtml")), "encrypted"),
    ],
    ids=["no zip", "no container", "no chapter", "broken", "locked"],
)
def test_a_bad_book_says_why(data, message):
    with pytest.raises(nutgraf.NutgrafError, match=message):
        nutgraf.sentences(data, format="epub")


def test_a_book_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(nutgraf.files, "MAX_UNPACKED_SIZE", 1 << 20)
    with pytest.raises(nutgraf.NutgrafError, match="unpacks to more than"):
        nutgraf.sentences(book({"OPS/a.xhtml": " " * (2 << 20)}), format="epub")


def test_a_chapter_follows_the_style_sheet_that_it_links_to(said):
    chapter = page('<p>It is <span class="c9">not </span>free.</p>')
    link = '<link rel="stylesheet" href="css/book.css"/></head>'
    changes = {
        "OPS/a.xhtml": chapter.replace("</head>", link),
        "OPS/css/book.css": ".c9 { text-decoration: line-through }",
    }
    assert said(book(changes), "epub") == ["It sails.", "It is free."]


def test_an_epub_2_book_from_pandoc_reads_without_its_notes(said):
    notes = '<div class="footnotes footnotes-end-of-document"><p>1. See the map.</p></div>'
    chapter = page(f"<p>Night ferry</p><p>It sails.</p>{notes}")
    assert said(book({"OPS/text/z z.xhtml": chapter}), "epub") == ["It sails.", "儿童免费。"]


@pytest.mark.parametrize(("count", "is_read"), [(2, False), (100, True)])
@pytest.mark.parametrize("kind", ["toc", "title-page", "cover"])
def test_a_chapter_in_the_file_of_a_front_page_is_read(kind, count, is_read):
    changes = {
        "OPS/book.opf": PACKAGE.replace("copyright-page", kind),
        "OPS/rights.xhtml": page("<p>The tide came in.</p>" * count),
    }
    source = nutgraf.Pipeline().read(book(changes), format="epub").source
    assert ("The tide came in." in source) == is_read


def test_a_converted_book_reads_without_its_contents_and_the_marks_of_notes():
    body = """<p><a href="b.html">Chapter 1: The pier</a></p><p><a href="#x">Piers rot.</a></p>
    <p>We slept.<a href="n.html#a">*</a> We woke<a href="#b"><span>[2]</span></a> late.
    It is in <a href="#c">[3]</a> too.</p><p>食堂开业了<a href="#d">①</a>。</p>"""
    found = nutgraf.sentences(book({"OPS/a.xhtml": page(body)}), format="epub")
    assert [each.text for each in found] == [
        "It sails.",
        "Piers rot.",
        "We slept.",
        "We woke late.",
        "It is in [3] too.",
        "食堂开业了。",
    ]
