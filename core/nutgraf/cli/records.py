"""The records of JSON Lines: their texts, and adding to them."""

import re
from collections.abc import Collection
from typing import Any

from nutgraf.cli.output import json_line, printable_json
from nutgraf.errors import NutgrafError
from nutgraf.files import JsonLine

_ARRAY_OF_OBJECTS = re.compile(r"\s*\[\s*(?:\{|$)")


def parse_record(line: JsonLine, field: str) -> dict[str, Any]:
    """The object on a line. A bare string stands for an object with only that text."""
    if line.number == 1 and _ARRAY_OF_OBJECTS.match(line.text):
        raise NutgrafError(
            "this is a JSON array; JSON Lines has one record a line, and no brackets"
        )
    record = line.parse()
    if isinstance(record, str):
        return {field: record}
    if not isinstance(record, dict):
        raise NutgrafError("a record must be a JSON object or a string")
    return record


def texts_of(record: dict[str, Any], field: str) -> list[str]:
    """The record's text, or its several texts on one topic."""
    if field not in record:
        raise NutgrafError(f"the record has no {field!r}; name its text with --field")
    return texts_in(record[field], field)


def texts_in(value: Any, field: str) -> list[str]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise NutgrafError(f"{field!r} must be a string or a list of strings")
    return texts


def with_fields(line: JsonLine, record: dict[str, Any], added: dict[str, Any]) -> str:
    """The record with more fields. Its own stay as they were typed, so no number is rounded."""
    typed = line.text.strip()
    if not (record and typed.startswith("{")):
        return json_line({**record, **added})
    return f"{printable_json(typed[:-1])}, {json_line(added)[1:]}"


def added_names(name: str, taken: Collection[str]) -> tuple[str, str]:
    """The names for a result and its error, chosen so that neither replaces one of the user's.

    Spreadsheets and databases take `Summary` and `summary` for the same name.
    """
    taken = {each.strip().casefold() for each in taken}
    while name in taken or f"{name}_error" in taken:
        name = f"nutgraf_{name}"
    return name, f"{name}_error"
