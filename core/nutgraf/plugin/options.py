"""A plugin's options: its fields, and the text that sets them, as in `lexrank:threshold=0.2`."""

import dataclasses
import inspect
import math
import re
from collections.abc import Collection
from typing import Any, NamedTuple, TypeVar

from nutgraf.errors import UsageError

_Value = TypeVar("_Value")

# A comma starts another option only before `name=`, so that a value can be a list.
_NEXT_OPTION = re.compile(r",(?=\s*[\w-]+\s*=)")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Option(NamedTuple):
    name: str
    default: Any
    help: str
    annotation: str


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
    """The options of a plugin class: the parameters of its constructor."""
    fields = getattr(factory, "__dataclass_fields__", {})
    found = []
    for name, parameter in inspect.signature(factory).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        default = None if parameter.default is parameter.empty else parameter.default
        hint = type(default) if parameter.annotation is parameter.empty else parameter.annotation
        annotation = hint.__name__ if type(hint) is type else str(hint)
        help = fields[name].metadata.get("help", "") if name in fields else ""
        found.append(Option(name, default, help, annotation))
    return found


def parse_name(text: str) -> tuple[str, dict[str, str]]:
    """Split `name:key=value,key=value` into the name and its options, still as text."""
    name, _, rest = text.partition(":")
    settings = {}
    for setting in _NEXT_OPTION.split(rest) if rest.strip() else []:
        key, equals, value = setting.partition("=")
        if not equals:
            raise UsageError(f"{text!r}: write each option as name=value")
        settings[key.strip().replace("-", "_")] = value.strip()
    return name.strip(), settings


def convert_options(name: str, factory: Any, settings: dict[str, str]) -> dict[str, Any]:
    """Give each setting the type that its option is annotated with."""
    known = {option.name: option for option in options_of(factory)}
    values = {}
    for key, text in settings.items():
        if key not in known:
            listed = f"its options are {', '.join(known)}" if known else "it has no options"
            raise UsageError(f"{name} has no option {key!r}; {listed}")
        try:
            values[key] = _convert(text, known[key].annotation)
        except (ValueError, KeyError):
            raise UsageError(f"{name}: {key} takes {known[key].annotation}, not {text!r}") from None
    return values


def _convert(text: str, annotation: str) -> Any:
    types = set(re.findall(r"\w+", annotation))
    if text.lower() == "none" and types & {"None", "NoneType", "Optional"}:
        return None
    if types & {"tuple", "list", "Sequence", "Collection"}:
        return tuple(item.strip() for item in text.split(",") if item.strip())
    if "bool" in types:
        return _TRUTH[text.lower()]
    if "float" in types:
        return float(text)
    if "int" in types:
        return int(text)
    if types == {"NoneType"} and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return text


def check_options(name: str, plugin: Any) -> None:
    """Hold each field that was declared with `option` to its bounds."""
    for field in getattr(plugin, "__dataclass_fields__", {}).values():
        value, rules = getattr(plugin, field.name, None), field.metadata
        if "minimum" not in rules or value is None:
            continue
        low, high = rules["minimum"], rules["maximum"]
        if rules["choices"] and value not in rules["choices"]:
            allowed = f"one of {', '.join(map(str, rules['choices']))}"
        elif isinstance(value, int | float) and not (low <= value <= high and math.isfinite(value)):
            bounds = [f"at least {low}"] * (low > -math.inf) + [f"at most {high}"] * (
                high < math.inf
            )
            allowed = " and ".join(bounds) or "a finite number"
        else:
            continue
        raise UsageError(f"{name}: {field.name} must be {allowed}, not {value!r}")
