"""reStructuredText, with Sphinx's roles and directives."""

import re
from collections.abc import Iterator

from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.directives import (
    CONTAINERS,
    NOT_PROSE,
    NOTES,
    QUOTATIONS,
    VERSION_NOTES,
)
from nutgraf_plugins.readers.extras import code_block
from nutgraf_plugins.readers.light import rst_extras
from nutgraf_plugins.readers.light.inline import InlineRules, paired
from nutgraf_plugins.readers.light.lines import WITH_INDENTED, LightMarkup, LineRules, Rule

_ADORNMENT = r"[!-/:-@\[-`{-~]"
_ROLE = r":(?<![\w:]:)[\w.+:-]{1,40}+(?<=:)"
_LABEL_AND_TARGET = r"((?:\s*+[^`<\s]++)++)\s*+<[^`<>]++>"
_SENTENCE = rf"[ \t]++(?:[A-Z][a-z]*+,? [a-z`:*]|[{HAN_RANGES}])"
_BORDER = r"[ \t]*+=++(?: ++=++)++[ \t]*+\n"
_OPTIONS = r"(?:[ \t]++:[\w -]++:.*\n)*+"
_BULLET = r"(?:[-*+•]|\(?(?:\d{1,3}|#|[a-z])[.)])[ \t]++"
_DIRECTIVE = rf"[ \t]*+(?:{_BULLET})?\.\. "
_LITERAL_BLOCK = re.compile(
    rf"^([ \t]*+)(?!\.\. )({_BULLET})?.*::[ \t]*+\n(?:[ \t]*+\n)++", re.MULTILINE
)
_SUBSTITUTION = re.compile(r"\.\. \|([^|\n]++)\| ++(\w++)::(.*(?:\n[ \t]++[^\s:].*)*+)")
_LABELLED_SECTION = re.compile(
    rf"^((?:\.\. _[^:\n]++: *+\n\s*+){{1,9}}+)"
    rf"(?:{_ADORNMENT}{{3,}}+ *+\n)?(.++)\n{_ADORNMENT}{{2}}",
    re.MULTILINE,
)
_CODE_POINT = re.compile(r"(?:0x|U\+|\\u|&#x)([0-9A-Fa-f]{1,5})\b;?")


