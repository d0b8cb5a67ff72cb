"""Small PDF and Word files, written out by the tests."""

import io
import zipfile
import zlib


def pdf(*pages, trailer="", stream=None):
    """Each page is a list of (x, y, size, text). PDFium rebuilds the missing offset table."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
    ]
    for lines in pages:
        drawn = "".join(f"BT/F 1 Tf {s} 0 0 {s} {x} {y} Tm({t})Tj ET\n" for x, y, s, t in lines)
        packed = stream or zlib.compress(drawn.encode())
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R/Resources"
            b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (len(packed), packed),
        ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def docx(body, prologue="", styles=""):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    namespace += ' xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    style = '<w:style w:styleId="a1"><w:name w:val="heading 1"/></w:style>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/styles.xml", f"<w:styles {namespace}>{style}{styles}</w:styles>")
        document = f"{prologue}<w:document {namespace}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", document)
    return file.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"
