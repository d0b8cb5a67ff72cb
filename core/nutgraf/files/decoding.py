"""Turning bytes into text. chardet alone chooses the encoding, and the rest is refused."""

from nutgraf.errors import NutgrafError, UsageError
from nutgraf.files.other_formats import refuse_by_signature, refuse_by_type

# chardet takes a short text for binary if it has a few of these, as logs and old files do.
_TERMINAL_CONTROLS = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")
# Its table for Big5 lacks the euro sign that Windows added, so it is shown another character.
_EURO_IN_BIG5 = b"\xa3\xe1", b"\xa4\xe1"
#: What people's programs write, where chardet names a narrower or a rarer encoding.
_AS_SAVED = {"ascii": "utf-8", "iso8859-1": "cp1252", "big5hkscs": "cp950"}


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise UsageError(f"unknown encoding {encoding!r}") from None


def encoding_of(data: bytes) -> str:
    """The likeliest encoding. The error says what the bytes are if they are not sound text."""
    import chardet

    encoding = chardet.detect(
        data.translate(_TERMINAL_CONTROLS).replace(*_EURO_IN_BIG5),
        max_bytes=max(len(data), 1),
        compat_names=False,
        # As guesses, the code pages of DOS and the Mac would garble short English texts.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        refuse_by_type(data)
        raise NutgrafError("this is binary, or text in an unknown encoding (try --encoding)")
    if not encoding.startswith("utf"):
        _refuse_damaged_utf8(data)
    return _AS_SAVED.get(encoding, encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without a byte-order mark and with its line ends as they are."""
    check_encoding(encoding)
    refuse_by_signature(data)
    codec = encoding = encoding or encoding_of(data)
    if encoding == "cp950":
        import turbohtml.detect  # noqa: F401 - registers the codecs of the web

        codec = "whatwg-big5"  # the same, with Hong Kong's characters
    try:
        return data.decode(codec).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        refuse_by_type(data)
        raise _damaged(data, encoding, error.start) from error


def _refuse_damaged_utf8(data: bytes) -> None:
    """One bad byte rules UTF-8 out, and in any other encoding all the rest would be garbled."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    if 0 < 3 * bad <= good:
        raise _damaged(data, "utf-8", len(text.partition("\ufffd")[0].encode()))


def _damaged(data: bytes, encoding: str, position: int) -> NutgrafError:
    line = data.count(b"\n", 0, position) + 1
    return NutgrafError(
        f"this is {encoding.upper()} with a damaged byte on line {line}; mend it, or try --encoding"
    )
