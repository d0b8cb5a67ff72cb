"""Reading JSON Lines a line at a time, so that a bad line spoils no other."""

import codecs
import gzip
import io
import json
import os
import select
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf import files
from nutgraf.errors import NutgrafError
from nutgraf.files.decoding import check_encoding, encoding_of

_BLOCK_SIZE = 1 << 20
_GZIP = b"\x1f\x8b"
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)


class JsonLine(NamedTuple):
    """A line that is not yet parsed, so that a worker can do that."""

    number: int
    text: str

    def parse(self) -> Any:
        """The value on the line. NaN, which Python writes for a missing value, is None."""
        files.check_size(len(self.text))
        try:
            self.text.encode()  # fails on the marks that `json_lines` leaves for bad bytes
            return _DECODER.decode(self.text)
        except UnicodeEncodeError as error:
            place = f"character {error.start + 1}"
            raise NutgrafError(f"not valid text at {place} (try --encoding)") from error
        except json.JSONDecodeError as error:
            raise NutgrafError(f"not valid JSON: {error.msg}, character {error.pos + 1}") from error
        except (ValueError, RecursionError) as error:
            raise NutgrafError("the JSON is nested too deeply, or has too long a number") from error


def json_lines(name: str | os.PathLike[str], encoding: str | None = None) -> Iterator[JsonLine]:
    """The lines of a file, perhaps gzipped, that are not blank. `-` is standard input."""
    for lines, _ in json_line_bursts(name, encoding):
        yield from lines


def json_line_bursts(
    name: str | os.PathLike[str], encoding: str | None
) -> Iterator[tuple[list[JsonLine], bool]]:
    """The lines that each read completes, and whether the next read may have to wait."""
    check_encoding(encoding)
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as opened:
            raw: Any = opened
            stream = gzip.open(raw) if raw.peek(2)[:2] == _GZIP else raw  # noqa: SIM115
            encoding = encoding or (_sampled_encoding(stream) if raw.seekable() else None)
            block = stream.read1(_BLOCK_SIZE)
            # A pipe cannot be sampled without waiting, so it is in one of JSON's own encodings.
            splitter = _LineSplitter(encoding or json.detect_encoding(block[:4]))
            while block:
                yield splitter.feed(block), not _is_ready(raw)
                block = stream.read1(_BLOCK_SIZE)
            yield splitter.feed(b""), False
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise NutgrafError(f"{name}: {reason.lower()}") from error


def _sampled_encoding(stream: Any) -> str | None:
    """Judged by whole lines, since half a character would look like a legacy encoding."""
    start, encoding = stream.tell(), None
    with suppress(EOFError, zlib.error, NutgrafError):  # damage spoils only its own lines
        encoding = encoding_of(stream.read(_BLOCK_SIZE) + stream.readline(files.MAX_INPUT_SIZE))
    stream.seek(start)
    return encoding


def _is_ready(stream: Any) -> bool:
    if stream.seekable():
        return True
    # Windows cannot tell. The moment's grace is for a writer that our read has only just unblocked.
    return os.name == "posix" and bool(select.select([stream], [], [], 0.002)[0])


class _LineSplitter:
    """A line that is over the size limit is cut just past it, and fails when it is parsed."""

    def __init__(self, encoding: str) -> None:
        decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self._numbers = count(1)
        self._pieces: list[str] = []
        self._length = 0

    def feed(self, block: bytes) -> list[JsonLine]:
        """The lines that this block completes. An empty one ends the input."""
        text = self._decoder.decode(block) if block else self._decoder.decode(b"", True) + "\n"
        first, *rest = text.split("\n")
        if self._length <= files.MAX_INPUT_SIZE:
            self._pieces.append(first)
            self._length += len(first)
        if not rest:
            return []
        complete = ["".join(self._pieces), *rest[:-1]]
        self._pieces, self._length = [rest[-1]], len(rest[-1])
        # A byte-order mark may start any line, since files get joined with `cat`.
        lines = (JsonLine(next(self._numbers), it.removeprefix("\ufeff")) for it in complete)
        return [line for line in lines if line.text and not line.text.isspace()]
