"""Turning bytes into text."""

from nutgraf.errors import NutgrafError, UsageError
from nutgraf.files.other_formats import refuse_by_signature, refuse_by_type

# Logs and old files hold these, and a few in a short text would make it look binary.
_TERMINAL_CONTROLS = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")
# Windows added the euro sign to Big5, and chardet would rule Big5 out for it.
_EURO_IN_BIG5 = b"\xa3\xe1", b"\xa4\xe1"


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise UsageError(f"unknown encoding {encoding!r}") from None


def encoding_of(data: bytes) -> str | None:
    """The likeliest encoding, or None if the bytes are not text."""
    import chardet

    encoding = chardet.detect(
        data.translate(_TERMINAL_CONTROLS).replace(*_EURO_IN_BIG5),
        max_bytes=max(len(data), 1),
        compat_names=False,
        prefer_superset=True,
        # As guesses, the code pages of DOS and the Mac would garble short English texts.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        no_match_encoding=None,
    )["encoding"]
    if encoding == "cp1252" and data.isascii():
        return "utf-8"  # the better superset, for what follows a sample or is added to a file
    is_unicode = (encoding or "").startswith("utf")
    if not is_unicode and _is_damaged_utf8(data):
        return "utf-8"
    # chardet has one name for every Big5. Windows's is cp950, which lacks Hong Kong's characters.
    if encoding == "big5hkscs" and "\ufffd" not in data.decode("cp950", "replace")[:-1]:
        return "cp950"
    return encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without a byte-order mark and with its line ends as they are."""
    check_encoding(encoding)
    refuse_by_signature(data)
    encoding = encoding or encoding_of(data)
    if encoding is None:
        refuse_by_type(data)
        raise NutgrafError("this is binary, or text in an unknown encoding (try --encoding)")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        refuse_by_type(data)
        line = data.count(b"\n", 0, error.start) + 1
        raise NutgrafError(
            f"this is {encoding.upper()} with a damaged byte on line {line}; "
            "mend it, or try --encoding"
        ) from error


def _is_damaged_utf8(data: bytes) -> bool:
    """One bad byte rules UTF-8 out, and in any other encoding all the rest would be garbled."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return 0 < 3 * bad <= good
