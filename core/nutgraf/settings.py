"""Settings from `nutgraf.toml` or `[tool.nutgraf]`, shared by the command line and the server."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from nutgraf import files
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.plugin.options import parse_name
from nutgraf.plugin.stages import STAGES

BUDGET_SETTINGS = ("sentences", "words", "chars", "ratio")
STAGE_SETTINGS = tuple(stage.name for stage in STAGES)
#: The group that `nutgraf.installed` lists each stage's plugins under.
STAGE_GROUPS = {stage.name: stage.group for stage in STAGES}
#: The stages that make a summary from a corpus.
SUMMARY_STAGES = tuple(stage.name for stage in STAGES if stage.job == "summary")
#: The settings that are arguments of `Pipeline`.
PIPELINE_SETTINGS = (*STAGE_SETTINGS, "plugins", "language", "background")
#: The settings that are arguments of `Pipeline.keywords`.
KEYWORD_SETTINGS = ("count", "ignore", "vocabulary", "max_words", "parts_of_speech")
#: Every setting, and its type.
SETTINGS: Mapping[str, type] = {
    **dict.fromkeys(("sentences", "words", "chars"), int),
    "ratio": float,
    **dict.fromkeys(("count", "max_words"), int),
    **dict.fromkeys(("ignore", "vocabulary", "parts_of_speech"), list),
    **dict.fromkeys(PIPELINE_SETTINGS, str),
    "plugins": list,
    "hovers": bool,
    "timeout": float,
}
_TYPE_NAMES = {
    int: "a whole number",
    float: "a number",
    str: "a string",
    bool: "true or false",
    list: "a list of strings",
}
_HAS_OUR_TABLE = re.compile(rb"tool\W{1,4}nutgraf|^\s*nutgraf\s*[.=]", re.MULTILINE)
# An address, or a Windows share: opening one sends the user's credentials to its host.
_REMOTE = re.compile(r"://|(?:^|,)\s*[/\\]{2}")


#: Is told of each setting that is wrong, which is then left out. Without one, the first raises.
_OnMistake = Callable[[UsageError], None] | None


def check_settings(
    settings: Mapping[str, Any], origin: str, on_mistake: _OnMistake = None
) -> dict[str, Any]:
    """The settings that are set, each of a known name and the right type."""
    return _checked(settings, origin, None, on_mistake)


def check_folder_settings(
    settings: Mapping[str, Any], origin: str, folder: Path, on_mistake: _OnMistake = None
) -> dict[str, Any]:
    """Like `check_settings`, for settings that came with a folder, which may be a stranger's.

    They can name installed plugins, but never a model or anything on the network.
    """
    return _checked(settings, origin, folder, on_mistake)


def _checked(
    settings: Mapping[str, Any], origin: str, folder: Path | None, on_mistake: _OnMistake
) -> dict[str, Any]:
    kept: dict[str, Any] = {}
    for name, value in settings.items():
        if value in (None, "", []):
            continue
        try:
            _check_type(name, value)
            _check_only_budget(name, kept)
            kept[name] = value if folder is None else _safe_from_folder(name, value, folder)
        except UsageError as error:
            mistake = UsageError(f"{origin}: {error}")
            if on_mistake is None:
                raise mistake from None
            on_mistake(mistake)
    return kept


def _check_type(name: str, value: Any) -> None:
    if name not in SETTINGS:
        raise UsageError(f"unknown setting {name!r}; use {', '.join(SETTINGS)}")
    kind = SETTINGS[name]
    fits = type(value) is kind or (kind is float and type(value) is int)
    if not fits or (kind is list and not all(isinstance(item, str) for item in value)):
        raise UsageError(f"{name} must be {_TYPE_NAMES[kind]}, not {value!r}")
    if kind in (int, float) and not value > 0:
        raise UsageError(f"{name} must be above 0, not {value!r}")


def _check_only_budget(name: str, earlier: Mapping[str, Any]) -> None:
    for other in BUDGET_SETTINGS:
        if name in BUDGET_SETTINGS and other in earlier:
            raise UsageError(f"give one budget at a time, not {other} and {name}")


def _safe_from_folder(name: str, value: Any, folder: Path) -> Any:
    if name in STAGE_SETTINGS:
        _refuse_model_or_address(name, value)
    elif name == "plugins":
        for plugin in value:
            _refuse_model_or_address(name, plugin)
    elif name == "background":
        # A pipe or a device would be read for ever.
        if _REMOTE.search(value) or not _is_file(folder / value):
            raise UsageError(f"background {value!r} is not a local file")
        return str(folder / value)
    return value


def _refuse_model_or_address(name: str, plugin: str) -> None:
    advice = "set it on the command line or in your editor's user settings"
    for option, value in parse_name(plugin)[1].items():
        if "model" in option.lower():
            raise UsageError(f"a project's {name} cannot name a model; {advice}")
        if option.lower() == "url" or _REMOTE.search(value):
            raise UsageError(f"a project's {name} cannot name an address; {advice}")


def merge_settings(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later layers win, and a later budget replaces an earlier one of any kind."""
    merged: dict[str, Any] = {}
    for layer in layers:
        given = {name: value for name, value in layer.items() if value is not None}
        if any(name in given for name in BUDGET_SETTINGS):
            merged = {name: value for name, value in merged.items() if name not in BUDGET_SETTINGS}
        merged.update(given)
    return merged


def file_versions(settings: Mapping[str, Any]) -> tuple[int, ...]:
    """When each file that a plugin's option names, such as a model, was last changed."""
    stages = [settings[name] for name in STAGE_SETTINGS if name in settings]
    times = []
    for plugin in [*stages, *settings.get("plugins", ())]:
        with suppress(UsageError, OSError, ValueError):  # loading the plugin reports these
            paths = map(Path, parse_name(plugin)[1].values())
            times += [path.stat().st_mtime_ns for path in paths if _is_file(path)]
    return tuple(times)


def project_settings(folder: Path, on_mistake: _OnMistake = None) -> dict[str, Any]:
    """The settings of the nearest project file, in `folder` or above it."""
    if found := project_file(folder):
        path, table = found
        return check_folder_settings(table, str(path), path.parent, on_mistake)
    return {}


def project_file(folder: Path) -> tuple[Path, dict[str, Any]] | None:
    """The nearest project file, and its settings as written, not yet checked."""
    folder = folder.absolute()
    for parent in (folder, *folder.parents):
        for path in (parent / "nutgraf.toml", parent / "pyproject.toml"):
            if _is_file(path) and (table := _table(path)) is not None:
                return path, table
    return None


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
