"""Reading documents from JSON Lines."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import count
from typing import Any

from nutgraf import files
from nutgraf.errors import NutgrafError


def numbered_lines(name: str) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank. One that is over the size limit is cut just past it."""
    opener: Any = gzip.open if name.endswith(".gz") else open
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else opener(name, "rb") as stream:
            for number in count(1):
                line = rest = stream.readline(files.MAX_INPUT_SIZE + 1)
                while rest and not rest.endswith(b"\n"):
                    rest = stream.readline(1 << 20)
                if not line:
                    return
                if not line.isspace():
                    yield number, line
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise NutgrafError(f"{name}: {reason.lower()}") from error


def parse_record(line: bytes, encoding: str | None, field: str) -> dict[str, Any]:
    """The object on a line. A bare string stands for an object with only that text."""
    files.check_size(len(line))
    try:
        # Python writes NaN for a missing value, though JSON has no such thing.
        record = json.loads(files.decode(line, encoding or "utf-8"), parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise NutgrafError(f"not valid JSON: {error.msg}, character {error.pos + 1}") from error
    except (ValueError, RecursionError) as error:
        raise NutgrafError("the JSON is nested too deeply, or has too long a number") from error
    if isinstance(record, str):
        return {field: record}
    if not isinstance(record, dict):
        raise NutgrafError("a record must be a JSON object or a string")
    return record


def texts_of(record: dict[str, Any], field: str) -> list[str]:
    """The record's text, or its several texts on one topic."""
    if field not in record:
        raise NutgrafError(f"the record has no {field!r}; name its text with --field")
    texts = record[field] if isinstance(record[field], list) else [record[field]]
    if not all(isinstance(text, str) for text in texts):
        raise NutgrafError(f"{field!r} must be a string or a list of strings")
    return texts
