"""AsciiDoc, as Asciidoctor reads it."""

import html
import re
from collections.abc import Iterator

from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.light.asciidoc_extras import delimited, styled_paragraph
from nutgraf_plugins.readers.light.inline import InlineRules, paired
from nutgraf_plugins.readers.light.lines import LightMarkup, LineRules, Rule

_END = r"[ \t]*+\n"
_FILLED_LINES = r"(?:[ \t]*+\S.*\n)*+"
_LITERAL_STYLE = r"\[(?:source|listing|literal|stem|latexmath|asciimath|comment|,)[^\n]*\n"
_TARGET = r"[^\s\[\]]{1,500}+"
_LABEL = r"\[\"?([^\[\]\"^]++)\"?\^?\]"
_BUILT_IN = {
    "nbsp": " ", "sp": " ", "empty": "", "zwsp": "", "wj": "", "plus": "+", "cpp": "C++",
    "deg": "°", "amp": "&", "lt": "<", "gt": ">", "vbar": "|", "asterisk": "*", "apos": "'",
}  # fmt: skip
_UNDERLINES = "=-~^+"
_ATTRIBUTE = re.compile(r"\n:([\w-]++):(?=\s)((?:.*\\ *+\n)*+.*)")
_CONDITIONAL = re.compile(r"\n(?:(ifdef|ifndef|ifeval|endif)::([\w,+-]*+)\[(.*)\]|:([\w-]++):)")
_SECTION = re.compile(
    r"^(?:\[[\[#]([\w:.-]++)(?:, *+([^\]\n]++))?\]++ *+\n\s*+)?"
    r"(?:=++ |(\.)(?=\w)|(?=\w.*\n[-~^]{2,}+ *+$))(.++)",
    re.MULTILINE,
)


def _holds(directive: str, names: str, defined: set[str]) -> bool:
    """Names joined by a plus must all be set, and of those joined by commas, any one."""
    are_set = [name in defined for name in re.split("[,+]", names)]
    return (all if "+" in names else any)(are_set) == (directive == "ifdef")


def _is_underlined(found: re.Match[str]) -> bool:
    """The line must be as long as the title, give or take one. Otherwise it opens a block."""
    title = found["text"].strip()
    columns = len(title) + sum(not character.isascii() for character in title)
    return len(title) - 1 <= len(found["level"]) <= columns + 1


