import inspect
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from nutgraf import cli
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.plugin import registry
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.plugin.options import options_of
from nutgraf.plugin.stages import GROUPS
from nutgraf.plugin.wiring import Plugin, new_manager


class Plugins:
    """List the installed plugins, their hooks and options, and any that fail to load.

    examples:
      nutgraf plugins
      nutgraf plugins rankers selectors
      nutgraf plugins lexrank --json
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        parser.add_argument("names", nargs="*", metavar="NAME", help="only this group or plugin")
        parser.add_argument("--json", action="store_true", help="print one object a plugin")
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        every = [(group, name) for group in GROUPS for name in registry.installed(group)]
        wanted = set(arguments.names)
        if unknown := wanted.difference(GROUPS, (name for _, name in every)):
            groups = ", ".join(GROUPS)
            raise UsageError(f"{min(unknown)!r} is neither a plugin nor one of {groups}")
        heading = None
        for group, name in every:
            if wanted and not wanted & {group, name}:
                continue
            plugin = _describe(group, name)
            if arguments.json:
                cli.print_json(plugin)
                continue
            if group != heading:
                cli.print_line(f"\n{group}" if heading else group)
                heading = group
            cli.print_line("\n".join(_lines(plugin)))
        return 0


def _describe(group: str, name: str) -> dict[str, Any]:
    distribution = registry.installed(group)[name].dist
    plugin: dict[str, Any] = {
        "group": group,
        "name": name,
        "distribution": distribution and distribution.name,
        "version": distribution and distribution.version,
        "description": "",
        "hooks": [],
        "options": [],
        "error": None,
    }
    try:
        factory = registry.load(group, name)
        plugin["description"] = " ".join((inspect.getdoc(factory) or "").split("\n\n")[0].split())
        plugin["hooks"] = _hooks(factory)
        plugin["options"] = _options(factory) if callable(factory) else []
        # One that cannot start without options is not broken.
        if not any(option["required"] for option in plugin["options"]):
            with suppress(UsageError):
                Plugin(name, GROUPS[group])
    except NutgrafError as error:
        plugin["error"] = str(error)
    return plugin


def _hooks(factory: Any) -> list[str]:
    manager = new_manager()
    marked = {name: manager.parse_hookimpl_opts(factory, name) for name in dir(factory)}
    return [
        f"{marks['specname'] or name}{' (wrapper)' * marks['wrapper']}"
        for name, marks in marked.items()
        if marks
    ]


def _options(factory: Any) -> list[dict[str, Any]]:
    return [
        {
            "name": option.name,
            "default": _plain(option.default),
            "required": option.required,
            "type": option.type_name,
            "help": option.help,
        }
        for option in options_of(factory)
    ]


def _plain(value: Any) -> Any:
    """A default as JSON can hold it."""
    if isinstance(value, tuple | list | frozenset):
        return [_plain(each) for each in value]
    finite = isinstance(value, float) and abs(value) < float("inf")
    return value if finite or isinstance(value, str | int | None) else str(value)


def _lines(plugin: dict[str, Any]) -> Iterator[str]:
    hooks = f"  hooks: {', '.join(plugin['hooks'])}" if plugin["hooks"] else ""
    yield f"  {plugin['name']}  ({plugin['distribution']} {plugin['version']}){hooks}"
    if plugin["error"]:
        yield f"      BROKEN: {plugin['error']}"
    elif plugin["description"]:
        yield f"      {plugin['description']}"
    for option in plugin["options"]:
        setting = (
            f"{option['name']}={'(required)' if option['required'] else _typed(option['default'])}"
        )
        yield f"        {setting:<22}  {option['help']}".rstrip()


def _typed(value: Any) -> str:
    """A value as it is written after a plugin's name."""
    if isinstance(value, list):
        return ",".join(map(_typed, value))
    if isinstance(value, float):
        return f"{value:.4g}"
    return value if isinstance(value, str) else str(value).lower()
