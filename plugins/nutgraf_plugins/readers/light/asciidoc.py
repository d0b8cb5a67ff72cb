"""AsciiDoc, as Asciidoctor reads it."""

import html

from nutgraf_plugins.readers.light.inline import InlineRules, paired
from nutgraf_plugins.readers.light.lines import LightMarkup, LineRules, Rule

_END = r"[ \t]*+\n"
_FILLED_LINES = r"(?:[ \t]*+\S.*\n)*+"
_LITERAL_STYLE = r"\[(?:source|listing|literal|stem|latexmath|asciimath|comment|,)[^\n]*\n"
_TARGET = r"[^\s\[\]]{1,500}+"
_LABEL = r"\[\"?([^\[\]\"^]++)\"?\^?\]"
_ATTRIBUTES = {"nbsp": " ", "sp": " ", "empty": "", "zwsp": "", "plus": "+", "cpp": "C++"}


def _words_of(anchor: str) -> str:
    """A cross-reference shows its target's title, from which anchors are usually made."""
    return anchor.rpartition("#")[2].replace("_", " ").replace("-", " ").strip()


class AsciiDoc(LightMarkup):
    """AsciiDoc."""

    lines = LineRules(
        # The author and revision lines stand right below the title.
        Rule(rf"= ++(?P<text>.*)\n(?:[^:\s/].{{0,120}}(?<![.。 ]){_END}){{0,2}}", "title"),
        Rule(r"(?P<level>={1,6}|#{1,6}) ++(?P<text>.*)\n", "heading"),
        Rule(rf"(?:{_LITERAL_STYLE})?(-{{4,40}}|\.{{4,40}}|\+{{4,40}}|/{{4,40}}|[|,:!]={{3,40}}){_END}",
             "skip", True, r"\1"),
        Rule(r"```.*\n", "skip", True, "```"),
        Rule(rf"{_LITERAL_STYLE}--{_END}", "skip", True, "--"),
        Rule(rf"{_LITERAL_STYLE}(?:\.\w.*\n|\[.*\n)*+(?![-.+]{{4}}){_FILLED_LINES}", "skip"),
        Rule(rf"_{{4,}}+{_END}", "quote", True),
        Rule(rf"(?:={{4,}}+|\*{{4,}}+|--|\+|'''|<<<|\[.*\]){_END}", "skip", True),
        Rule(r"(?://|:!?[\w-]++!?:(?=\s)|\.[^\s.]|<\d++> )(?:.*\\[ \t]*+\n)*+.*\n", "skip"),
        Rule(rf"[a-z]++::[^\s\[]*+\[.*\]{_END}", "skip", True),
        Rule(r"[ \t]*+(?:\*{1,5}|-|\.{1,5}|\d{1,3}\.) ++(?:\[[ x*]\] )?", "list_item"),
        Rule(r"[ \t]*+\S.{0,80}?(?::{2,4}|;;)(?=\s)", "list_item"),
        Rule(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): ", "paragraph"),
        Rule(r"> ", "quotation"),
        # Indented text is literal, but is kept if it reads as sentences.
        Rule(r"[ \t]++(?!.*\w[.。](?:\s|$))\S.*\n(?:[ \t]++\S.*\n)*+", "skip"),
    )  # fmt: skip
    inline = InlineRules(
        (r"\n//.*", "omit"),
        (r"\n> ?()", lambda _: "\n"),
        (r"\(\(\([^()]++\)\)\)", "omit"),
        (r"\(\(([^()]++)\)\)", "markup"),
        (r"\[\[[^\[\]]++\]\]", "omit"),
        (r"\[[.#][\w.#-]++\](?=[#*_`])", "omit"),
        (r"<<[^<>,]++, *+([^<>]++)>>", "link"),
        (r"<<([^<>]++)>>", _words_of),
        (r"footnote:[\w-]*+\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]", "omit"),
        (rf"i(?:mage|con|ndexterm):(?:{_TARGET})?\[[^\[\]]*+\]", "omit"),
        (r"stem:\[([^\[\]]++)\]", "math"),
        (r"latexmath:\[([^\[\]]++)\]", "math"),
        (r"kbd:\[([^\[\]]++)\]", "code"),
        (r"btn:\[([^\[\]]++)\]", "markup"),
        (r"pass:\w*+\[([^\[\]]++)\]", "code"),
        *(
            (rf"{start}{_TARGET}{_LABEL}", "link")
            for start in ("https?:", "link:", "xref:", "mailto:")
        ),
        (rf"xref:({_TARGET})\[\]", _words_of),
        (rf"link:({_TARGET})\[\^?\]", "code"),
        (r"\[\^?\](?<=\S\S\S)(?<![\w ]\[\])", "omit"),
        (r"\"`()", lambda _: "“"),
        (r"`\"()", lambda _: "”"),
        (r"`'(?=\w)()", lambda _: "’"),
        (r"`\+([^`]+)\+`", "code"),
        (r"``([^`]++)``", "code"),
        (r"`(?!\s)([^`]++)`", "code"),
        (r"\*\*([^*]++)\*\*", "strong"),
        (r"__([^_]++)__", "emphasis"),
        (r"##([^#]++)##", "markup"),
        (paired("*"), "strong"),
        (paired("_"), "emphasis"),
        (paired("#"), "markup"),
        (paired("+"), "code"),
        (r"\^([^\s^]++)\^", "markup"),
        (r"~([^\s~]++)~", "markup"),
        (r"\+(?<= \+)(?= *+\n)", "omit"),
        (r"\{([\w-]++)\}", lambda name: _ATTRIBUTES.get(name, name)),
        (r"&(#?\w{1,30};)", lambda name: html.unescape(f"&{name}")),
        (r"\\([*_`#+{\[<^~])", str),
    )

    def rank_of_item(self, mark: str, indent: int) -> int:
        """Items nest by the length of their marks, however they are indented."""
        mark = mark.strip()
        return len(mark) - len(mark.lstrip("*.")) or 1
