"""Rewrites what site generators and Pandoc add to Markdown, and keeps every offset as it was."""

import re

from nutgraf.characters import WIDE_PUNCTUATION_RANGES
from nutgraf_plugins.readers.text.lines import with_line_feeds
from nutgraf_plugins.readers.text.masking import without_front_matter

#: Stands for source that is not to be read. It is a noncharacter, which texts do not hold.
HIDDEN = "\ufdd0"

_SURROGATE = re.compile("[\ud800-\udfff]")
_NOTE = r"[^\[\]\n]*+"
_EXTENSION = re.compile(
    r"`(?<!``)(?P<code>`*+[^`\n]++`++)"
    # Lines: MkDocs' admonitions, containers, MDX's imports, d2l's labels and tables of contents.
    r"|\n(?P<admonition>(?:!!!|\?\?\?\+?|===) [\w\"].*)"
    r"|\n(?P<line>:::.*|import .* from ['\"].*|export (?:const|default) .*|:\w*label:`.*|\[TOC\])"
    # Roles, Liquid and Hugo tags, kramdown's attributes and Pandoc's citations.
    r"|:(?P<role>(?:cite[pt]?|numref|eqref|ref):`[^`\n]++`)"
    r"|\{(?P<tag>(?:cite(?::\w)?|numref|eq)\}`[^`\n]++`|%[^{}]*+\}|\{[<%][^{}]*+\}\}|:[^{}\n]*+\})"
    r"|\{(?P<name>[a-z:]{2,20}\})(?=`)"
    rf"|\[(?P<citation>-?@\w{_NOTE}\])(?![(\[])"
    # Two prices are no formula, as in $5和$10.
    r"|\$(?P<price>\d[^$\n]{0,200}+(?=\$\d))"
)
# CommonMark lets no emphasis open or close between Chinese punctuation and a letter.
_PUNCTUATION_AT_EMPHASIS = re.compile(
    rf"[{WIDE_PUNCTUATION_RANGES}“”](?:(?=\*++[^\W_])|(?<=[^\W_]\*.)|(?<=[^\W_]\*\*.))"
)
_MARKDOWN_IN_HTML = re.compile(r"<(?=[^<>\n]* markdown=)[^<>\n]*+>")


def as_commonmark(source: str) -> str:
    """A text for the parser. Only offsets are taken from it: what is read is the source."""
    text = without_front_matter(with_line_feeds(source))
    if source.startswith("\ufeff"):
        text = "\n" + text[1:]
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)
        if "*" in text:
            text = _PUNCTUATION_AT_EMPHASIS.sub("字", text)
    if " markdown=" in text:
        text = _MARKDOWN_IN_HTML.sub(lambda tag: HIDDEN * len(tag[0]), text)
    return _EXTENSION.sub(_rewritten, "\n" + text)[1:]


def _rewritten(found: re.Match[str]) -> str:
    typed, kind = found[0], found.lastgroup
    if kind == "code":
        return typed
    if kind == "price":
        return "¤" + typed[1:]
    if kind == "admonition":
        return "\n- #".ljust(len(typed))  # a list item, so that its indented body is no code
    if kind == "line":
        return "\n".ljust(len(typed))
    return HIDDEN * len(typed)
