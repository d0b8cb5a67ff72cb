"""Extensions within a line: roles, citations, attribute lists, marks, comments and prices."""

import re

from nutgraf.characters import WIDE_RANGES
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.citations import is_needed
from nutgraf_plugins.readers.markdown.masks import (
    CARET,
    PLACEHOLDER,
    Masks,
    hide,
    leave_alone,
    syntax,
)

#: Finds where any of `SYNTAX` may start, but for what starts with a brace.
START = r"`|\$|\\[$`{%=@]|%%|==[^\s=]|\^|:[a-z][\w-]*+:|:::no|\[[-@^\]]|\]\{|@[a-z]{2,3}[-:]"

_CITATION_ROLE = re.compile(r"(?:foot)?cite.*")
_REFERENCE_ROLE = re.compile(r"(?:\w++:)?(?:numref|eqref|eq|ref|doc|download)")
_TEXT_ROLE = re.compile(r"term|abbr|guilabel|menuselection|dfn|emphasis|strong|sub|u")
_LABEL_AND_TARGET = re.compile(r"(.*\S)\s*+<[^<>]++>")
_MONEY = compile_on_first_use(
    rf"\d[\d.,]*+[^\\^_=<>{{}}]*?(?:[^\W\d]{{2}}|[{WIDE_RANGES}])[^\\^_=<>{{}}]*+"
)
_VARIABLE = re.compile(r"\{?[A-Z][A-Z_]{2}")
_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n")
_ATTRIBUTE = r"(?:[#.][^\W\d][\w:.-]*+|[\w-]++=(?:\"[^\"\n]*+\"|'[^'\n]*+'|[\w%.-]++))"
_ATTRIBUTE_LIST = rf" *+(?:{_ATTRIBUTE} *+)++\}}"
_IN_PARAGRAPH = r"\n(?![ \t\r>]*+(?:\n|```|~~~|[-*#|]))"


def _role(masks: Masks, found: re.Match[str]) -> int:
    """Sphinx's roles, as MyST and d2l write them. Most hold code."""
    (start, end), name = found.span(), found["name"]
    first, last = found.span("text")
    is_citation = _CITATION_ROLE.fullmatch(name)
    names_authors = is_citation and name.endswith("t")
    if name in ("del", "strike", "index") or (
        is_citation and not names_authors and not is_needed(masks.text, start, end)
    ):
        return masks.hide(start, end)
    masks.hide(start, first - 1)
    if name == "math":
        return masks.put(first - 1, f"${found['text']}$")
    if name == "sup":
        masks.put(first - 1, CARET)
        return masks.hide(last, end)
    if labelled := _LABEL_AND_TARGET.fullmatch(found["text"]):
        last = first + labelled.end(1)
    elif is_citation or _REFERENCE_ROLE.fullmatch(name):
        masks.put(first, PLACEHOLDER * (last - first))
    elif found["text"].startswith("~") and "." in found["text"]:
        first += found["text"].rindex(".") + 1  # only the last name is shown
        masks.hide(start, first)
    elif not _TEXT_ROLE.fullmatch(name):
        return end
    masks.hide(first - 1, first)
    return masks.hide(last, end)


def _citation(masks: Masks, found: re.Match[str]) -> int:
    if masks.closer(r"\n\[@[^\[\]\n]++\]:", 0):
        return found.end()  # the document defines links such as [@user]
    if is_needed(masks.text, *found.span()):
        return _placeholder(masks, found)
    return masks.hide(*found.span())


def _placeholder(masks: Masks, found: re.Match[str]) -> int:
    return masks.put(found.start(), PLACEHOLDER * len(found[0]))


def _dollars(masks: Masks, found: re.Match[str]) -> int:
    """Between two dollar signs is a formula, unless they are two prices or two variables."""
    before, inner, after = masks.before(found.start())[-1:], found[1], masks.after(found.end())
    are_prices = (
        _MONEY.fullmatch(inner)
        or (inner[0].isdigit() and after[:1].isdigit())
        or (before.isdigit() and inner[0] not in "^_\\{")
    )
    if are_prices or (_VARIABLE.match(inner) and _VARIABLE.match(after)):
        return masks.put(found.start(), "¤")
    return found.start() + 1 if inner != inner.strip() else found.end()


def _attributes(masks: Masks, found: re.Match[str]) -> int | None:
    """A list such as {#id .class} follows a link or other markup, or ends a line."""
    start, end = found.span()
    before = masks.before(start)
    is_last = not masks.after(end).strip(" \t\r#")
    may_be_words = found[0].lstrip("{ ")[0] not in "#." and not before.lstrip().startswith("#")
    if before.endswith((")", "]", "*", "_", "`")) or (is_last and not may_be_words):
        return masks.hide(start, end)
    return None


