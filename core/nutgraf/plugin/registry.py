"""Finds installed plugins through entry points, and imports one only when it is named."""

from functools import cache
from importlib.metadata import EntryPoint, distributions
from pathlib import PurePath
from typing import Any

from nutgraf.errors import NutgrafError, PluginError, UsageError
from nutgraf.plugin.options import convert_options, parse_name
from nutgraf.plugin.stages import GROUPS, WRAPPERS, role_of

_PREFIX = "nutgraf."


@cache
def _scan() -> dict[str, dict[str, EntryPoint]]:
    groups: dict[str, dict[str, EntryPoint]] = {}
    for distribution in distributions():
        if _PREFIX not in (distribution.read_text("entry_points.txt") or ""):
            continue
        for entry in distribution.entry_points:
            if entry.group.startswith(_PREFIX):
                entries = groups.setdefault(entry.group.removeprefix(_PREFIX), {})
                # Installing a plugin changes nobody's results, so ours keep their names.
                if entry.name not in entries or distribution.name == "nutgraf":
                    entries[entry.name] = entry
    return groups


def installed(group: str) -> dict[str, EntryPoint]:
    """The plugins of a group, such as `rankers`, by name. Nothing is imported."""
    entries = _scan().get(group, {})
    return {name: entries[name] for name in sorted(entries) if not name.startswith(".")}


def format_of(label: str | PurePath) -> str:
    """The reader for a file's path or an editor's language id; `text` when none claims it.

    A reader claims its own name, and each `.label` that an entry point of its group gives it.
    """
    if isinstance(label, PurePath):
        # Apple Mail exports a mailbox as a folder, with the messages in a file called `mbox`.
        label = "mbox" if label.name == "mbox" else label.suffix.removeprefix(".")
    key = label.lower()
    readers = _scan().get("readers", {})
    if key in readers:
        return key
    if alias := readers.get(f".{key}"):
        named = (name for name, entry in installed("readers").items() if entry.value == alias.value)
        return next(named, alias.name)
    return "text"


def load(group: str, name: str) -> Any:
    """Import what an entry point names: a plugin's class, as a rule."""
    if name not in _scan().get(group, {}):
        _scan.cache_clear()  # it may have been installed since the last look
    entry = _scan().get(group, {}).get(name)
    if entry is None:
        raise UsageError(f"unknown {role_of(group)} {name!r}; {_advice(group, name)}")
    try:
        return entry.load()
    except NutgrafError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"{role_of(group)} {name!r} failed to load: {describe(error)}") from error


def _advice(group: str, name: str) -> str:
    """What to do about a name that a group lacks."""
    elsewhere = [other for other in GROUPS if name in installed(other)]
    if WRAPPERS in elsewhere and group not in ("readers", "commands"):
        return f"it is a wrapper: switch it on with --with {name}, or plugins=[{name!r}]"
    stages = [role_of(other) for other in elsewhere if other not in ("readers", "commands")]
    if group == WRAPPERS and stages:
        return f"it is a {stages[0]}: choose it with --{stages[0]} {name}, or {stages[0]}={name!r}"
    if known := installed(group):
        return f"the known ones are {', '.join(known)}"
    return f"no package has installed any in the entry-point group {_PREFIX}{group}"


def create(group: str, text: str) -> Any:
    """The plugin that `name` or `name:option=value,...` stands for."""
    name, settings = parse_name(text)
    factory = load(group, name)
    label = f"{role_of(group)} {name!r}"
    if not callable(factory):
        if settings:
            raise UsageError(f"{label} has no options")
        return factory
    values = convert_options(label, factory, settings) if settings else {}
    try:
        return factory(**values)
    except NutgrafError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"{label} failed to start: {describe(error)}") from error


def describe(error: BaseException) -> str:
    """An exception in one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
