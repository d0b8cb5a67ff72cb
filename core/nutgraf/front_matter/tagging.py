"""A page's `tags`. The list keeps its layout, and each tag that stays keeps its spelling."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nutgraf.errors import NutgrafError
from nutgraf.front_matter.finding import find
from nutgraf.front_matter.writing import fields, newline_of, typed, verified, with_field, yaml_entry
from nutgraf.patterns import compile_on_first_use

_Span = tuple[int, int]

#: A comment, since a site's schema may refuse a key that it does not know.
_RECORD_START = "# tags from nutgraf: "
_RECORD = compile_on_first_use(rf"(?<![^\r\n]){_RECORD_START}([^\r\n]*)(?:\r\n|\r|\n)")
_TOML_LIST = compile_on_first_use(r"""^[ \t]*["']?tags["']?[ \t]*=[ \t]*\[""", re.MULTILINE)
_TOML_ITEM = compile_on_first_use(r"""(?:[\s,]|#.*)*+("(?:[^"\\]|\\.)*"|'[^']*')""")
_REST_OF_LINE = compile_on_first_use(r"[^\r\n]*")


def tag_key(tag: str) -> str:
    """What two spellings of a tag share: `Night-ferry` is the same tag as `night ferry`."""
    return re.sub(r"[\s_-]+", " ", tag.casefold())


def tags(source: str) -> list[str]:
    """The page's tags, whether they are a list or one text with commas."""
    value = fields(source).get("tags", "")
    if isinstance(value, str):
        listed = [] if value in ("null", "~") else value.split(",")
        return [tag.strip() for tag in listed if tag.strip()]
    if not (isinstance(value, list) and all(isinstance(tag, str) for tag in value)):
        raise NutgrafError("the tags are not a list of words")
    return value


def with_tags(source: str, wanted: Sequence[str]) -> str:
    """The source with just these tags. Those that it already has keep their places."""
    old, matter, values = tags(source), find(source), fields(source)
    new = [tag for tag in wanted if tag not in old]
    result = [*(tag for tag in old if tag in wanted), *new]
    if result == old:
        return source
    if not (matter and old and isinstance(values["tags"], list)):
        return with_field(source, "tags", result)
    body, language = source[matter.body_start : matter.body_end], matter.language
    body = _with_items(body, language, new, newline_of(source))
    for number in reversed(range(len(old))):
        if old[number] not in wanted:
            body = _without_item(body, language, number)
    changed = source[: matter.body_start] + body + source[matter.body_end :]
    return verified(changed, {**values, "tags": result}, "tags")


def with_keywords(source: str, keywords: Sequence[str]) -> str:
    """The source with these among its tags, in place of those added before. The writer's stay."""
    old, recorded = tags(source), _recorded(source)
    writers = [tag for tag in old if tag not in recorded]
    spellings: dict[str, str] = {}
    for tag in [*writers, *old, *keywords]:
        spellings.setdefault(tag_key(tag), tag)
    current = dict.fromkeys(spellings[tag_key(keyword)] for keyword in keywords)
    ours = [tag for tag in current if tag not in writers]
    changed = with_tags(source, [*writers, *ours])
    return source if changed == source else _with_record(changed, ours)


def _recorded(source: str) -> list[Any]:
    """The tags that we added. Without a readable record, all tags are the writer's."""
    matter = find(source)
    if matter and (record := _RECORD.search(source, matter.body_start, matter.body_end)):
        with suppress(ValueError, RecursionError):
            if isinstance(listed := json.loads(record[1]), list):
                return listed
    return []


def _with_record(source: str, ours: Sequence[str]) -> str:
    matter = find(source)
    assert matter
    old = _RECORD.search(source, matter.body_start, matter.body_end)
    start, end = old.span() if old else (matter.body_end, matter.body_end)
    record = f"{_RECORD_START}{typed(ours, 'toml')}{newline_of(source)}" if ours else ""
    return verified(source[:start] + record + source[end:], fields(source), "tags")


def _items(body: str, language: str) -> tuple[list[_Span], bool]:
    """The span of each tag in the list, and whether the list is in brackets."""
    if language == "yaml":
        _, node = yaml_entry(body, "tags")
        spans = [(item.start_mark.index, item.end_mark.index) for item in node.value]
        return spans, bool(node.flow_style)
    spans, found = [], _TOML_LIST.search(body)
    while found and (found := _TOML_ITEM.match(body, found.end())):
        spans.append(found.span(1))
    if not spans:
        raise NutgrafError("the tags are not a list of words")
    return spans, True


def _line(body: str, item: _Span) -> _Span:
    start = max(body.rfind("\n", 0, item[0]), body.rfind("\r", 0, item[0])) + 1
    rest = _REST_OF_LINE.match(body, item[1])
    assert rest
    return start, rest.end()


def _with_items(body: str, language: str, new: Sequence[str], newline: str) -> str:
    items, in_brackets = _items(body, language)
    if in_brackets:
        place, separator = items[-1][1], ", "
    else:
        line_start, place = _line(body, items[-1])
        separator = newline + body[line_start : items[-1][0]]
    return body[:place] + "".join(separator + typed(tag, language) for tag in new) + body[place:]


def _without_item(body: str, language: str, number: int) -> str:
    """A comment beside the tag stays."""
    items, in_brackets = _items(body, language)
    start, end = items[number]
    if not in_brackets:
        line_start, line_end = _line(body, items[number])
        if body[end:line_end].strip():
            return body[:line_start] + body[end:].lstrip(" \t")
        line_break = "\r\n" if body.startswith("\r\n", line_end) else body[line_end]
        return body[:line_start] + body[line_end + len(line_break) :]
    if number and "#" not in body[items[number - 1][1] : start]:
        return body[: items[number - 1][1]] + body[end:]
    return body[:start] + re.sub(r"\A\s*,[ \t]*", "", body[end:])
