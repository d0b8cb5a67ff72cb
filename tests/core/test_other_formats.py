import gzip
import io
import zipfile

import pytest

import nutgraf
from packed import docx, pdf


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "It sails.")
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"{\\rtf1\\ansi It sails.\\par}", "unsupported format: this is an RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"unsupported format: .*\.doc"),
        (zipped("xl/workbook.xml"), "unsupported format: this is a spreadsheet"),
        (b"\x89PNG\r\n\x1a\n" + bytes(500), "unsupported format: this is an image"),
        (b"\xff\xd8\xff\xe0" + bytes(500), "unsupported format: this is an image"),
        (zipped("notes.txt"), "unsupported format: this is an archive"),
        (gzip.compress(b"It sails."), "unsupported format: this is an archive"),
        (b"SQLite format 3\0" + bytes(500), "unsupported format: .*sqlite"),
        (b"Ferries".ljust(60, b"\0") + b"BOOKMOBI" + bytes(500), "this is a Kindle book"),
        (b"AT&TFORM\0\0\1\0DJVU" + bytes(500), "this is a DjVu file"),
        (zipped("Index/Document.iwa"), "this is an iWork file"),
        (b'<?xml version="1.0"?>\n<office:document a="b"/>', "this is a flat OpenDocument"),
        (b'42   \nFrom: a@example.com\n\nIt sails.\n<plist version="1.0"/>', "Apple Mail's"),
        (b"From - Tue Mar 04 10:00:00 2025\r\nX-Mozilla-Status: 0001\r\n\r\nHi", "--format mbox"),
        (pdf([]), "--format pdf"),
        (docx(""), "--format docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_text_is_named(data, message):
    with pytest.raises(nutgraf.NutgrafError, match=message) as raised:
        nutgraf.sentences(data)
    assert "encoding" not in str(raised.value)


@pytest.mark.parametrize("text", ["BMW builds cars.", "MZ built motorcycles.", "ID3 is a tag."])
def test_text_that_opens_like_a_signature_is_read(text):
    assert [sentence.text for sentence in nutgraf.sentences(text.encode())] == [text]
