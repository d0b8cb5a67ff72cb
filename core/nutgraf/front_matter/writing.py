"""Reads the fields of front matter, and writes one. All else stays as it was typed."""

import json
import re
from collections.abc import Sequence
from typing import Any

from nutgraf.errors import NutgrafError
from nutgraf.front_matter.finding import find
from nutgraf.patterns import compile_on_first_use

_NEWLINE = compile_on_first_use(r"\r\n|\r|\n")
# Front matter of another kind would stop working if ours were put above it: JSON, keys with no
# fence above them, Pandoc's title block, or fences around something that is not keys.
_OTHER_KIND = compile_on_first_use(
    r"""\ufeff?\s*+(?:\{\s*+"|;;;|% |---[a-z]|(?:---|\+\+\+)[ \t]*+(?:\r\n?+|\n)[^\r\n]"""
    r"|(?i:title|date|author|layout|template|tags):|(?:[\w-]++:[^\r\n]*+(?:\r\n?+|\n)){2})"
)
#: A string on one line, or else an empty string or list.
_TOML_VALUE = r""""{3}\s*"{3}|'{3}\s*'{3}|"[^"\n]*"|'[^'\n]*'|\[\s*\]"""
#: A few dozen aliases of one another can stand for billions of values.
_MOST_ALIASES = 12
_BARE = compile_on_first_use(r"[^\W\d_](?:[\w -]*\w)?")
#: Words that YAML reads as something other than text.
_RESERVED = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_UNPRINTABLE = compile_on_first_use("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def fields(source: str) -> dict[str, Any]:
    """The front matter's values, or nothing if there is none. YAML's scalars all stay text."""
    import tomllib

    import yaml

    matter = find(source, or_json=True)
    if not matter:
        return {}
    body = source[matter.body_start : matter.body_end]
    try:
        if matter.language == "toml":
            return tomllib.loads(body)
        if matter.language == "json":
            return dict(json.loads(body))
        tokens = yaml.scan(body) if "*" in body else ()
        if sum(isinstance(token, yaml.AliasToken) for token in tokens) > _MOST_ALIASES:
            raise NutgrafError(f"the front matter has more than {_MOST_ALIASES} YAML aliases")
        values = yaml.load(body, yaml.BaseLoader) or {}
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise NutgrafError(f"the front matter is not valid {matter.language.upper()}") from error
    if not isinstance(values, dict):
        raise NutgrafError("the front matter is not keys and values")
    return values


def with_field(source: str, key: str, value: str | Sequence[str]) -> str:
    """The source with this value for a top-level key. A page with no front matter is given some."""
    old, matter, newline = fields(source), find(source), newline_of(source)
    if not matter:
        if _OTHER_KIND.match(source):
            raise NutgrafError("the front matter is not YAML or TOML between fences")
        start = int(source.startswith("\ufeff"))
        empty = newline.join(["---", "---", "", ""])
        return with_field(source[:start] + empty + source[start:], key, value)
    if "<<" in old:
        raise NutgrafError(f"the front matter merges in other keys, which {key} might override")
    if other := next((name for name in old if name != key and name.lower() == key), None):
        raise NutgrafError(f"the front matter has {other} where {key} is expected")
    body = source[matter.body_start : matter.body_end]
    place = _toml_place if matter.language == "toml" else _yaml_place
    start, end, template = place(body, key, key in old, newline)
    body = body[:start] + template.format(typed(value, matter.language)) + body[end:]
    changed = source[: matter.body_start] + body + source[matter.body_end :]
    return verified(changed, {**old, key: value if isinstance(value, str) else list(value)}, key)


def verified(source: str, expected: dict[str, Any], key: str) -> str:
    """The changed source, if a parser finds just the expected values in it."""
    try:
        if fields(source) == expected:
            return source
    except NutgrafError:
        pass
    raise NutgrafError(f"this front matter is laid out in a way that {key} cannot be written into")


def newline_of(source: str) -> str:
    found = _NEWLINE.search(source)
    return found[0] if found else "\n"


def typed(value: str | Sequence[str], language: str) -> str:
    """A value as source. JSON's strings are also those of YAML and of TOML."""
    if not isinstance(value, str):
        return f"[{', '.join(typed(item, language) for item in value)}]"
    if language == "yaml" and _BARE.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def yaml_entry(body: str, key: str) -> tuple[Any, Any]:
    """The nodes of a key that is there and of its value, which know their offsets."""
    import yaml

    root = yaml.compose(body, yaml.BaseLoader)
    entries = root.value if root else []
    return next((name, value) for name, value in reversed(entries) if name.value == key)


def _yaml_place(body: str, key: str, is_there: bool, newline: str) -> tuple[int, int, str]:
    """The span to replace, and what to put there with `{}` for the value."""
    if not is_there:
        return len(body), len(body), f"{key}: {{}}{newline}"
    name, value = yaml_entry(body, key)
    return name.end_mark.index, len(body[: value.end_mark.index].rstrip()), ": {}"


def _toml_place(body: str, key: str, is_there: bool, newline: str) -> tuple[int, int, str]:
    entry = rf"""^[ \t]*["']?{re.escape(key)}["']?[ \t]*=[ \t]*({_TOML_VALUE})"""
    if is_there and (found := re.search(entry, body, re.MULTILINE)):
        return *found.span(1), "{}"
    # After a table's header, a key would belong to that table.
    place = 0 if re.search(r"^[ \t]*\[", body, re.MULTILINE) else len(body)
    return place, place, f"{key} = {{}}{newline}"
