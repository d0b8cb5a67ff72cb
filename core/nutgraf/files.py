"""Reading bytes within the size limit, and turning them into text."""

from pathlib import Path
from typing import BinaryIO

from nutgraf.errors import NutgrafError, UsageError

#: The most bytes in a file, and the most characters in a text.
MAX_INPUT_SIZE = 128 << 20
#: The most bytes that a compressed file may unpack to.
MAX_UNPACKED_SIZE = 256 << 20
#: The most elements, groups or lists that may be open inside one another.
MAX_NESTING = 100_000

# Offering fewer candidates makes the guess right far more often on short files.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252", "cp1251", "cp932", "cp949"),
)
# Logs and old files hold these, and a few in a short text would make it look binary.
_TERMINAL_CONTROLS = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")


def check_size(size: int) -> None:
    if size > MAX_INPUT_SIZE:
        raise NutgrafError(f"larger than the limit of {MAX_INPUT_SIZE >> 20} MB; split it up")


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_SIZE:
        raise NutgrafError(f"unpacks to more than the limit of {MAX_UNPACKED_SIZE >> 20} MB")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise NutgrafError(f"nested deeper than the limit of {MAX_NESTING:,} levels")


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_INPUT_SIZE + 1)
    check_size(len(data))
    return data


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise NutgrafError((error.strerror or "cannot be read").lower()) from error


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without a byte-order mark and with its line ends as they are."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(
            data.translate(_TERMINAL_CONTROLS),
            max_bytes=max(len(data), 1),
            compat_names=False,
            include_encodings=_ENCODINGS,
            no_match_encoding=None,
        )["encoding"]
        if not (encoding or "").startswith("utf"):
            _refuse_damaged_utf8(data)
    if encoding is None:
        raise NutgrafError("this is binary, or text in an unknown encoding (try --encoding)")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}") from None
    except UnicodeError as error:
        raise NutgrafError(f"not valid {encoding} text: {error}") from error


def _refuse_damaged_utf8(data: bytes) -> None:
    """One bad byte rules UTF-8 out, and in any other encoding all the rest would be garbled."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        text = data.decode(errors="replace")
        bad = text.count("\ufffd")
        if len(text) - len(text.encode("ascii", "ignore")) - bad >= 3 * bad:
            line = data.count(b"\n", 0, error.start) + 1
            raise NutgrafError(
                f"this is UTF-8 with a damaged byte on line {line}; mend it, or try --encoding"
            ) from None