class Rst(LightMarkup):
    """reStructuredText."""

    indenting_quotes = True
    lines = LineRules(
        Rule(
            rf"(?:({_ADORNMENT})\1{{2,}}+[ \t]*+\n[ \t]*+|(?=\S))(?P<text>.*)\n"
            rf"(?P<level>({_ADORNMENT})\4++)[ \t]*+\n",
            "heading",
            holds=lambda found: len(found["level"]) >= min(len(found["text"].strip()), 3),
        ),
        Rule(r"PEP: \d.*\nTitle:(?P<text>.*)\n(?:(?:[\w-]++:|[ \t]++\S).*\n)*+", "title"),
        Rule(
            rf"{_DIRECTIVE}(?i:(?:{NOTES}) ?::|(?:{VERSION_NOTES}):: ++\S++) ++(?=\S)",
            "paragraph",
            True,
        ),
        # A project's own directive, with a sentence on its line.
        Rule(
            rf"{_DIRECTIVE}(?!{NOT_PROSE}|{CONTAINERS})[\w-]++::(?={_SENTENCE}.*[.。] *+\n) ++",
            "paragraph",
        ),
        # Only the head is skipped of an admonition, or of any directive that goes on as prose.
        Rule(rf"{_DIRECTIVE}(?:{QUOTATIONS})::.*\n", "skip", True),
        Rule(
            rf"{_DIRECTIVE}(?i:{NOTES}|{VERSION_NOTES}|{CONTAINERS})::.*\n{_OPTIONS}",
            "container",
            True,
        ),
        Rule(
            rf"{_DIRECTIVE}(?!{NOT_PROSE})[\w:-]++(?<=::).*\n(?:[ \t]++[^\sA-Z].*\n){{0,9}}+"
            rf"(?=(?:[ \t]*+\n)*+(?:{_SENTENCE}|[ \t]++\.\. ))",
            "container",
        ),
        # An empty comment only ends what is above it.
        Rule(r"[ \t]*+\.\.[ \t]*+\n[ \t]*+\n", "skip"),
        Rule(rf"([ \t]*+)(?:\.\.|__)(?=\s){WITH_INDENTED}", "skip", extras=rst_extras.directive),
        Rule(
            rf"{_BORDER}(?:(?:(?!{_BORDER}).*\n)*+{_BORDER}){{1,2}}?(?![ \t]*+\S)",
            "skip",
            extras=rst_extras.drawn_table,
        ),
        Rule(
            r"[ \t]*+(?:\+[-=]{2}|>>> |=++ ++=).*\n(?:[ \t]*+\S.*\n)*+",
            "skip",
            extras=rst_extras.doctest_or_table,
        ),
        Rule(rf"[ \t]*+({_ADORNMENT})\1{{3,}}+[ \t]*+\n", "skip"),
        Rule(r"[ \t]*+:(?:param|returns?|raises?|(?i:abstract))\b[^:\n]*+:", "list_item"),
        # Any other field is read only if it holds a sentence.
        Rule(r"[ \t]*+:[^:`\n]++:(?= ++(?:[A-Z]\S*+(?: [^\sA-Z]\S*+){4}|.*。))", "list_item"),
        Rule(r"([ \t]*+):[^:`\n]++:(?=\s).*\n(?:\1[ \t]++\S.*\n)*+", "skip"),
        Rule(rf"[ \t]*+(?:{_BULLET}|\| )", "list_item"),
        Rule(r"([ \t]*+)(?P<text>\S.{0,80})\n(?=\1[ \t]++[^\sa-z])", "paragraph"),
        continuation=r"[ \t]*+[^\W\d]{2}",
    )
    inline = InlineRules(
        (r"``(?!\s)((?:[^`]++|`(?!`)|`(?=``))++)``", "code"),
        (r":math:`([^`]++)`", "math"),
        (r":(?:cite:t|footcite:t|numref|eq):`([^`<]++)`", "placeholder"),
        (r":(?:foot)?cite(?::\w++)?:`([^`]++)`", "citation"),
        (r":(?:label|del|strike):`[^`]++`", "omit"),
        (r":sup(?:erscript)?:`([^`]++)`", "superscript"),
        (r":sub(?:script)?:`([^`]++)`", "subscript"),
        (r":pep:`(\d++)(?:#[^`]*+)?`", "PEP {}".format),
        (r":rfc:`(\d++)(?:#[^`]*+)?`", "RFC {}".format),
        (rf"{_ROLE}`{_LABEL_AND_TARGET}`", "link"),
        (r":ref:`([^`]++)`", "reference"),
        (r":doc:`([^`]++)`", "placeholder"),
        (r":term:`([^`]++)`", "link"),
        (r":(?:emphasis|dfn):`([^`]++)`", "emphasis"),
        (r":strong:`([^`]++)`", "strong"),
        (r":(?:abbr|index|guilabel):`([^`]++)`", "markup"),
        (rf"{_ROLE}`(?:~(?:\w++\.)*+|!)?([^`]++)`", "code"),
        (r"`<([^`<>]++)>`__?", "code"),
        (rf"`(?!\s){_LABEL_AND_TARGET}`__?", "link"),
        (r"`(?!\s)([^`]++)(?<!\s)`__?", "link"),
        (r"`(?!\s)([^`]++)(?<!\s)`", "markup"),
        (paired("**"), "strong"),
        (paired("*"), "emphasis"),
        (r"\[([\w#*.-]++)\]_", "citation"),
        (r"\|(?<![A-Za-z0-9]\|)(?!\s)([^|\n]++)(?<!\s)\|_{0,2}(?![A-Za-z0-9])", "variable"),
        (r"_(?<=[^\W_]_)_?(?![\w*])", "omit"),
        (r"\\\s", "omit"),
        (r"\\(.)", str),
    )

    def prepare(self, text: str, builder: Builder) -> str:
        """Blanks each literal block, and the colons that only announce it."""
        pieces: list[str] = []
        position = 0
        while "::" in text and (opening := _LITERAL_BLOCK.search(text, position)):
            depth = len(opening[1]) + len(opening[2] or "")
            body = re.compile(rf"(?:[ \t]*+\n|(?: {{{depth + 1}}}| *+\t).*\n)*+")
            colons = text.rindex("::", position, opening.end())
            start = colons + (colons > 0 and not text[colons - 1].isspace())
            end = found.end() if (found := body.match(text, opening.end())) else opening.end()
            pieces += text[position:start], "\n" * (end - start)
            builder.extras.add(code_block, builder.source, opening.end(), end)
            position = end
        return "".join([*pieces, text[position:]])

    def definitions(self, text: str) -> Iterator[tuple[str, int, str]]:
        for found in _SUBSTITUTION.finditer(text):
            name, kind, value = found.groups()
            if kind == "unicode":
                value = "".join(chr(int(code, 16)) for code in _CODE_POINT.findall(value))
            if kind != "date":
                yield name, 0, value if kind in ("replace", "unicode") else ""

    def section_titles(self, text: str) -> Iterator[tuple[str, str]]:
        for labels, title in _LABELLED_SECTION.findall(text):
            for label in re.findall(r"\.\. _([^:]++):", labels):
                yield label, title

    def heading_level(self, heading: re.Match[str], seen: list[str]) -> int:
        """A character that is also drawn above the title makes a level of its own."""
        style = (heading[1] or "") + heading["level"][0]
        if style not in seen:
            seen.append(style)
        return seen.index(style) + 1
