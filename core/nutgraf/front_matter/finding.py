"""Where the front matter and its title are. YAML and TOML are not parsed, so may have slips."""

import json
import re
from itertools import pairwise
from typing import Literal, NamedTuple

from nutgraf.document import Replacement
from nutgraf.patterns import compile_on_first_use

_LINE_END = r"(?:\r\n?+|\n)"
_FENCED = re.compile(
    rf"\ufeff?(?:[ \t]*+{_LINE_END})*+(?:---|(?P<toml>\+\+\+))[ \t]*+{_LINE_END}"
    rf"(?P<body>(?:[^\r\n]*+{_LINE_END})*?)"
    r"(?(toml)\+\+\+|(?:---|\.\.\.))[ \t]*+(?![^\r\n])"
)
_JSON_START = compile_on_first_use(r'\ufeff?\s*+(?=\{\s*+")')
_YAML_KEY = compile_on_first_use(r"""\s*+(?:\{|\? |[^\s:*>!\[].*?:(?:\s|$)|[\w-]+:)""")
_TOML_KEY = compile_on_first_use(r"""\s*+(?:\[|[\w"'][^=]*=)""")
_MACHINE_KEY = compile_on_first_use(r"[a-z_][\w -]*:")

#: A YAML value goes on in the next line if that is indented.
_SPACE = rf"(?:[ \t]|{_LINE_END}[ \t])"
_QUOTED = r""""(?P<double>(?:[^"\\]|\\.)*+)"|'(?P<single>(?:[^']|'')*+)'"""
_TITLES = {
    "yaml": compile_on_first_use(
        rf"""(?<![^\r\n])["']?[Tt]itle["']?[ \t]*:(?:[ \t]*[>|][-+\d]*)?{_SPACE}++"""
        rf"(?:{_QUOTED}|(?P<bare>[^\s#&*!\[{{]\S*+(?:{_SPACE}++(?!#)\S++)*+))"
    ),
    "toml": compile_on_first_use(
        rf"""(?<![^\r\n])[ \t]*["']?[Tt]itle["']?[ \t]*=[ \t]*(?:{_QUOTED})"""
    ),
}
_TOML_TABLE = compile_on_first_use(r"(?<![^\r\n])[ \t]*\[")
_ESCAPES = {"double": compile_on_first_use(r'\\(["\\])'), "single": re.compile("'(')")}


class FrontMatter(NamedTuple):
    """`source[:end]` is all of it, to the closing fence. The body is the lines between fences.

    JSON has no fences, so its body is the whole object.
    """

    language: Literal["yaml", "toml", "json"]
    body_start: int
    body_end: int
    end: int


class Title(NamedTuple):
    """The span of a title, without its quotes, and what the escapes within it read as."""

    start: int
    end: int
    escapes: tuple[Replacement, ...]


def find(source: str, *, or_json: bool = False) -> FrontMatter | None:
    """The front matter, whatever its keys and line ends. Prose between two rules is none.

    With `or_json`, an object that opens the page counts too, as it does for Hugo.
    """
    fenced = _FENCED.match(source)
    if not fenced:
        return _json_object(source) if or_json else None
    lines = fenced["body"].splitlines()
    if not (_holds_toml(lines) if fenced["toml"] else _holds_yaml(lines)):
        return None
    return FrontMatter("toml" if fenced["toml"] else "yaml", *fenced.span("body"), fenced.end())


def title(source: str, matter: FrontMatter) -> Title | None:
    """The value of the top-level key `title`, in YAML or TOML."""
    if matter.language == "json":
        return None
    end = matter.body_end
    if matter.language == "toml" and (table := _TOML_TABLE.search(source, matter.body_start, end)):
        end = table.start()
    found = _TITLES[matter.language].search(source, matter.body_start, end)
    if not (found and found.lastgroup and found[found.lastgroup].strip()):
        return None
    span, escape = found.span(found.lastgroup), _ESCAPES.get(found.lastgroup)
    escapes = escape.finditer(source, *span) if escape else ()
    return Title(*span, tuple(Replacement(*each.span(), each[1]) for each in escapes))


def _json_object(source: str) -> FrontMatter | None:
    if not (margin := _JSON_START.match(source)):
        return None
    try:
        _, end = json.JSONDecoder().raw_decode(source, margin.end())
    except (ValueError, RecursionError):
        return None
    fills_its_lines = not source[end : end + 100].partition("\n")[0].strip()
    return FrontMatter("json", margin.end(), end, end) if fills_its_lines else None


def _is_entry(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _holds_toml(lines: list[str]) -> bool:
    first = next(filter(_is_entry, lines), None)
    return first is None or bool(_TOML_KEY.match(first))


def _holds_yaml(lines: list[str]) -> bool:
    """Dashes are also a rule, so the lines must open with a key and hold no paragraph."""
    first = next(filter(_is_entry, lines), None)
    if any(lines) and not lines[0].strip():
        # A rule has a blank line below it, and "Note: ..." may well follow.
        if not (first and _MACHINE_KEY.match(first)):
            return False
    elif first and not _YAML_KEY.match(first):
        return False
    after_blank = (line for above, line in pairwise(lines) if not above.strip())
    return all(line[:1] in " \t#-]}\"'" or _YAML_KEY.match(line) for line in after_blank)
