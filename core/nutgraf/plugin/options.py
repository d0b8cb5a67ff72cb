"""A plugin's options: its fields, and the text that sets them, as in `lexrank:threshold=0.2`."""

import dataclasses
import inspect
import math
import re
import sys
import typing
from collections.abc import Collection
from typing import Any, NamedTuple, TypeVar

from nutgraf.errors import UsageError
from nutgraf.plugin.conversion import convert, guess

_Value = TypeVar("_Value")

# A comma starts another option only before `name=`, so that a value can be a list.
_NEXT_OPTION = re.compile(r",(?=\s*[\w-]+\s*=)")


class Option(NamedTuple):
    """`annotation` is None where neither an annotation nor the default tells the type."""

    name: str
    default: Any
    required: bool
    help: str
    annotation: Any

    @property
    def type_name(self) -> str:
        if self.annotation is None:
            return "any"
        return inspect.formatannotation(self.annotation)


def option(
    default: _Value,
    help: str,
    *,
    minimum: float = -math.inf,
    maximum: float = math.inf,
    choices: Collection[Any] = (),
) -> _Value:
    """A dataclass field with a line of help, and bounds that are checked before the plugin runs."""
    metadata = {"help": help, "minimum": minimum, "maximum": maximum, "choices": choices}
    return dataclasses.field(default=default, metadata=metadata)


def options_of(factory: Any) -> list[Option]:
    """The options of a plugin class: the named parameters of its constructor."""
    return [
        _option_for(factory, parameter)
        for parameter in inspect.signature(factory).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]


def parse_name(text: str) -> tuple[str, dict[str, str]]:
    """Split `name:key=value,key=value` into the name and its options, still as text."""
    name, _, rest = text.partition(":")
    settings = {}
    for setting in _NEXT_OPTION.split(rest) if rest.strip() else []:
        key, equals, value = setting.partition("=")
        if not equals:
            raise UsageError(f"{text!r}: write each option as name=value")
        settings[key.strip()] = value.strip()
    return name.strip(), settings


def convert_options(label: str, factory: Any, settings: dict[str, str]) -> dict[str, Any]:
    """Give each setting the type that its option is annotated with."""
    values = {}
    for key, text in settings.items():
        name, _, _, _, annotation = found = _find_option(label, factory, key)
        try:
            values[name] = guess(text) if annotation is None else convert(text, annotation)
        except ValueError:
            raise UsageError(f"{label}: {name} takes {found.type_name}, not {text!r}") from None
    return values


def check_options(label: str, plugin: Any) -> None:
    """Hold each field that was declared with `option` to its bounds."""
    for field in getattr(plugin, "__dataclass_fields__", {}).values():
        value, rules = getattr(plugin, field.name, None), field.metadata
        if "minimum" not in rules or value is None:
            continue
        low, high = rules["minimum"], rules["maximum"]
        if rules["choices"] and value not in rules["choices"]:
            allowed = f"one of {', '.join(map(str, rules['choices']))}"
        elif isinstance(value, int | float) and not (low <= value <= high and math.isfinite(value)):
            allowed = _bounds_in_words(low, high)
        else:
            continue
        raise UsageError(f"{label}: {field.name} must be {allowed}, not {value!r}")


def _bounds_in_words(low: float, high: float) -> str:
    bounds = []
    if low > -math.inf:
        bounds.append(f"at least {low}")
    if high < math.inf:
        bounds.append(f"at most {high}")
    return " and ".join(bounds) or "a finite number"


def _find_option(label: str, factory: Any, key: str) -> Option:
    known = {option.name: option for option in options_of(factory)}
    if found := known.get(key.replace("-", "_")):
        return found
    for parameter in inspect.signature(factory).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            return _option_for(factory, parameter)._replace(name=key)
    listed = f"its options are {', '.join(known)}" if known else "it has no options"
    raise UsageError(f"{label} has no option {key!r}; {listed}")


def _option_for(factory: Any, parameter: inspect.Parameter) -> Option:
    field = getattr(factory, "__dataclass_fields__", {}).get(parameter.name)
    required = parameter.default is parameter.empty
    default = None if required else parameter.default
    if field and field.default_factory is not dataclasses.MISSING:
        default = field.default_factory()
    annotation = _resolved(parameter.annotation, factory)
    if annotation is parameter.empty:
        annotation = None if default is None else type(default)
    help = field.metadata.get("help", "") if field else ""
    return Option(parameter.name, default, required, help, annotation)


class _Names(dict[str, Any]):
    """A name that is imported only for type checkers stands for any type."""

    def __missing__(self, name: str) -> Any:
        for module in "builtins", "typing", "pathlib":
            if hasattr(sys.modules[module], name):
                return getattr(sys.modules[module], name)
        return Any


def _resolved(annotation: Any, factory: Any) -> Any:
    """Under `from __future__ import annotations`, an annotation is text until it is evaluated."""
    if not isinstance(annotation, str):
        return annotation
    names = _Names()
    # An inherited option was annotated in the module of its base class.
    for owner in reversed(getattr(factory, "__mro__", [factory])):
        names.update(getattr(sys.modules.get(owner.__module__), "__dict__", {}))
    holder = type("Holder", (), {"__annotations__": {"option": annotation}})
    try:
        return typing.get_type_hints(holder, {}, names)["option"]
    except (AttributeError, SyntaxError, TypeError):
        return inspect.Parameter.empty
