"""Reading and writing the user's files, and the limits on what is read."""

from pathlib import Path
from typing import BinaryIO

from nutgraf.errors import NutgrafError
from nutgraf.files.decoding import decode, encoding_of
from nutgraf.files.folders import Listing, list_folder
from nutgraf.files.jsonl import JsonLine, json_lines
from nutgraf.files.writing import check_output, write_bytes, writing

__all__ = [
    "MAX_INPUT_SIZE",
    "MAX_NESTING",
    "MAX_UNPACKED_SIZE",
    "JsonLine",
    "Listing",
    "check_nesting",
    "check_output",
    "check_size",
    "check_unpacked_size",
    "decode",
    "encoding_of",
    "json_lines",
    "list_folder",
    "read_bytes",
    "read_stream",
    "write_bytes",
    "writing",
]

#: The most bytes in a file, and the most characters in a text.
MAX_INPUT_SIZE = 128 << 20
#: The most bytes that a compressed file may unpack to.
MAX_UNPACKED_SIZE = 256 << 20
#: The most elements, groups or lists that may be open inside one another.
MAX_NESTING = 100_000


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
