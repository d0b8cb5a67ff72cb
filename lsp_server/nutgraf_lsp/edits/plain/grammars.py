"""What is known to be harmless in each format. The strings are regular expressions."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

_NEVER = "(?!)"
_NUMBER = r"\d{1,9}[.)]"
#: A line break that is within a paragraph.
_WRAP = r"\n(?![ \t>]*+(?:\n|[-*+#|`]|\d+[.)] ))"
_CODE_SPAN = rf"(?<!`)(?P<ticks>`++)(?:[^\n]|{_WRAP}){{1,500}}?(?<!`)(?P=ticks)(?!`)"
_CODE_FENCE = (
    r"(?<![^\s>])(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)"
    r"(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*+ *$|\Z)"
)
_HTML_COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
_SERVER_CODE = r"<(?P<server>[?%])(?s:.*?)(?:(?P=server)>|\Z)"
_C_COMMENT = r"^/\*(?s:.*?)(?:\*/|\Z)"
_DISPLAY_MATH = r"\$\$(?s:.*?)\$\$"
_ENTITY = r"&#?\w++;"
_INLINE_TAGS = "a|abbr|b|cite|em|i|mark|q|s|small|span|strong|sub|sup|u"
#: With any other attribute, such as `id`, something else may depend on the element.
_ATTRIBUTES = (
    r"(?:\s++(?:class|dir|href|lang|rel|style|target|title)"
    r"""=(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))*+\s*+"""
)
_OPENING_TAG = rf"(?i:<(?:{_INLINE_TAGS}){_ATTRIBUTES}>)"
_CLOSING_TAG = rf"(?i:</(?:{_INLINE_TAGS})>)"
_CODE_ELEMENT = r"<(?P<element>code|kbd|samp|tt|var)>[^<>]*+</(?P=element)>"


@dataclass(frozen=True)
class Grammar:
    # For masking.
    #: Inline code, formulas and the like, which go with their sentence.
    literal: str = _NEVER
    #: Blocks of code, comments, images and the like, which never go.
    protected: str = _NEVER
    #: Further spans that never go, and that a pattern cannot find.
    find_protected: Callable[[str], Iterable[tuple[int, int]]] = lambda text: ()
    #: The opening tags and braces whose content is prose.
    transparent: str = _NEVER
    #: Characters of which a run may open and close a block, as `:::` does.
    fence_characters: str = "%@$;/&<[("

    # For layout.
    #: Whether blocks are set apart by HTML's tags rather than by lines.
    tagged: bool = False
    indent: str = r"[ \t]*+"
    bullet: str = rf"(?:[-*+]|{_NUMBER})[ \t]++"
    #: How far text may be set in beyond its list item and still be prose. None is any distance.
    spare_indent: int | None = None
    #: Whether all lines of a paragraph start in one column, and a list needs a blank line above.
    strict_layout: bool = False
    heading: str = _NEVER
    #: A line that is no part of the paragraph that it touches.
    own_line: str = _NEVER
    #: A line that is the last of its paragraph, though no blank line follows.
    last_line: str = _NEVER
    #: How a part starts that does not run on into the text in the very next line.
    ends_itself: str = _NEVER
    #: How a part starts that no paragraph leads into, such as a link's definition.
    aside: str = _NEVER
    #: How a part starts that has no effect on the next paragraph, as a label or an attribute has.
    self_contained: str = _NEVER

    # For inline markup.
    #: A mark that both opens and closes, such as `**`.
    emphasis: str = _NEVER
    opening: str = _NEVER
    closing: str = _NEVER
    line_break: str = r"\n[ \t]*+"
    #: Whether a wide gap in a line may be that between the columns of a table.
    has_columns: bool = True


TEXT = Grammar(
    literal=rf"{_CODE_SPAN}|<https?://[^\s<>]++>",
    protected=rf"(?=```){_CODE_FENCE}|{_HTML_COMMENT}|{_SERVER_CODE}|{_C_COMMENT}|{_DISPLAY_MATH}",
    bullet=rf"(?:[-*+•·‣◦▪–]|\(?{_NUMBER})[ \t]++|[（(]?[\d一二三四五六七八九十]{{1,3}}[、）]",
    ends_itself="",
    last_line=r".*[。！？][”」』）]* *$|.{120,}[.!?][\"'”’)]* *$",
    emphasis=r"\*{1,2}|_",
    opening=r"\[",
    closing=r"\]",
)

_DESTINATION = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
MARKDOWN = Grammar(
    literal=(
        rf"{_CODE_SPAN}|{_CODE_ELEMENT}|(?<!\$)\$(?![\s$])[^$\n]++(?<!\s)\$(?![\d$])"
        rf"|\\[!-/:-@\[-`{{-~]|<https?://[^\s<>]++>|(?<!!)\[\[[^\[\]\n]++\]\]|{_ENTITY}"
    ),
    protected=(
        rf"{_CODE_FENCE}|{_HTML_COMMENT}|{_SERVER_CODE}|{_C_COMMENT}|{_DISPLAY_MATH}"
        r"|%%(?s:.*?)(?:%%|\Z)|^\\\[ *$(?s:.*?)(?:\\\]|\Z)"
        r"|^export .*[`(\[] *$(?s:.*?)(?:^[`)\]].*|\Z)|^(?:import|export) .*(?:\n.*\S.*)*+"
        rf"|!\[[^\[\]]*+\](?:{_DESTINATION}|\[[^\[\]]*+\])|!\[\[[^\[\]\n]++\]\]"
        r"|\[\^[^\[\]\s]++\](?!:)|\^\[[^\[\]]*+\]|`r [^`\n]++`|<br ?/?>"
        # What we read as prose between two rules, a site generator may take for front matter.
        r"|(?:\A|(?<=\A\n))--- *$(?s:.*?)^--- *$"
        # The term above a definition.
        r"|^\w.*+(?=\n(?: *\n)?[:~] )"
    ),
    transparent=_OPENING_TAG,
    fence_characters="%@$;/&<[(+^:\"',!?|=",
    indent=r"[ \t>]*+",
    spare_indent=3,
    heading=r"#{1,6}(?:[ \t].*)?$",
    ends_itself=r"```|~~~|\$\$|---|\+\+\+|\[?!\[",
    aside=r"\[[^\[\]]++\]:",
    self_contained=r"```|~~~|\$\$|\||\[?!\[|\[[^\[\]]++\]:|(?:---+|\+\+\+|\*\*\*+|___+) *\r?$",
    emphasis=r"\*{1,3}|_{1,3}|~~",
    opening=rf"\[(?![!^]|[ xX]\])|{_OPENING_TAG}",
    closing=rf"\](?:{_DESTINATION}|\[[^\[\]]*+\]|(?!:))|{_CLOSING_TAG}",
    line_break=r"(?:\\ ?)?\n[ \t>]*+",
)

_RST_TEXT = rf"(?:[^`\n]|{_WRAP})++"
#: After `::`, lines that start with punctuation are code even if they are not indented.
_RST_QUOTED_LITERAL = re.compile(r":: *+\n\s*+([^\w\s].*+(?:\n *+\S.*+)*+)")
_RST_NAMED_LINK = re.compile(r"`([^`<>]++)<[^`<>]++>`_(?!_)")
_RST_REFERENCE = re.compile(r"`([^`<>]++)`_(?!_)|<([^`<>]++)_>`|(?<![\w.-])([\w.-]++)(?<=_)")


def _links_used_by_name(text: str) -> Iterator[tuple[int, int]]:
    """In reStructuredText, a link that gives its address also defines its name for others."""

    def normalized(name: str) -> str:
        return " ".join(name.lower().rstrip("_").split())

    used = {normalized("".join(groups)) for groups in _RST_REFERENCE.findall(text)}
    return (link.span() for link in _RST_NAMED_LINK.finditer(text) if normalized(link[1]) in used)


def _rst_protected(text: str) -> Iterator[tuple[int, int]]:
    yield from _links_used_by_name(text)
    yield from (block.span(1) for block in _RST_QUOTED_LITERAL.finditer(text))


RST = Grammar(
    literal=(
        rf"``(?:[^\n]|{_WRAP}){{1,500}}?``(?!`)|(?<!\w)(?::[\w.+-]++){{1,3}}:`{_RST_TEXT}`"
        rf"|`{_RST_TEXT}`(?:(?<=>`)__?|_)?(?!_)|(?<=[^\W_])_(?!\w)|\\."
    ),
    protected=(
        # Anonymous links and footnotes are matched with their targets by their order.
        rf"(?<!`)`{_RST_TEXT}(?<!>)`__|(?<=[^\W_])__(?!\w)|\[[\w#*.-]++\]_|(?<!\S)_`{_RST_TEXT}`"
        rf"|:index:`{_RST_TEXT}`|\|\w[\w -]*+\|_*+"
        # A simple table may hold blank lines, and ends with a border above one.
        r"|^ *+=++(?: ++=++)++ *\n(?s:.*?)(?:^ *+=++(?: ++=++)++ *$(?!\n *\S)|\Z)"
    ),
    find_protected=_rst_protected,
    bullet=r"(?:[-*+•]|\(?(?:\d{1,9}|[#a-zA-Z]|[ivx]{2,4})[.)])[ \t]++",
    spare_indent=0,
    strict_layout=True,
    aside=r"\.\. [_\[]|__ ",
    self_contained=r"\.\. _[^:\n]++: *\S|__ |\.\. \[|\+-|==+ +=|>>> ",
    emphasis=r"\*{1,2}",
)

ASCIIDOC = Grammar(
    literal=(
        rf"{_CODE_SPAN}|<<[^<>\n]++>>|(?:https?://|link:|xref:|mailto:)[^\s\[]{{1,500}}+\[[^\[\]]*+\]"
        rf"|(?<=[ (])\{{[\w-]++\}}|{_ENTITY}"
    ),
    protected=(
        r"^(?P<fence>(?P<mark>[-.+/_*=])(?P=mark){3,}+|--|[|,:!]===++) *$"
        r"(?s:.*?)(?:^(?P=fence) *$|\Z)|^```(?s:.*?)(?:^```|\Z)|^//.*"
        r"|^if(?:n?def|eval)::(?:.*\[\]|\[.*\]) *$(?s:.*?)(?:^endif::.*|\Z)"
        r"|\(\(\(?[^()]++\)\)\)?|(?:footnote|image|pass|kbd|btn|menu|stem):[^\s\[]*+\[[^\[\]]*+\]"
    ),
    bullet=rf"(?:\*{{1,5}}|\.{{1,5}}|-|{_NUMBER})[ \t]++",
    spare_indent=0,
    # The lines beneath the title, which has a single `=`, are the author and the revision.
    heading=r"={2,6} .*",
    ends_itself=r"[-.+/_*=]{4}|\|===|//|\(\(\(",
    aside=r"\[\[|\[#",
    self_contained=r"(?s:.*)^(?:[-.+/_*=]{4,}|\|===|image::.*) *\Z|= ",
    emphasis=r"\*{1,2}|_{1,2}",
)

ORG = Grammar(
    literal=(
        r"(?<![^\s(])(?P<mark>[=~])(?=\S)[^\n]{1,200}?(?<=\S)(?P=mark)(?!\w)"
        r"|\[\[[^\[\]]++\]\[[^\[\]]++\]\]|\[\[https?:[^\[\]]++\]\]|\$(?!\s)[^$\n]++(?<!\s)\$(?!\d)"
    ),
    protected=(
        r"^[ \t]*+:[\w-]++: *$(?s:.*?)(?:^[ \t]*+(?i::end:)|\Z)|\[fn:[^\[\]]*+\]|\[\[[^\[\]]++\]\]"
        rf"|{_DISPLAY_MATH}|\\\[(?s:.*?)(?:\\\]|\Z)|^[ \t]*+# .*"
    ),
    bullet=rf"(?:[-+*]|{_NUMBER})[ \t]++",
    heading=r"\*++ .*",
    own_line=r"(?i:#\+(?:title|author|date|options|startup|filetags):).*",
    ends_itself=r"(?i:#\+(?:begin_|title|author|date|options|startup|filetags))|:|# ",
    self_contained=r"(?i:#\+(?:begin_|title|author|date|options|startup)|:properties:)|\|",
    emphasis=r"(?<![^\s(])[/*_](?=\S)|(?<=\S)[/*_](?![^\s.,;:!?)])",
)

_TEX_STYLE = (
    r"\\(?:emph|text(?:bf|it|sc|sf|sl|tt)|underline|enquote)\{|\{\\(?:bf|em|it|sc|tt)\b[ \t]*+"
)
_TEX_PROSE = r"\{(?:document|abstract|itemize|enumerate|quote|quotation)\}"
_TEX_OPTION = r"(?:\[[^\[\]]*+\])"
LATEX = Grammar(
    literal=(
        rf"(?<!\$)\$(?!\$)(?:[^$\\\n]|\\.|{_WRAP})++\$|\\\((?:[^\n]|{_WRAP}){{1,500}}?\\\)"
        r"|\\verb(?P<mark>[^\w\s])[^\n]*?(?P=mark)|\\[%&$#_{}'`^\"~,;@ -]|``"
        rf"|\\(?:cite[pt]?|(?:auto|c|C|eq|page)?ref|url){_TEX_OPTION}*+\{{[^{{}}]*+\}}"
        r"|\\href\{[^{}]*+\}\{[^{}]*+\}|\\(?:l?dots|LaTeX|TeX)\b(?:\{\})?"
    ),
    protected=(
        rf"\\\\|&|%.*|{_DISPLAY_MATH}|\\\[(?s:.*?)(?:\\\]|\Z)|^<<.*>>=(?s:.*?)(?:^@|\Z)"
        r"|\\documentclass(?s:.*?)(?=\\begin\{document\}|\Z)|(?<=\\end\{document\})(?s:.+)"
        r"|\\begin\{(?P<verbatim>[vV]erbatim|lstlisting|minted|comment)\}"
        r"(?s:.*?)(?:\\end\{(?P=verbatim)\}|\Z)"
    ),
    transparent=rf"{_TEX_STYLE}|\\(?:begin|end){_TEX_PROSE}",
    fence_characters="@",
    bullet=r"\\item\b\s*+",
    heading=r"\\(?:chapter|(?:sub)*section)\b.*|\\(?:begin|end)\{document\}|\\maketitle",
    own_line=rf"\\(?:begin|end){_TEX_PROSE}{_TEX_OPTION}? *$",
    ends_itself=r"%|\$\$|\\(?:begin|end|label|\[|chapter|(?:sub)*section|maketitle)",
    aside=r"\\end\{|%",
    self_contained=r"\\end\{|\\begin\{(?:figure|table)|\\label",
    opening=_TEX_STYLE,
    closing=r"\}",
    has_columns=False,
)

_HTML_CONTAINERS = "html|body|main|article|section|div|form|center|blockquote|[uo]l|li|p"
HTML = Grammar(
    literal=rf"{_CODE_ELEMENT}|{_ENTITY}",
    protected=(
        rf"{_HTML_COMMENT}|{_SERVER_CODE}|(?i:<(?:br|img|input|wbr)\b[^<>]*+>)"
        r"|(?i:<(?P<raw>script|style|textarea)\b(?s:.*?)(?:</(?P=raw)\s*>|\Z))"
    ),
    transparent=rf"{_OPENING_TAG}|(?i:<(?:{_HTML_CONTAINERS})[\s>])",
    tagged=True,
    ends_itself="",
    bullet=rf"(?i:<p{_ATTRIBUTES}>)",
    heading=r"(?i:(?:</?(?:div|section)\b[^<>]*+>\s*+|</\w+>\s*+)*+<h[1-6])",
    aside=r"(?:</\w+>\s*+)++\Z",
    self_contained=r"(?is:.*(?:</\w+>|<(?:body|main|article|section)\b[^<>]*+>)\Z)",
    opening=_OPENING_TAG,
    closing=_CLOSING_TAG,
    has_columns=False,
)