def _span(masks: Masks, found: re.Match[str]) -> int | None:
    """Pandoc's [words]{.class}, found by its end."""
    before = masks.before(found.start())
    if "[" not in before or before.rpartition("[")[0].endswith("]"):
        return None
    opening = found.start() - len(before.rpartition("[")[2]) - 1
    masks.hide(opening, opening + 1)
    return masks.hide(*found.span())


def _marked(masks: Masks, found: re.Match[str]) -> int:
    """==Marked== text is as good as strong."""
    masks.put(found.end() - 2, "**")
    return masks.put(found.start(), "**")


def _accepted(masks: Masks, found: re.Match[str]) -> int:
    """CriticMarkup reads as if its changes were accepted."""
    masks.hide(found.end(1), found.end())
    return masks.hide(found.start(), found.start(1))


def _comment(masks: Masks, found: re.Match[str]) -> int | None:
    """Obsidian's comments. Jupyter's %%time and a format's 100%% are none."""
    closer = masks.closer(r"%%(?:(?<![\s`]%%)|(?![A-Za-z]))", found.end())
    is_inline = masks.before(found.start()).strip() and masks.after(found.end()).strip()
    if not closer or (is_inline and _BLANK_LINE.search(masks.text, found.end(), closer.start())):
        return None
    return masks.remove(found.start(), closer.end())


def _emoji(masks: Masks, found: re.Match[str]) -> int | None:
    """Only at either end of a line, as elsewhere it may be a word of the sentence."""
    is_first = not masks.before(found.start()).strip(" \t>#*-+")
    is_last = not masks.after(found.end()).strip()
    return masks.hide(*found.span()) if is_first or is_last else None


_ROLE_TEXT = r"`(?P<text>[^`]{1,300}+)`"
SYNTAX = [
    # What R Markdown and Quarto compute, and the cross-references of Quarto, bookdown and MyST.
    syntax("`", r"(?<!``)(?:r|\{(?:r|python)\}) [^`\n]++`", _placeholder),
    syntax("@", r"(?<![\w/]@)(?:fig|tbl|sec|eq|lst|thm)[-:]\w++(?:-\w++)*+", _placeholder),
    syntax("\\", r"@ref\([^()\s]++\)", _placeholder),
    syntax("[", r"(?<=[^!\n]\[)\]\((?!http)[^()\s]++\)(?=[.,;。，]| \w)", _placeholder),
    syntax(
        "`", rf"(?<!``)(`*+)(?:[^`\n]++|{_IN_PARAGRAPH}|(?!`\1(?!`))`++){{1,50}}+`\1", leave_alone
    ),
    syntax("\\", ".", leave_alone),
    syntax("$", r"\$(?:[^$]++\$\$)?", leave_alone),
    syntax("$", rf"((?:[^$\n`]|{_IN_PARAGRAPH}){{1,300}}+)\$", _dollars),
    syntax("{", rf"(?P<name>[a-z][a-z:-]{{0,30}}+)\}}{_ROLE_TEXT}", _role),
    syntax(":", rf"(?P<name>cite[pt]?|numref|eqref|ref):{_ROLE_TEXT}", _role),
    syntax(":", r"(?<!\S:)[a-z][\w-]++:(?: :[a-z][\w-]++:){0,20}+(?![^\s{])", _emoji),
    syntax(":", r'::no-loc text="([^"\n]++)":::', _accepted),
    syntax("[", r"-?@\w[^\[\]\n]*+\](?![(\[])", _citation),
    syntax("[", r"\^[\w-]++\](?!:)", hide),
    syntax("^", r"\[(?=[^\[\]]* )(?:[^\[\]]++|\[[^\[\]]*+\])++\](?![(\[])", hide),
    # Obsidian's ids of blocks.
    syntax("^", r"(?<=\s\^)[A-Za-z0-9-]{4,}+(?=[ \t\r]*+\n)", hide),
    syntax("%", r"(?<![\d%]%)%", _comment),
    syntax(
        "=",
        rf"(?<![A-Za-z0-9=]=)=(?![\s=])(?:[^=\n`]|{_IN_PARAGRAPH}|`[^`\n]*+`){{1,2000}}+(?<!\s)==(?![A-Za-z0-9=])",
        _marked,
    ),
    syntax("{", r"(?:\+\+|==|~~[^{}~]*+~>)([^{}]+?)(?:\+\+|==|~~)\}", _accepted),
    syntax("{", r"(?:--[^{}]*+(?<=--)|>>[^{}]*+(?<=<<))\}", hide),
    # kramdown's attributes, and then those of Pandoc and MkDocs.
    syntax("{", r":[^{}\n]*+\}", hide),
    syntax("]", rf"\{{{_ATTRIBUTE_LIST}", _span),
    syntax("{", rf"(?<!\$\{{)(?:{_ATTRIBUTE_LIST}|-\}})", _attributes),
]
