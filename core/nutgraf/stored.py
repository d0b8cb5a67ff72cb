"""The files that users keep, backgrounds and models: versioned JSON, gzipped, never code."""

import gzip
import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from nutgraf.errors import NutgrafError
from nutgraf.files import MAX_UNPACKED_SIZE

_Loaded = TypeVar("_Loaded")


def save_file(
    path: str | os.PathLike[str], kind: str, version: int, fields: dict[str, Any]
) -> None:
    """Write the same bytes for the same fields. An existing file survives a failed write."""
    record = {"format": f"nutgraf-{kind}", "version": version, **fields}
    data = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()
    draft = Path(f"{path}.{os.getpid()}.part")
    try:
        draft.write_bytes(gzip.compress(data, mtime=0))
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise NutgrafError(f"{path}: cannot write the {kind}: {error.strerror}") from error


def load_file(
    path: str | os.PathLike[str],
    kind: str,
    version: int,
    build: Callable[[dict[str, Any]], _Loaded],
) -> _Loaded:
    """Read a file of this kind and at most this version. `build` may raise on damaged fields."""
    try:
        with gzip.open(path) as file:
            record = json.loads(file.read(MAX_UNPACKED_SIZE))
        if record["format"] != f"nutgraf-{kind}":
            raise NutgrafError(f"{path}: this is a {record['format']} file, not a nutgraf-{kind}")
        if record["version"] > version:
            raise NutgrafError(f"{path}: this {kind} is from a newer nutgraf; upgrade to read it")
        return build(record)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError, TypeError) as error:
        raise NutgrafError(f"{path}: not a nutgraf {kind}, or a damaged one") from error
    except OSError as error:
        raise NutgrafError(f"{path}: cannot read the {kind}: {error.strerror}") from error
