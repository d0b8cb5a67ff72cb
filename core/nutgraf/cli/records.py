"""The documents in records: lines of JSON, or rows of a table."""

from typing import Any

from nutgraf.errors import NutgrafError
from nutgraf.files import JsonLine


def parse_record(line: JsonLine, field: str) -> dict[str, Any]:
    """The object on a line. A bare string stands for an object with only that text."""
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
    texts = record[field] if isinstance(record[field], list) else [record[field]]
    if not all(isinstance(text, str) for text in texts):
        raise NutgrafError(f"{field!r} must be a string or a list of strings")
    return texts
