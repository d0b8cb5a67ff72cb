"""Labelled texts: JSON Lines, perhaps gzipped, with a fixed quarter held out for testing."""

import zlib
from argparse import ArgumentParser
from functools import cache
from pathlib import Path
from typing import Any, Literal

from nutgraf import NutgrafError, Pipeline, cli, files

Record = dict[str, Any]
Part = Literal["all", "train", "test"]

_LISTS_OF_STRINGS = ("documents", "references", "keywords")
_LABELS = ("references", "points", "keywords", "accepted")


def add_record_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="a .jsonl[.gz] file")
    parser.add_argument(
        "--part",
        choices=("all", "train", "test"),
        default="all",
        help="a fixed quarter of the records, by source or id, is the test part (default: all)",
    )


def read_records(path: Path, part: Part = "all") -> list[Record]:
    """Each record has `text` or `documents`, and some labels."""
    records = []
    for line in files.json_lines(path):
        try:
            records.append(_checked(line.parse()))
        except NutgrafError as error:
            raise NutgrafError(f"{path}, line {line.number}: {error}") from error
    chosen = [record for record in records if part in ("all", part_of(record))]
    if not chosen:
        raise NutgrafError(
            f"{path}: no records" + ("" if part == "all" else f" in the {part} part")
        )
    return [{"set": path.name.split(".")[0], **record} for record in chosen]


def source_of(record: Record) -> str | list[str]:
    return record["text"] if "text" in record else record["documents"]


def family_of(record: Record) -> str:
    """Records of one family are too alike for one to test a model that was fitted on another.

    A `source` such as "owner/repository: path" names the family. Otherwise it is the id, up to `#`.
    """
    repository, colon, _ = str(record.get("source", "")).partition(": ")
    return repository if colon else str(record.get("id", source_of(record))).partition("#")[0]


def part_of(record: Record) -> Part:
    return "test" if zlib.crc32(family_of(record).encode(errors="replace")) % 4 == 0 else "train"


def _checked(parsed: Any) -> Record:
    fields = parsed.items() if isinstance(parsed, dict) else ()
    # A table's export has null for each field that a record lacks.
    record = {name: value for name, value in fields if value is not None}
    if not ("text" in record or "documents" in record):
        raise NutgrafError('a record needs "text" or "documents"')
    for name in ("text", "title", "query", "format", "genre"):
        if not isinstance(record.get(name, ""), str):
            raise NutgrafError(f'"{name}" must be a string')
    if record.get("format"):
        _check_format(record["format"])
    for name in _LISTS_OF_STRINGS:
        if not _is_list_of(record.get(name, []), str):
            raise NutgrafError(f'"{name}" must be a list of strings')
    accepted = record.get("accepted", [])
    if not _is_list_of(accepted, list) or not all(_is_list_of(tag, str) for tag in accepted):
        raise NutgrafError('"accepted" must hold a list of spellings for each tag')
    points, size = record.get("points", []), len(record.get("text", ""))
    if not _is_list_of(points, list) or not all(_are_spans(point, size) for point in points):
        raise NutgrafError('"points" must hold, for each point, [start, end] spans of "text"')
    if not _are_spans(record.get("fine", []), size):
        raise NutgrafError('"fine" must be a list of [start, end] spans of "text"')
    if not any(map(record.get, _LABELS)):
        raise NutgrafError('a record needs "points", "accepted", "references" or "keywords"')
    return record


@cache
def _check_format(name: str) -> None:
    cli.check_format(Pipeline(format=name), for_text=True)


def _is_list_of(items: Any, kind: type) -> bool:
    return isinstance(items, list) and all(isinstance(item, kind) for item in items)


def _are_spans(spans: Any, size: int) -> bool:
    return isinstance(spans, list) and all(
        _is_list_of(span, int) and len(span) == 2 and 0 <= span[0] < span[1] <= size
        for span in spans
    )
