"""Extensions that take whole lines: admonitions, directives, imports, tables and the like."""

import re

from nutgraf_plugins.readers import directives
from nutgraf_plugins.readers.markdown.masks import HIDDEN, OWN_PARAGRAPH, Masks, blank, syntax
from nutgraf_plugins.readers.text.lines import is_closed

_MARGIN = r"[ \t>]*+"
_END = r"[ \t\r]*+(?=\n)"
_BULLET = r"(?:(?:[-*+]|\d{1,9}[.)]) ++)?"
_TABLE_RULE = r"(?=[-: \t]*+\|)\|?[ \t]*+:?-[-:| \t]*+"
#: Finds the lines on which any of `SYNTAX` may start.
START = (
    rf"\n{_MARGIN}(?:[!?=:%(+|]|-[-: ]*+(?:\||8<)|{_BULLET}(?:```|~~~)"
    r"|\[[!T\[]|\*\[|##++[^\s#]|[ie][mx]port )"
)

_PROSE_DIRECTIVE = re.compile(
    rf"\{{(?:(?P<note>{directives.NOTES})|{directives.VERSION_NOTES}|{directives.QUOTATIONS}"
    rf"|{directives.CONTAINERS})\}}|ad-\w++"
)
_OTHER_DIRECTIVE = re.compile(rf"\{{(?:{directives.NOT_PROSE})[\w-]*+\}}")
_OPTIONS = re.compile(
    r"(?:\n[ \t]*+:[\w-]++:(?=\s).*)++|\n[ \t]*+---\s*?(?:\n[ \t]*+[\w-]++:.*)++\n[ \t]*+---"
    r"|(?:\n(?:title|collapse|icon|color):.*)++"
)
_KNOWN_TYPE = re.compile(rf"(?i){directives.NOTES}|info|example|question|quote|abstract|summary")
_TITLE = re.compile(r"[ \t]*+[\"\[]?+(.*[^\s\"\]])")
_GOES_ON = re.compile(rf"\n{_MARGIN}[a-z]")
_IS_SCRIPT_OR_HEADING = re.compile(r"""^(?:import |export |[}#])| from ['"]\S++(?<=['";])$""")
_LONGEST_LABEL = 40


def _fence(masks: Masks, found: re.Match[str]) -> int:
    """Passes over code, in which nothing is masked. MyST also puts prose between fences."""
    if found.start() in masks.closing_fences:
        return found.end()
    marks = found["marks"]
    pattern = rf"\n{_MARGIN}{marks}{marks[0]}*+{_END}"
    closer = masks.closer(pattern, found.end())
    directive = _PROSE_DIRECTIVE.match(found["info"])
    if not closer:
        return found.end()
    if not directive:
        fence = closer[0].rstrip()
        if "\t" in closer[0][len(fence) :]:  # the parser would not take it for the closing one
            masks.blank(closer.start() + len(fence), closer.end())
        return closer.end()
    masks.blank(*closer.span())
    masks.closing_fences.add(closer.start())
    return _open_directive(masks, found, directive)


def _open_directive(masks: Masks, found: re.Match[str], directive: re.Match[str]) -> int:
    masks.containers.add(found.start())
    head = found.start("marks"), found.start("info") + directive.end()
    if options := _OPTIONS.match(masks.text, found.end()):
        masks.blank(*options.span())
    if directive["note"] and masks.after(head[1]).strip():
        return masks.hide(*head)
    return _with_title(masks, *head)


def _colon_fence(masks: Masks, found: re.Match[str]) -> int:
    marks, info = found["marks"], found["info"]
    if directive := _PROSE_DIRECTIVE.match(info):
        return _open_directive(masks, found, directive)
    closing = rf"\n[ \t]*+({marks}){_END}"
    if _OTHER_DIRECTIVE.match(info) and (closer := masks.closer(closing, found.end())):
        masks.put(found.start("marks"), "~" * len(marks))
        return masks.put(closer.start(1), "~" * len(marks))
    if options := _OPTIONS.match(masks.text, found.end()):
        masks.blank(*options.span())
    masks.containers.add(found.start())
    if found["name"] and "=" not in info:
        return _with_title(masks, found.start("marks"), found.end("name"))
    return masks.blank(found.start("marks"), found.end())


def _admonition(masks: Masks, found: re.Match[str]) -> int | None:
    rest = masks.after(found.end()).strip()
    if rest and not rest.startswith('"') and not _KNOWN_TYPE.search(found["head"]):
        return None  # an exclamation
    masks.containers.add(found.start())
    return _with_title(masks, *found.span("head"))


def _callout(masks: Masks, found: re.Match[str]) -> int:
    return _with_title(masks, *found.span("head"))


