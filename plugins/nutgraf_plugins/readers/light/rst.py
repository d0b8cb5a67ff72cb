"""reStructuredText, with Sphinx's roles and directives."""

import re

from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.readers.light.inline import InlineRules, paired
from nutgraf_plugins.readers.light.lines import WITH_INDENTED, LightMarkup, LineRules, Rule

_ADORNMENT = r"[=\-`:'\"~^_*+#<>.]"
_ROLE = r":(?<![\w:]:)[\w.+:-]{1,40}+(?<=:)"
_LABEL_AND_TARGET = r"((?:\s*+[^`<\s]++)++)\s*+<[^`<>]++>"
_ADMONITIONS = (
    "admonition|attention|caution|danger|error|hint|important|note|tip|warning|seealso|topic"
    "|sidebar|highlights|compound|container|only|glossary|tabs?|dropdown"
    "|versionadded|versionchanged|deprecated|impl-detail|rst-class"
)
_NOT_PROSE = (
    r"code|sourcecode|parsed-literal|literalinclude|include|math|raw|toctree|contents|index|meta"
    r"|image|figure|\w*+-?table|table|doctest|test|productionlist|graphviz|todo"
)
_SENTENCE = rf"[ \t]++(?:[A-Z][a-z]*+,? [a-z`:*]|[{HAN_RANGES}])"
_BORDER = r"[ \t]*+=++(?: ++=++)++[ \t]*+\n"
_OPTIONS = r"(?:[ \t]++:[\w -]++:.*\n)*+"
_BULLET = r"(?:[-*+•]|\(?(?:\d{1,3}|#|[a-z])[.)])[ \t]++"
_DIRECTIVE = rf"[ \t]*+(?:{_BULLET})?\.\. "
_LITERAL_BLOCK = re.compile(
    rf"^([ \t]*+)(?!\.\. )({_BULLET})?.*::[ \t]*+\n(?:[ \t]*+\n)++", re.MULTILINE
)


class Rst(LightMarkup):
    """reStructuredText."""

    indenting_quotes = True
    lines = LineRules(
        Rule(
            rf"(?:({_ADORNMENT})\1{{2,}}+[ \t]*+\n[ \t]*+|(?=\S))(?P<text>.*)\n"
            rf"(?P<level>({_ADORNMENT})\4{{2,}}+)[ \t]*+\n",
            "heading",
        ),
        Rule(r"PEP: \d.*\nTitle:(?P<text>.*)\n(?:(?:[\w-]++:|[ \t]++\S).*\n)*+", "title"),
        Rule(
            r"[ \t]*+\.\. (?:note|warning|tip|hint|important|caution)::[ \t]++(?=\S)", "paragraph"
        ),
        # Only the head is skipped of an admonition, or of any directive that goes on as prose.
        Rule(rf"{_DIRECTIVE}(?:epigraph|pull-quote)::.*\n", "skip", True),
        Rule(rf"{_DIRECTIVE}(?i:{_ADMONITIONS})::.*\n{_OPTIONS}", "container", True),
        Rule(
            rf"{_DIRECTIVE}(?!{_NOT_PROSE})[\w:-]++(?<=::).*\n(?:[ \t]++[^\sA-Z].*\n){{0,9}}+"
            rf"(?=(?:[ \t]*+\n)*+(?:{_SENTENCE}|[ \t]++\.\. ))",
            "container",
        ),
        Rule(rf"([ \t]*+)(?:\.\.|__)(?=\s){WITH_INDENTED}", "skip"),
        Rule(rf"{_BORDER}(?:(?:(?!{_BORDER}).*\n)*+{_BORDER}){{1,2}}?(?![ \t]*+\S)", "skip"),
        Rule(r"[ \t]*+(?:\+[-=]{2}|>>> |=++ ++=).*\n(?:[ \t]*+\S.*\n)*+", "skip"),
        Rule(rf"[ \t]*+({_ADORNMENT})\1{{3,}}+[ \t]*+\n", "skip"),
        Rule(r"[ \t]*+:(?:param|returns?|raises?|(?i:abstract))\b[^:\n]*+:", "list_item"),
        Rule(r"([ \t]*+):[^:`\n]++:(?=\s).*\n(?:\1[ \t]++\S.*\n)*+", "skip"),
        Rule(rf"[ \t]*+(?:{_BULLET}|\| )", "list_item"),
        Rule(r"([ \t]*+)(?P<text>\S.{0,80})\n(?=\1[ \t]++[^\sa-z])", "paragraph"),
    )
    inline = InlineRules(
        (r"``(?!\s)((?:[^`]++|`(?!`)|`(?=``))++)``", "code"),
        (r":math:`([^`]++)`", "math"),
        (r":(?:cite(?::\w++)?|footcite|index|label):`[^`]++`", "omit"),
        (r":pep:`(\d++)(?:#[^`]*+)?`", "PEP {}".format),
        (r":rfc:`(\d++)(?:#[^`]*+)?`", "RFC {}".format),
        (rf"{_ROLE}`{_LABEL_AND_TARGET}`", "link"),
        (r":(?:ref|doc|term):`([^`]++)`", "link"),
        (r":(?:emphasis|dfn):`([^`]++)`", "emphasis"),
        (r":strong:`([^`]++)`", "strong"),
        (r":(?:abbr|sub|sup|guilabel):`([^`]++)`", "markup"),
        (rf"{_ROLE}`(?:~(?:\w++\.)*+|!)?([^`]++)`", "code"),
        (r"`<([^`<>]++)>`__?", "code"),
        (rf"`(?!\s){_LABEL_AND_TARGET}`__?", "link"),
        (r"`(?!\s)([^`]++)(?<!\s)`__?", "link"),
        (r"`(?!\s)([^`]++)(?<!\s)`", "markup"),
        (paired("**"), "strong"),
        (paired("*"), "emphasis"),
        (r"\[(?:[\w#*.-]++)\]_", "omit"),
        (r"\|(?<!\w\|)(?!\s)([^|\n]++)(?<!\s)\|_{0,2}(?!\w)", "markup"),
        (r"_(?<=[^\W_]_)_?(?![\w*])", "omit"),
        (r"\\\s", "omit"),
        (r"\\(.)", str),
    )

    def prepare(self, text: str) -> str:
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
            position = end
        return "".join([*pieces, text[position:]])

    def heading_level(self, mark: str, seen: list[str]) -> int:
        if mark[0] not in seen:
            seen.append(mark[0])
        return seen.index(mark[0]) + 1
