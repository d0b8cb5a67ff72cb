"""Reading JSON Lines a line at a time, so that a bad line spoils no other."""

import gzip
import io
import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf import files
from nutgraf.errors import NutgrafError
from nutgraf.files.decoding import check_encoding, encoding_of

_SAMPLE_SIZE = 1 << 20
_GZIP = b"\x1f\x8b"


class JsonLine(NamedTuple):
    """A line that is not yet parsed, so that a worker can do that."""

    number: int
    text: str

    def parse(self) -> Any:
        """The value on the line. NaN, which Python writes for a missing value, is None."""
        files.check_size(len(self.text))
        try:
            self.text.encode()  # fails on the marks that `json_lines` leaves for bad bytes
            return json.loads(self.text, parse_constant=lambda _: None)
        except UnicodeEncodeError as error:
            place = f"character {error.start + 1}"
            raise NutgrafError(f"not valid text at {place} (try --encoding)") from error
        except json.JSONDecodeError as error:
            raise NutgrafError(f"not valid JSON: {error.msg}, character {error.pos + 1}") from error
        except (ValueError, RecursionError) as error:
            raise NutgrafError("the JSON is nested too deeply, or has too long a number") from error


def json_lines(name: str | os.PathLike[str], encoding: str | None = None) -> Iterator[JsonLine]:
    """The lines of a file, perhaps gzipped, that are not blank. `-` is standard input."""
    check_encoding(encoding)
    try:
        with ExitStack() as stack:
            raw: Any = (
                sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
            )
            stream = gzip.open(raw) if raw.peek(2)[:2] == _GZIP else raw  # noqa: SIM115
            encoding = encoding or (_sampled(stream) if raw.seekable() else _marked(stream))
            text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            stack.callback(text.detach)  # or it would close standard input
            yield from _lines(text)
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise NutgrafError(f"{name}: {reason.lower()}") from error


def _sampled(stream: Any) -> str:
    """The encoding of a file, judged by its first lines."""
    start, sample = stream.tell(), stream.read1(_SAMPLE_SIZE)
    stream.seek(start)
    encoding = encoding_of(sample)
    return "utf-8" if encoding in (None, "ascii") else encoding


def _marked(stream: Any) -> str:
    """A pipe cannot be sampled without waiting, so it is in one of JSON's own encodings."""
    return json.detect_encoding(stream.peek(4)[:4])


def _lines(text: io.TextIOWrapper) -> Iterator[JsonLine]:
    """A line that is over the size limit is cut just past it, and fails when it is parsed."""
    for number in count(1):
        line = rest = text.readline(files.MAX_INPUT_SIZE + 1)
        while rest and not rest.endswith(("\n", "\r")):
            rest = text.readline(_SAMPLE_SIZE)
        if not line:
            return
        line = line.removeprefix("\ufeff")  # on any line, since files get joined with `cat`
        if line and not line.isspace():
            yield JsonLine(number, line)
