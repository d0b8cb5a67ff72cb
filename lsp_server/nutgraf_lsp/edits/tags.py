"""Keywords as `tags` in Markdown front matter. All that is there stays as it was typed."""

import json
import re
import tomllib
from collections.abc import Sequence
from typing import Any

import yaml

from nutgraf import NutgrafError
from nutgraf_lsp.edits import NEWLINE, Edit, applied, line_start, newline_of

_FRONT_MATTER = re.compile(
    r"\ufeff?(?:---|(?P<toml>\+\+\+))[ \t]*(?:\r\n|\r(?!\n)|\n)(?![\r\n])"
    r"(?P<body>.*?)(?<=[\r\n])(?(toml)\+\+\+|(?:---|\.\.\.))[ \t]*(?![^\r\n])",
    re.DOTALL,
)
_TOML_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*')"""
_TOML_TAGS = re.compile(
    rf"""^[ \t]*["']?tags["']?[ \t]*=[ \t]*\[(?:(?:[\s,]|#.*)*+{_TOML_STRING})*""", re.MULTILINE
)
_BARE = re.compile(r"[^\W\d_](?:[\w -]*\w)?")
_UNMERGEABLE = "the tags could not be merged into this front matter, so nothing was changed"


def merge_tags(source: str, keywords: Sequence[str]) -> list[Edit]:
    newline, matter = newline_of(source), _FRONT_MATTER.match(source)
    if not matter:
        start = int(source.startswith("\ufeff"))
        lines = ["---", f"tags: [{_yaml_list(_new(keywords, []))}]", "---", "", ""]
        return [Edit(start, start, newline.join(lines))]
    body, toml = matter["body"], bool(matter["toml"])
    fields = _fields(body, toml)
    old = _listed(fields.get("tags"))
    new = _new(keywords, old)
    if not new:
        raise NutgrafError("the tags already hold these keywords")
    edit = (_add_to_toml if toml else _add_to_yaml)(body, old, new, newline)
    if _fields(applied(body, [edit]), toml) != {**fields, "tags": [*old, *new]}:
        raise NutgrafError(_UNMERGEABLE)
    shift = matter.start("body")
    return [Edit(edit.start + shift, edit.end + shift, edit.text)]


def _fields(body: str, toml: bool) -> dict[str, Any]:
    try:
        # Aliases are refused, since a few lines of them can stand for billions of values.
        if not toml and any(isinstance(token, yaml.AliasToken) for token in yaml.scan(body)):
            raise NutgrafError(_UNMERGEABLE)
        fields = tomllib.loads(body) if toml else yaml.load(body, yaml.BaseLoader) or {}
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise NutgrafError(_UNMERGEABLE) from error
    if not isinstance(fields, dict):
        raise NutgrafError(_UNMERGEABLE)
    return fields


def _listed(tags: Any) -> list[str]:
    if tags in (None, "null", "~"):
        return []
    if isinstance(tags, str):
        return [tag.strip() for tag in tags.split(",") if tag.strip()]
    if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
        raise NutgrafError(_UNMERGEABLE)
    return tags


def _new(keywords: Sequence[str], old: list[str]) -> list[str]:
    """`Night-ferry` is the same tag as `night ferry`."""
    firsts: dict[str, str] = {}
    for tag in [*old, *keywords]:
        firsts.setdefault(re.sub(r"[\s_-]+", " ", tag.casefold()), tag)
    return [tag for tag in firsts.values() if tag not in old]


def _add_to_yaml(body: str, old: list[str], new: list[str], newline: str) -> Edit:
    root = yaml.compose(body, yaml.BaseLoader)
    pairs = [(key, value) for key, value in (root.value if root else ()) if key.value == "tags"]
    if not pairs:
        return Edit(len(body), len(body), f"tags: [{_yaml_list(new)}]{newline}")
    key, node = pairs[-1]
    if not (isinstance(node, yaml.SequenceNode) and old):
        return Edit(key.end_mark.index, node.end_mark.index, f": [{_yaml_list([*old, *new])}]")
    end = node.value[-1].end_mark.index
    if node.flow_style:
        return Edit(end, end, f", {_yaml_list(new)}")
    item = node.value[-1].start_mark.index
    bullet = body[line_start(body, item) : item]
    end = found.start() if (found := NEWLINE.search(body, end)) else end
    return Edit(end, end, "".join(newline + bullet + _yaml_list([tag]) for tag in new))


def _add_to_toml(body: str, old: list[str], new: list[str], newline: str) -> Edit:
    tags = ", ".join(map(_quoted, new))
    if "tags" in tomllib.loads(body) and (found := _TOML_TAGS.search(body)):
        return Edit(found.end(), found.end(), f", {tags}" if old else tags)
    return Edit(0, 0, f"tags = [{tags}]{newline}")


def _yaml_list(tags: Sequence[str]) -> str:
    """Bare words, but for such as `no` and `C#`, which YAML would read as something else."""
    return ", ".join(
        tag if _BARE.fullmatch(tag) and yaml.safe_load(tag) == tag else _quoted(tag) for tag in tags
    )


def _quoted(tag: str) -> str:
    return json.dumps(tag, ensure_ascii=False)
