"""Labelled texts: JSON Lines, perhaps gzipped, with a fixed quarter held out for testing."""

import gzip
import json
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, Literal

from nutgraf import NutgrafError, files

Record = dict[str, Any]
Part = Literal["all", "train", "test"]

_LISTS = ("documents", "references", "keywords")


def add_record_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="a .jsonl[.gz] file")
    parser.add_argument(
        "--part",
        choices=("all", "train", "test"),
        default="all",
        help="a fixed quarter of the records, by id, is the test part (default: all)",
    )


def read_records(path: Path, part: Part = "all") -> list[Record]:
    """Each record has `text` or `documents`, and `references` or `keywords`."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as stream:
            lines = files.decode(files.read_stream(stream)).split("\n")  # type: ignore[arg-type]
    except (OSError, EOFError, zlib.error, NutgrafError) as error:
        raise NutgrafError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    records = [
        _parse(line, f"{path}, line {number}")
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    chosen = [record for record in records if part in ("all", _part_of(record))]
    if not chosen:
        raise NutgrafError(
            f"{path}: no records" + ("" if part == "all" else f" in the {part} part")
        )
    return [{"set": path.name.split(".")[0], **record} for record in chosen]


def source_of(record: Record) -> str | list[str]:
    return record["text"] if "text" in record else record["documents"]


def _parse(line: str, place: str) -> Record:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise NutgrafError(f"{place}: not JSON ({error})") from error
    if not isinstance(record, dict) or not ("text" in record or "documents" in record):
        raise NutgrafError(f'{place}: a record needs "text" or "documents"')
    for name in ("text", "query"):
        if not isinstance(record.get(name, ""), str):
            raise NutgrafError(f'{place}: "{name}" must be a string')
    for name in _LISTS:
        items = record.get(name, [])
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise NutgrafError(f'{place}: "{name}" must be a list of strings')
    if not (record.get("references") or record.get("keywords")):
        raise NutgrafError(f'{place}: a record needs "references" or "keywords"')
    return record


def _part_of(record: Record) -> Part:
    """Ids that agree up to `#` share a source, so they share a part."""
    key = str(record.get("id", source_of(record))).partition("#")[0]
    return "test" if zlib.crc32(key.encode(errors="replace")) % 4 == 0 else "train"
