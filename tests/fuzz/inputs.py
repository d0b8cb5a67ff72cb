"""Turns a fuzzer's bytes into inputs that get past the first checks of each format."""

import io
import json
import zipfile

from fuzz.invariants import PIECES, TEXT_FORMATS
from packed import pdf

TEXTS = [
    "The ferry sails at ten. ",
    "渡轮起航。",
    "12",
    "Table 1 ",
    " ",
    "References",
    "EQ \\f(1,2)",
]
#: The main part of each zipped format, and its start tags.
ZIPPED = {
    "docx": (
        "word/document.xml",
        """
        p|r|t|tbl|tr|tc|tcPr|gridSpan w:val="2"|pPr|rPr|pStyle w:val="Code"|outlineLvl w:val="1"
        |numPr|del|sdt|sdtPr|showingPlcHdr|txbxContent|vanish|b|vertAlign w:val="superscript"|br
        |fldChar w:fldCharType="begin"|fldChar w:fldCharType="separate"|fldChar w:fldCharType="end"
        |instrText|sym w:font="Symbol" w:char="F06D"|oMath|f|num|den|sSup|sup|e|d|nary|rad
        """,
    ),
    "odt": (
        "content.xml",
        """
        p|h w:outline-level="2"|h w:outline-level="x"|span w:style-name="a"|s w:c="3"|s w:c="x"
        |table|table-row|table-cell w:number-columns-spanned="0"|list-item|frame|note|line-break
        |style w:name="a" w:parent-style-name="a"|text-properties w:text-position="sub"
        """,
    ),
    "pptx": (
        "ppt/slide.xml",
        """
        sld|sp|grpSp|nvSpPr|nvPr|cNvPr hidden="1"|ph|ph type="title"|p|r|t|br|m|f|tbl|tr|tc
        |rPr baseline="30000"|rPr baseline="x"|graphicFrame
        """,
    ),
}
OTHER_PARTS = {
    "META-INF/manifest.xml": "<a/>",
    "ppt/presentation.xml": '<sldId xmlns:r="r" r:id="1"/>',
    "ppt/_rels/presentation.xml.rels": '<Relationship Id="1" Type="/slide" Target="slide.xml"/>',
}
BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
    "book.opf": "<package><manifest>"
    '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
    '</manifest><spine><itemref idref="a"/></spine></package>',
}
MAIL_HEADERS = [
    "Subject: Re: ",
    "Subject: Fwd: =?utf-8?q?",
    "Content-Type: text/html\nSubject: ",
    "Content-Type: text/plain; format=flowed; charset=",
    "Content-Type: multipart/alternative; boundary=a\n\n--a\n",
    "Content-Type: message/rfc822\n\nSubject: ",
    "From a 9:10\nContent-Transfer-Encoding: base64\nSubject: ",
]


def in_format(data, format):
    """One input in eight of a binary format is left as it is."""
    if format == "ipynb" and len(data) % 8:
        cell = {"cell_type": "markdown", "source": as_text(data).splitlines(keepends=True)}
        return json.dumps({"cells": [cell]}, indent=1)
    if format in TEXT_FORMATS:
        return as_text(data)
    if not len(data) % 8:
        return data
    if format in ("eml", "mbox"):
        header = MAIL_HEADERS[data[0] % len(MAIL_HEADERS)]
        return f"{header}{as_text(data[1:9])}\n\n{as_text(data[9:])}".encode(errors="replace")
    if format == "epub":
        return zipped({**BOOK, "a.xhtml": as_text(data).encode(errors="replace")})
    if format == "pdf":
        return as_pdf(data)
    return as_archive(data, *ZIPPED[format]) if format in ZIPPED else data


def as_text(data):
    """A byte is an ASCII character or a piece of markup, so that mutations get far quickly."""
    return "".join(chr(byte) if byte < 128 else PIECES[(byte - 128) % len(PIECES)] for byte in data)


def as_pdf(data):
    """Four bytes draw a piece of text."""
    texts = ["the ferry sails at ten and", "It docks.", "1", "2", "A", "e", "`", "well-", "*", " "]
    fours = zip(*[iter(data)] * 4, strict=False)
    drawn = [(2 * x, 3 * y, [10, 10, 6, 40, 0][size % 5], texts[n % 10]) for x, y, size, n in fours]
    return pdf(drawn[:40], drawn[40:])


def as_archive(data, part, tags):
    """A byte opens an element, closes one or is text, so that the XML is always well formed."""
    tags = [tag.strip() for tag in tags.split("|")]
    xml, names = ['<root xmlns:w="w">'], ["root"]
    for byte in data:
        if byte < 128:
            xml.append(f"<{tags[byte % len(tags)]}>")
            names.append(tags[byte % len(tags)].split()[0])
        elif byte < 160:
            xml.append(TEXTS[byte % len(TEXTS)])
        elif names[1:]:
            xml.append(f"</{names.pop()}>")
    xml += [f"</{name}>" for name in reversed(names)]
    return zipped({**OTHER_PARTS, part: "".join(xml)})


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