def _with_title(masks: Masks, start: int, end: int) -> int:
    """Masks an admonition's head. The title after it is read if it says more than "Tip"."""
    line_end = masks.text.index("\n", end)
    title = _TITLE.match(masks.text, end, line_end)
    if title and "[!" in masks.text[start:end] and _GOES_ON.match(masks.text, line_end):
        return masks.hide(start, end)  # no title, but the first line of a wrapped sentence
    if not title or not (
        is_closed(title[1]) or len(title[1].encode(errors="replace")) > _LONGEST_LABEL
    ):
        return masks.blank(start, line_end)
    if masks.text[title.start(1) - 1] in '"[':
        masks.blank(title.end(1), line_end)
    return masks.put(start, OWN_PARAGRAPH.ljust(title.start(1) - start, HIDDEN))


def _table(masks: Masks, found: re.Match[str]) -> int | None:
    """Found by its rule. The parser misses one below a list item, or with a column too many."""
    header = masks.text.rfind("\n", 0, found.start())
    if "|" not in masks.text[header : found.start()]:
        return None
    masks.tables.append((header, found.end()))
    return masks.blank(header, found.end())


def _opening_a_paragraph(masks: Masks, found: re.Match[str]) -> int | None:
    """These could also be words of a wrapped sentence."""
    above = masks.before(found.start()).strip()
    if above and not _IS_SCRIPT_OR_HEADING.search(above):
        return None
    return masks.blank(*found.span())


def _snippets(masks: Masks, found: re.Match[str]) -> int:
    closer = masks.closer(rf"\n[ \t]*+-++8<-++{_END}", found.end())
    return masks.blank(found.start(), (closer or found).end())


def _heading_without_space(masks: Masks, found: re.Match[str]) -> int:
    return masks.put(found.end() - 1, " ")


_MORE_IMPORT = r".*(?:\n(?:[ \t]++\S|\}|import ).*)*+"
_MORE_SCRIPT = r"(?:\n[ \t]*+\S.*|(?:\n[ \t\r]*+(?=\n))++\n[ \t})\]].*)*+"
SYNTAX = [
    syntax(
        "\n", rf"{_MARGIN}{_BULLET}(?P<marks>```++|~~~++)[ \t]*+(?P<info>[^`\n]*+)(?=\n)", _fence
    ),
    syntax("\n", rf"{_MARGIN}{_TABLE_RULE}{_END}(?:\n(?![ \t]*+#+ )[^|\n]*+\|.*)*+", _table),
    # Docusaurus, VuePress, Pandoc and MyST.
    syntax("\n", r"[ \t]*+(?P<marks>:::++)[ \t]*+(?P<info>(?P<name>[\w-]++)?.*)", _colon_fence),
    # MkDocs' admonitions, tabs, snippets and abbreviations.
    syntax(
        "\n", r"[ \t]*+(?P<head>(?:!!!|\?\?\?\+?) ?[\w-]++(?:(?: [\w-]++)++(?= \"))?)", _admonition
    ),
    syntax("\n", r"[ \t]*+(?P<head>===[!+]?)(?= \")", _admonition),
    syntax("\n", rf"[ \t]*+-++8<-++{_END}", _snippets),
    syntax("\n", r"[ \t]*+(?:-++8<-++ |\*\[[^\]\n]++\]:).*", blank),
    # Obsidian's, GitHub's and Microsoft's callouts.
    syntax("\n", r"[ \t]*+>[ \t>]*+(?P<head>\[!\w[^\[\]\n]*+\][-+]?)(?![(\[])", _callout),
    syntax("\n", rf"[ \t]*+(?:\[TOC\]|\[\[_?(?i:toc)_?\]\]|\[!INCLUDE.*){_END}", blank),
    # MyST's targets, cell breaks and comments, and the lines of d2l's books.
    syntax("\n", rf"(?:\([^()\n]++\)=|\+\+\+(?: \{{.*)?|:end_tab:){_END}", blank),
    syntax("\n", r":(?:\w*label|begin_tab|width|height):`.*", blank),
    syntax("\n", r"% (?!of ).*(?:\n% .*)*+", _opening_a_paragraph),
    # MDX's imports and exports.
    syntax(
        "\n",
        rf"import (?=['\"]|(?:\w++, )?\{{|(?:\* as )?\w++ from ['\"]){_MORE_IMPORT}",
        _opening_a_paragraph,
    ),
    syntax(
        "\n",
        rf"export (?=(?:const|let|var) \w++ ?[=:]|default \w++ ?[({{;\n]|default [({{]"
        rf"|(?:default )?(?:async )?function \w*+ ?\(|\{{).*{_MORE_SCRIPT}",
        _opening_a_paragraph,
    ),
    syntax("\n", r"##{1,5}+(?=[^\s#])(?!.*##\S)", _heading_without_space),
]
