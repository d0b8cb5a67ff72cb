"""Settings from `nutgraf.toml` or `[tool.nutgraf]`, shared by the command line and the server."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nutgraf import files
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.plugin.options import parse_name

BUDGET_SETTINGS = ("sentences", "words", "chars", "ratio")
STAGE_SETTINGS = ("tokenizer", "similarity", "ranker", "selector", "extractor")
#: The settings that are arguments of `Pipeline`.
PIPELINE_SETTINGS = (*STAGE_SETTINGS, "language", "background")
#: Every setting, and its type.
SETTINGS: Mapping[str, type] = {
    **dict.fromkeys(("sentences", "words", "chars"), int),
    "ratio": float,
    "count": int,
    **dict.fromkeys(PIPELINE_SETTINGS, str),
    "hovers": bool,
    "timeout": float,
}
_TYPE_NAMES = {int: "a whole number", float: "a number", str: "a string", bool: "true or false"}
_HAS_OUR_TABLE = re.compile(rb"tool\W{1,4}nutgraf|^\s*nutgraf\s*[.=]", re.MULTILINE)
# An address, or a Windows share: opening one sends the user's credentials to its host.
_REMOTE = re.compile(r"://|(?:^|,)\s*[/\\]{2}")


def check_settings(settings: Mapping[str, Any], origin: str) -> dict[str, Any]:
    """The settings that are set, each of a known name and the right type."""
    given = {name: value for name, value in settings.items() if value not in (None, "")}
    for name, value in given.items():
        if name not in SETTINGS:
            raise UsageError(f"{origin}: unknown setting {name!r}; use {', '.join(SETTINGS)}")
        kind = SETTINGS[name]
        if type(value) is not kind and (kind, type(value)) != (float, int):
            raise UsageError(f"{origin}: {name} must be {_TYPE_NAMES[kind]}, not {value!r}")
        if kind in (int, float) and not value > 0:
            raise UsageError(f"{origin}: {name} must be above 0, not {value!r}")
    if len(budgets := [name for name in BUDGET_SETTINGS if name in given]) > 1:
        raise UsageError(f"{origin}: give one budget at a time, not {' and '.join(budgets)}")
    return given


def check_folder_settings(settings: Mapping[str, Any], origin: str, folder: Path) -> dict[str, Any]:
    """Like `check_settings`, for settings that came with a folder, which may be a stranger's.

    They can name installed plugins, but never a model or anything on the network.
    """
    given = check_settings(settings, origin)
    advice = "set it on the command line or in your editor's user settings"
    for stage in (name for name in STAGE_SETTINGS if name in given):
        try:
            options = parse_name(given[stage])[1]
        except UsageError as error:
            raise UsageError(f"{origin}: {error}") from None
        for option, value in options.items():
            if "model" in option.lower():
                raise UsageError(f"{origin}: a project's {stage} cannot name a model; {advice}")
            if _REMOTE.search(value):
                raise UsageError(f"{origin}: a project's {stage} cannot name an address; {advice}")
    if "background" in given:
        background = folder / given["background"]
        # A pipe or a device would be read for ever.
        if _REMOTE.search(given["background"]) or not _is_file(background):
            raise UsageError(f"{origin}: background {given['background']!r} is not a local file")
        given["background"] = str(background)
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
    """The settings of the nearest project file, in `folder` or above it."""
    folder = folder.absolute()
    for parent in (folder, *folder.parents):
        for path in (parent / "nutgraf.toml", parent / "pyproject.toml"):
            if _is_file(path) and (table := _table(path)) is not None:
                return check_folder_settings(table, str(path), parent)
    return {}


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _table(path: Path) -> dict[str, Any] | None:
    shared = path.name == "pyproject.toml"
    try:
        data = files.read_bytes(path)
        if shared and not _HAS_OUR_TABLE.search(data):
            return None
        import tomllib

        table = tomllib.loads(files.decode(data, "utf-8"))
    except (ValueError, NutgrafError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from error
    if not shared:
        return table
    tools = table.get("tool")
    found = tools.get("nutgraf") if isinstance(tools, dict) else None
    if found is not None and not isinstance(found, dict):
        raise UsageError(f"{path}: tool.nutgraf must be a table")
    return found
