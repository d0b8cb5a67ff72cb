"""Says what a file is when it is not text, so that nobody goes looking for its encoding."""

import re

from nutgraf.errors import NutgrafError

_SAVE_AS_DOCX = "save it as .docx or PDF"
_TABLES = "for a table of texts, see --table"
_XML = rb"<\?xml[^<]*+<"
#: How the files begin that chardet takes for text or for a plain archive, or does not know.
_BY_SIGNATURE = {
    rb"\{\\rtf": ("an RTF document", _SAVE_AS_DOCX),
    rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": (
        "an old or encrypted Office file (.doc, .xls, .ppt or .msg)",
        "save it as .docx, .pptx, .eml or PDF",
    ),
    rb"%!PS-Adobe": ("a PostScript file", "convert it to PDF"),
    rb"AT&TFORM": ("a DjVu file", "convert it to PDF"),
    rb"\xffWPC": ("a WordPerfect document", _SAVE_AS_DOCX),
    rb"\d++ *+\n[\w-]++:.*<plist": ("a message from Apple Mail's own store", "save it as .eml"),
    rb"!BDN": ("an Outlook data file", "export its messages as .eml or mbox"),
    rb"[^\0]{0,31}\0.{28,59}BOOKMOBI": ("a Kindle book", "convert it to EPUB"),
    rb"PK\x03\x04.{26}(?:Index/|Data/|Metadata/)": ("an iWork file", "export it as PDF"),
    rb"PK\x03\x04.{26}mimetype\S*\.text-template": ("an OpenDocument template", "save it as .odt"),
    _XML + rb"office:document ": ("a flat OpenDocument file", "save it as .odt"),
    _XML + rb"FictionBook\b": ("a FictionBook", "convert it to EPUB"),
}
#: Thunderbird and other mail programs give a mailbox no extension.
_MAILBOX = rb"From [^\n]*+\n(?i:Return-Path|Received|Delivered-To|X-[\w-]++): "
#: By a part of the MIME type; the first that fits decides.
_BY_TYPE = {
    "spreadsheet": ("a spreadsheet", f"save it as CSV; {_TABLES}"),
    "parquet": ("a Parquet file", _TABLES),
    "opendocument.presentation": ("an OpenDocument presentation", "save it as .pptx or PDF"),
    "image/": ("an image", "any text in it needs OCR first"),
    "audio/": ("a sound file", "it needs a transcript or subtitles"),
    "video/": ("a video", "it needs a transcript or subtitles"),
    **dict.fromkeys(
        ("zip", "x-tar", "x-xz", "x-7z", "vnd.rar", "zstd"), ("an archive", "unpack it first")
    ),
}
#: These have a reader, which the file's name did not choose.
_READERS = {
    "application/pdf": "pdf",
    "wordprocessingml": "docx",
    "presentationml": "pptx",
    "opendocument.text": "odt",
    "epub": "epub",
}


def refuse_by_signature(data: bytes) -> None:
    for signature, (kind, advice) in _BY_SIGNATURE.items():
        if re.match(signature, data, re.DOTALL):
            raise _unsupported(kind, advice)
    if re.match(_MAILBOX, data):
        raise _misnamed("mbox")


def refuse_by_type(data: bytes) -> None:
    """Raises if chardet knows the format of these bytes, which could not be read as text."""
    import chardet

    mime_type = chardet.detect(data)["mime_type"] or ""
    for part, reader in _READERS.items():
        if part in mime_type:
            raise _misnamed(reader)
    for part, (kind, advice) in _BY_TYPE.items():
        if part in mime_type:
            raise _unsupported(kind, advice)
    if mime_type and not mime_type.startswith("text/") and "octet-stream" not in mime_type:
        raise NutgrafError(f"unsupported format: this is a binary file ({mime_type})")


def _misnamed(reader: str) -> NutgrafError:
    return NutgrafError(
        f"this is {reader.upper()}, not text; name it *.{reader}, or give --format {reader}"
    )


def _unsupported(kind: str, advice: str) -> NutgrafError:
    return NutgrafError(f"unsupported format: this is {kind}; {advice}")
