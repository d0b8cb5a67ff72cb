"""Settings from `nutgraf.toml` or `[tool.nutgraf]`, shared by the command line and the server."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nutgraf import files
from nutgraf.errors import NutgrafError, UsageError

BUDGET_SETTINGS = ("sentences", "words", "chars", "ratio")
#: The settings that are arguments of `Pipeline`.
PIPELINE_SETTINGS = (
    *("tokenizer", "similarity", "ranker", "selector", "extractor"),
    *("language", "background"),
)
_TYPES: dict[str, type] = {
    **dict.fromkeys(("sentences", "words", "chars", "count"), int),
    **dict.fromkeys(PIPELINE_SETTINGS, str),
    "ratio": float,
    "hovers": bool,
}
_TYPE_NAMES = {int: "a whole number", float: "a number", str: "a string", bool: "true or false"}
_NAMES_A_MODEL = re.compile(r"model[\w-]*\s*=", re.IGNORECASE)


def check_settings(settings: Mapping[str, Any], origin: str) -> dict[str, Any]:
    """The settings that are set, each of a known name and the right type."""
    given = {name: value for name, value in settings.items() if value not in (None, "")}
    for name, value in given.items():
        if name not in _TYPES:
            raise UsageError(f"{origin}: unknown setting {name!r}; use {', '.join(_TYPES)}")
        if type(value) is not _TYPES[name] and not (name == "ratio" and type(value) is int):
            raise UsageError(f"{origin}: {name} must be {_TYPE_NAMES[_TYPES[name]]}, not {value!r}")
    if len(budgets := [name for name in BUDGET_SETTINGS if name in given]) > 1:
        raise UsageError(f"{origin}: give one budget at a time, not {' and '.join(budgets)}")
    return given


def merge_settings(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later layers win, and a later budget replaces an earlier one of any kind."""
    merged: dict[str, Any] = {}
    for layer in layers:
        given = {name: value for name, value in layer.items() if value is not None}
        if any(name in given for name in BUDGET_SETTINGS):
            merged = {name: value for name, value in merged.items() if name not in BUDGET_SETTINGS}
        merged.update(given)
    return merged


def project_settings(folder: Path) -> dict[str, Any]:
    """The settings of the nearest project file, in `folder` or above it.

    The folder may be a stranger's, so its file can name installed plugins but never a model.
    """
    for parent in (folder.absolute(), *folder.absolute().parents):
        for path in (parent / "nutgraf.toml", parent / "pyproject.toml"):
            if (table := _table(path)) is None:
                continue
            settings = check_settings(table, str(path))
            for name, value in settings.items():
                if isinstance(value, str) and _NAMES_A_MODEL.search(value):
                    raise UsageError(
                        f"{path}: a project file cannot name a model; "
                        f"set {name} on the command line or in your editor's user settings"
                    )
            if "background" in settings:
                settings["background"] = str(parent / settings["background"])
            return settings
    return {}


def _table(path: Path) -> dict[str, Any] | None:
    try:
        if not path.is_file():
            return None
        data = files.read_bytes(path)
    except (OSError, NutgrafError):
        return None
    shared = path.name == "pyproject.toml"
    if shared and b"tool.nutgraf" not in data:
        return None
    import tomllib

    try:
        table = tomllib.loads(files.decode(data))
    except (tomllib.TOMLDecodeError, NutgrafError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from error
    found = table.get("tool", {}).get("nutgraf") if shared else table
    return found if isinstance(found, dict) else None
