"""What a site's build fills in: Liquid and Jinja tags, Hugo's shortcodes and MDX's components."""

import re

from nutgraf_plugins.readers.markdown.inline_html import is_hiding
from nutgraf_plugins.readers.markdown.masks import PLACEHOLDER, Masks, hide, syntax
from nutgraf_plugins.readers.text.lines import is_closed

#: Finds where any of `SYNTAX` may start.
START = r"\{|<"

_CONTROL = re.compile(
    r"/.*|end\w*|if|else|elsif|elif|unless|for|case|when|raw|assign|set|range|with"
)
_NOT_PROSE = re.compile(r"comment|mermaid|katex|math|plantuml|chart|capture")
_CODE = re.compile(
    r"highlight\b|code|\S++ ++(?:lang\w*+=|syntax=)?\"?(?:bash|sh|shell|console|plain|text|yaml"
    r"|json|xml|html|toml|ini|sql|go|python|java|js|javascript|c|cpp|ruby|rust)\b"
)
_PICTURE = re.compile(r"image|img|figure|icon|video|youtube|badge|anchor")
_ENDS_IN_A_WORD = re.compile(r"[\w,，、(（]\s*+$")
_GOES_ON = re.compile(r"[ \t]*+[^\s{<]|\s{1,40}+[a-z]")
_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+\}"
_ATTRIBUTES = (
    rf"(?:\s++(?:[\w:@.-]++(?:=(?:\"[^\"<]*+\"|'[^'<]*+'|{_BRACES}|[\w.-]++))?|{_BRACES}))*+\s*+"
)


def _tag(masks: Masks, found: re.Match[str]) -> int:
    """A tag wraps prose or code, steers the build, or prints something that we cannot know."""
    (start, end), name = found.span(), found["name"]
    is_shortcode = found[0].startswith("{{")
    closing = (
        rf"\{{\{{[<%]\s*+/\s*+{name}\s*+[>%]\}}\}}"
        if is_shortcode
        else rf"\{{%-?\s*+end{name}\s*+-?%\}}"
    )
    is_control = bool(_CONTROL.fullmatch(name))
    closer = None if is_control else masks.closer(closing, end)
    is_code = _CODE.match(masks.text, found.start("name"), end)
    if closer and is_code and not masks.after(end).strip():
        masks.code.append((end, closer.start()))
        return masks.blank(start, closer.end())
    if closer and _NOT_PROSE.fullmatch(name):
        return masks.remove(start, closer.end())
    if name in ("else", "elsif", "elif") and _is_between_words(masks, start, end):
        return masks.put(start, PLACEHOLDER * (end - start))  # the page will show only one side
    if is_control and name[0] != "/":
        return masks.hide(start, end)
    if closer and masks.fills_its_line(start, end):
        masks.containers.add(masks.line_feed_before(start))
    if closer or is_control or _PICTURE.search(name):
        return masks.remove(start, end)
    return _value(masks, found)


def _is_between_words(masks: Masks, start: int, end: int) -> bool:
    return masks.before(start).rstrip()[-1:].isalnum() and masks.after(end).lstrip()[:1].isalnum()


def _value(masks: Masks, found: re.Match[str]) -> int:
    """In a sentence it stays as a placeholder, since to drop it would leave a hole."""
    start, end = found.span()
    before = masks.before(start).strip(" \t>")
    if before:
        continues = not is_closed(before)
    else:
        wraps = _ENDS_IN_A_WORD.search(masks.before(masks.line_feed_before(start)))
        continues = bool(wraps and _GOES_ON.match(masks.text, end))
    if (continues or masks.after(end).strip()) and "\n" not in found[0]:
        return masks.put(start, PLACEHOLDER * (end - start))
    return masks.remove(start, end)


def _element(masks: Masks, found: re.Match[str]) -> int | None:
    """The tags of an element whose content is Markdown, which CommonMark would not parse."""
    start, end = found.span()
    is_component = found["name"][0].isupper() and not found["name"].isupper()
    is_alone = masks.fills_its_line(start, end)
    if is_alone and is_hiding(found[0]) and (closer := _end_of_element(masks, found)):
        return masks.remove(start, closer)
    if is_alone and (is_component or found["name"] == "div"):
        masks.containers.add(masks.line_feed_before(start))
    if (is_component and is_alone) or " markdown" in found[0]:
        return masks.remove(start, end)
    if "={" in found[0]:
        # Without its expressions it is HTML.
        first, last = found.end("name"), end - 1 - found[0].endswith("/>")
        return masks.put(first, " a=".ljust(last - first - 1, "a") + " ")
    return None


def _end_of_element(masks: Masks, opening: re.Match[str]) -> int | None:
    depth, position = 1, opening.end()
    while depth and (tag := masks.closer(rf"<(/?){opening['name']}\b[^<>]*+>", position)):
        depth, position = depth + (-1 if tag[1] else 1), tag.end()
    return None if depth or opening[0].endswith("/>") else position


def _raw_html(masks: Masks, found: re.Match[str]) -> int | None:
    """Passes over a comment, a script or the like, in which nothing is Markdown."""
    closer = masks.closer(f"</{found[1]}" if found[1] else "-->", found.end())
    is_comment_within_line = not found[1] and masks.before(found.start()).strip(" \t>")
    if closer and is_comment_within_line and "\n" in masks.text[found.end() : closer.start()]:
        # CommonMark would show a comment that opens within a line and holds a blank one.
        return masks.remove(found.start(), closer.end())
    return closer.end() if closer else None


def _comment(masks: Masks, found: re.Match[str]) -> int | None:
    closer = masks.closer(r"\*/\s*+\}", found.end())
    return masks.remove(found.start(), closer.end()) if closer else None


SYNTAX = [
    syntax("{", r"\{[<%]\s*+(?P<name>/?[\w/-]++)(?:[^{}]|\{[^{}]*+\})*?[>%]\}\}", _tag),
    syntax("{", r"%-?\s*+(?P<name>\w++)(?:[^{}]++|\{\{[^{}]*+\}\})*+(?<=%)\}", _tag),
    syntax("{", r"\{(?:[^{}`\n]++|`[^`]*+`)++\}\}", _value),
    syntax("{", r"\s*+/\*", _comment),
    syntax("{", r"(?:['\"] ['\"]\}|# [^{}]*+(?<= #)\})", hide),
    syntax("<", r"(?:!--|(script|style|pre)\b)", _raw_html),
    syntax("<", rf"/?(?P<name>[A-Za-z][\w.]*+){_ATTRIBUTES}/?>", _element),
]
