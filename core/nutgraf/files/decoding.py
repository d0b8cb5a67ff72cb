"""Turning bytes into text."""

from nutgraf.errors import NutgrafError, UsageError

# Offering fewer candidates makes the guess right far more often on short files.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252", "cp1251", "cp932", "cp949"),
)
# Logs and old files hold these, and a few in a short text would make it look binary.
_TERMINAL_CONTROLS = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise UsageError(f"unknown encoding {encoding!r}") from None


def encoding_of(data: bytes) -> str | None:
    """The likeliest encoding, or None if the bytes are not text."""
    import chardet

    encoding = chardet.detect(
        data.translate(_TERMINAL_CONTROLS),
        max_bytes=max(len(data), 1),
        compat_names=False,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
    )["encoding"]
    is_unicode = (encoding or "").startswith(("utf", "ascii"))
    return "utf-8" if not is_unicode and _is_damaged_utf8(data) else encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without a byte-order mark and with its line ends as they are."""
    check_encoding(encoding)
    encoding = encoding or encoding_of(data)
    if encoding is None:
        raise NutgrafError("this is binary, or text in an unknown encoding (try --encoding)")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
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
