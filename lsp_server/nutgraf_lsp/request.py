"""A command's one argument, `{uri, range?, ...options}`, checked."""

from dataclasses import dataclass, replace
from typing import Any

from lsprotocol import types

from nutgraf import UsageError
from nutgraf.settings import check_settings, merge_settings
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.scope import Scope, scope_at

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
    "since": str,
}
#: Those of them that reach the analysis beside the settings.
_OPTIONS = "format", "query", "known", "since"


@dataclass(frozen=True)
class Request:
    uris: list[str]
    range: types.Range | None
    span: list[int] | None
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
        if "span" in own and not _is_span(own["span"]):
            raise UsageError("span must be [start, end] with 0 <= start <= end")
        options = check_settings(given, "the command")
        options |= {name: own[name] for name in _OPTIONS if name in own}
        range = _range(own["range"]) if "range" in own else None
        return cls(uris, range, own.get("span"), own.get("version"), own.get("show", True), options)

    def with_options(self, **options: Any) -> "Request":
        return replace(self, options=merge_settings(self.options, options))

    def widened(self) -> "Request":
        """For the commands to which a bare cursor means the whole document, not its section."""
        is_cursor = self.range is not None and self.range.start == self.range.end
        return replace(self, range=None) if is_cursor else self

    def scope(self, analyzer: Analyzer) -> Scope:
        if self.span is not None:
            return Scope("selection", (self.span[0], self.span[1]))
        return scope_at(analyzer.snapshot, self.range, lambda: analyzer.corpus.prose)


def _is_span(span: list[Any]) -> bool:
    return list(map(type, span)) == [int, int] and 0 <= span[0] <= span[1]


def _range(given: dict[str, Any]) -> types.Range:
    try:
        return types.Range(types.Position(**given["start"]), types.Position(**given["end"]))
    except (KeyError, TypeError, ValueError):
        raise UsageError(f"the command's range cannot be {given!r:.60}") from None
