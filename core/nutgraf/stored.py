"""The files that users keep, backgrounds and models: versioned JSON, gzipped, never code."""

import gzip
import json
import os
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from nutgraf import files
from nutgraf.errors import NutgrafError

_Loaded = TypeVar("_Loaded")

_DAMAGE = (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError, TypeError)


def check_output(
    path: str | os.PathLike[str], kind: str, inputs: Iterable[str | os.PathLike[str]] = ()
) -> None:
    """Raise now what `save_file` would raise after the work, and if `path` is one of `inputs`."""

    def is_of_kind(existing: Path) -> bool:
        try:
            return bool(_read(existing)["format"] == f"nutgraf-{kind}")
        except _DAMAGE:
            return False

    files.check_output(path, kind, is_of_kind, inputs)


def save_file(
    path: str | os.PathLike[str], kind: str, version: int, fields: dict[str, Any]
) -> None:
    """Write the same bytes for the same fields. Only a file of this kind is replaced."""
    check_output(path, kind)
    record = {"format": f"nutgraf-{kind}", "version": version, **fields}
    data = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()
    files.write_bytes(path, gzip.compress(data, mtime=0))


def load_file(
    path: str | os.PathLike[str],
    kind: str,
    version: int,
    build: Callable[[dict[str, Any]], _Loaded],
) -> _Loaded:
    """Read a file of this kind and at most this version. `build` may raise on damaged fields."""
    try:
        record = _read(path)
        if record["format"] != f"nutgraf-{kind}":
            raise NutgrafError(f"{path}: this is a {record['format']} file, not a nutgraf-{kind}")
        if record["version"] > version:
            raise NutgrafError(f"{path}: this {kind} is from a newer nutgraf; upgrade to read it")
        return build(record)
    except _DAMAGE as error:
        raise NutgrafError(f"{path}: not a nutgraf {kind}, or a damaged one") from error
    except OSError as error:
        raise NutgrafError(f"{path}: cannot read the {kind}: {error.strerror}") from error


def _read(path: str | os.PathLike[str]) -> Any:
    with gzip.open(path) as file:
        return json.loads(file.read(files.MAX_UNPACKED_SIZE))
