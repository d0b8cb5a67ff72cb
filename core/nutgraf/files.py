"""Reading bytes within the size limit, and turning them into text."""

from pathlib import Path
from typing import BinaryIO

from nutgraf.errors import NutgrafError, UsageError

#: The most bytes in a file, and the most characters in a text.
MAX_INPUT_SIZE = 128 << 20

# Offering fewer candidates makes the guess right far more often on short files.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252", "cp1251", "cp932", "cp949"),
)


def check_size(size: int) -> None:
    if size > MAX_INPUT_SIZE:
        raise NutgrafError(f"larger than the limit of {MAX_INPUT_SIZE >> 20} MB; split it up")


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
            data,
            max_bytes=max(len(data), 1),
            compat_names=False,
            include_encodings=_ENCODINGS,
            no_match_encoding=None,
        )["encoding"]
    if encoding is None:
        raise NutgrafError("this is binary, or text in an unknown encoding (try --encoding)")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}") from None
    except UnicodeError as error:
        raise NutgrafError(f"not valid {encoding} text: {error}") from error