class AsciiDoc(LightMarkup):
    """AsciiDoc."""

    lines = LineRules(
        # The author and revision lines stand right below the title.
        Rule(rf"= ++(?P<text>.*)\n(?:[^:\s/].{{0,120}}(?<![.。 ]){_END}){{0,2}}", "title"),
        Rule(r"(?P<level>={1,6}|#{1,6}) ++(?P<text>.*)\n", "heading"),
        Rule(rf"(?P<text>\w.*)\n(?P<level>==++){_END}", "title", holds=_is_underlined),
        Rule(rf"(?P<text>\w.*)\n(?P<level>([-~^+])\3++){_END}", "heading", holds=_is_underlined),
        Rule(rf"(?:\[.*\]{_END}(?:\.\w.*\n)?)?(\|={{3,40}}){_END}", "skip", True, r"\1", delimited),
        Rule(rf"(?:{_LITERAL_STYLE})?(-{{4,40}}|\.{{4,40}}|\+{{4,40}}|/{{4,40}}|[,:!]={{3,40}}){_END}",
             "skip", True, r"\1", delimited),
        Rule(r"```.*\n", "skip", True, "```", delimited),
        Rule(rf"{_LITERAL_STYLE}--{_END}", "skip", True, "--", delimited),
        Rule(rf"{_LITERAL_STYLE}(?:\.\w.*\n|\[.*\n)*+(?![-.+]{{4}}){_FILLED_LINES}", "skip",
             extras=styled_paragraph),
        Rule(rf"_{{4,}}+{_END}", "quote", True),
        Rule(rf"\[(?:quote|verse)\b.*\]{_END}(?=[^\s_\[.])", "quotation"),
        Rule(rf"(?:={{4,}}+|\*{{4,}}+|--|\+|'''|<<<|\[.*\]){_END}", "skip", True),
        # With nothing right below it, ".NET is free." is no block's title.
        Rule(rf"(?=\.(?:[A-Z]{{2}}|\d)\S*+ .*\.{_END}(?:{_END}|\Z))", "paragraph"),
        Rule(r"(?://|:!?[\w-]++!?:(?=\s)|\.[^\s.])(?:.*\\[ \t]*+\n)*+.*\n", "skip"),
        Rule(rf"[a-z]++::[^\s\[]*+\[.*\]{_END}", "skip", True),
        Rule(r"[ \t]*+(?:\*{1,5}|-|\.{1,5}|\d{1,3}\.) ++(?:\[[ x*]\] )?", "list_item"),
        Rule(r"<[\d.]{1,3}> ++", "list_item"),
        # A term that is a question or a clause stands alone, and any other opens its item.
        Rule(rf"(?P<text>(?:[^\s:]++ ){{3,}}+[^\s:]++)::{_END}", "paragraph"),
        Rule(r"[ \t]*+(?=\S.{0,80}?(?:::|;;)\s)", "list_item"),
        Rule(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): ", "paragraph"),
        Rule(r"> ", "quotation"),
        # Indented text is literal, but is kept if it reads as sentences.
        Rule(r"[ \t]++(?!.*\w[.。](?:\s|$))\S.*\n(?:[ \t]++\S.*\n)*+", "skip",
             extras=styled_paragraph),
        continuation=r"[^\W\d_](?!.*(?:::|;;))",
    )  # fmt: skip
    inline = InlineRules(
        (r"\n//.*", "omit"),
        (r":(?<=[.?!:。？：]:):{1,3}(?!\S)", "omit"),
        (r"::{1,3}(?!\S)()", lambda _: ":"),
        (r";;(?!\S)()", lambda _: ":"),
        (r"\n> ?()", lambda _: "\n"),
        (r"\(\(\([^()]++\)\)\)", "omit"),
        (r"\(\(([^()]++)\)\)", "markup"),
        (r"\[\[[^\[\]]++\]\]", "omit"),
        (r"\[\.?(?:line-through|strike|del)\]#++[^#]++#++", "omit"),
        (r"\[[.#][\w.#-]++\](?=[#*_`])", "omit"),
        (r"<<[^<>,]++, *+([^<>]++)>>", "link"),
        (r"<<([^<>]++)>>", "reference"),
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
        (rf"\{{[\w-]++\}}[^\s\[\]{{]{{0,500}}+{_LABEL}", "link"),
        (r"menu:(\w++\[[^\[\]]++)\]", lambda path: path.replace("[", " > ")),
        (rf"xref:({_TARGET})\[\]", "reference"),
        (rf"link:({_TARGET})\[\^?\]", "code"),
        (r"\[\^?\](?<=\S\S\S)(?<![\w ]\[\])", "omit"),
        (r"\"`()", lambda _: "“"),
        (r"`\"()", lambda _: "”"),
        (r"`'(?=\w)()", lambda _: "’"),
        (r"`\+([^`]+)\+`", "code"),
        (r"``([^`]++)``", "code"),
        (r"`(?!\s)([^`]++)`", "code"),
        (r"\+(?<![\w+]\+)\+([^\s+][^+\n]*+)\+\+(?!\+)", str),
        (r"\+\+([^\w\s+]{1,3})\+\+", str),
        (r"\*\*([^*]++)\*\*", "strong"),
        (r"__([^_]++)__", "emphasis"),
        (r"##([^#]++)##", "markup"),
        (paired("*"), "strong"),
        (paired("_"), "emphasis"),
        (paired("#"), "markup"),
        (paired("+"), "code"),
        (r"\^([^\s^]++)\^", "superscript"),
        (r"~([^\s~]++)~", "subscript"),
        (r"\+(?<= \+)(?= *+\n)", "omit"),
        (rf"\{{({'|'.join(_BUILT_IN)})\}}", _BUILT_IN.__getitem__),
        (r"\{([\w-]++)\}", "variable"),
        (r"&(#?\w{1,30};)", lambda name: html.unescape(f"&{name}")),
        (r"\\([*_`#+{\[<^~])", str),
    )

    def prepare(self, text: str, builder: Builder) -> str:
        """Blanks what `ifdef` and `ifndef` switch off when the file is made into a web page."""
        defined = {"backend-html5", "basebackend-html", "asciidoctor"}
        pieces: list[str] = []
        position = depth_off = 0
        lines = "\n" + text
        for found in _CONDITIONAL.finditer(lines) if "def::" in text else ():
            directive, names, content, attribute = found.groups()
            if attribute and not depth_off:
                defined.add(attribute)
            elif attribute:
                continue
            elif content and directive != "ifeval":  # all on one line
                if not depth_off:
                    shown = content if _holds(directive, names, defined) else ""
                    line = f"{shown}\n".rjust(len(found[0]) - 1, "\n")
                    pieces += text[position : found.start()], line
                    position = found.end() - 1
            elif depth_off:
                depth_off += -1 if directive == "endif" else 1
                if not depth_off:
                    pieces.append("\n" * (found.start() - position))
                    position = found.start()
            elif directive in ("ifdef", "ifndef") and not _holds(directive, names, defined):
                pieces.append(text[position : found.start()])
                position, depth_off = found.start(), 1
        return "".join([*pieces, text[position:]])

    def definitions(self, text: str) -> Iterator[tuple[str, int, str]]:
        for found in _ATTRIBUTE.finditer("\n" + text.lstrip(" ")):
            yield found[1], found.start(), re.sub(r"\\ *+\n", " ", found[2])

    def section_titles(self, text: str) -> Iterator[tuple[str, str]]:
        for label, own_text, is_caption, title in _SECTION.findall(text):
            yield title.strip(), title
            if is_caption:  # often a whole clause, which has to be set off
                title = f"“{title.rstrip('. ')}”"
            yield label, own_text or title

    def title_from_label(self, label: str) -> str:
        """Asciidoctor makes "_basic_merging" of "Basic merging", and takes the title itself too."""
        label = label.rpartition("#")[2]
        return label.replace("_", " ").strip() if label.startswith("_") or " " in label else ""

    def heading_level(self, heading: re.Match[str], seen: list[str]) -> int:
        if heading.start("level") > heading.start("text"):
            return _UNDERLINES.index(heading["level"][0]) + 1
        return len(heading["level"])

    def rank_of_item(self, mark: str, indent: int) -> int:
        """Items nest by the length of their marks, however they are indented."""
        mark = mark.strip()
        return len(mark) - len(mark.lstrip("*.")) or 1
