"""A command's one argument, `{uri, range?, ...options}`, checked."""

from dataclasses import dataclass
from typing import Any

from lsprotocol import types

from nutgraf import UsageError
from nutgraf.settings import check_settings
from nutgraf_lsp.analyzer import Analyzer, Span

_NOT_SETTINGS: dict[str, type | tuple[type, ...]] = {
    "uri": str,
    "uris": list,
    "range": dict,
    "span": list,
    "version": int,
    "show": bool,
    "format": str,
    "query": str,
    "known": (str, list),
}


@dataclass(frozen=True)
class Request:
    uris: list[str]
    range: types.Range | None
    span: Any
    #: The version that `range` belongs to, if the sender knows it.
    version: int | None
    show: bool
    options: dict[str, Any]

    @classmethod
    def parse(cls, argument: Any) -> "Request":
        if not isinstance(argument, dict):
            raise UsageError("a command takes one argument: {uri, range?, ...options}")
        given = {name: value for name, value in argument.items() if value is not None}
        own = {name: given.pop(name) for name in _NOT_SETTINGS if name in given}
        for name, value in own.items():
            texts = value if name in ("uris", "known") and isinstance(value, list) else []
            if not isinstance(value, _NOT_SETTINGS[name]) or any(type(t) is not str for t in texts):
                raise UsageError(f"the command's {name} cannot be {value!r:.60}")
        uris = list(dict.fromkeys([*([own["uri"]] if "uri" in own else []), *own.get("uris", [])]))
        if not uris:
            raise UsageError("a command needs a uri, or several uris")
        if len(uris) > 1 and own.keys() & {"range", "span"}:
            raise UsageError("a range needs a single document")
        options = check_settings(given, "the command")
        options |= {name: own[name] for name in ("format", "query", "known") if name in own}
        range = _range(own["range"]) if "range" in own else None
        return cls(uris, range, own.get("span"), own.get("version"), own.get("show", True), options)

    def scope(self, analyzer: Analyzer) -> Span | None:
        return analyzer.scope(self.range) if self.span is None else self.span


def _range(given: dict[str, Any]) -> types.Range:
    try:
        return types.Range(types.Position(**given["start"]), types.Position(**given["end"]))
    except (KeyError, TypeError, ValueError):
        raise UsageError(f"the command's range cannot be {given!r:.60}") from None
