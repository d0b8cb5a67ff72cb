"""What the edits need to know of each format. A format that is not here is never edited."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>&~|${}]|^[-+=#]|:(?=//)|(?<=www)\.")
_LATEX_WORDS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX_WORDS |= {"<": r"\textless{}", ">": r"\textgreater{}"}
_NEVER = "(?!)"
_BULLET = r"(?:[-*+•·‣◦▪–]|\(?(?:\d+|#)[.)])"
_TASK = r"(?:\[[ xX*-]\][ \t]*)?"


def escape_markdown(text: str) -> str:
    return re.sub(r"^\d+(?=[.)](?: |$))", r"\g<0>\\", _MARKDOWN_MARKS.sub(r"\\\g<0>", text))


def _escape_rst(text: str) -> str:
    return re.sub(r"[\\`*_|]|(?<=:):", r"\\\g<0>", text)


def _escape_latex(text: str) -> str:
    return re.sub(r"[\\~^<>&%$#_{}]", lambda mark: _LATEX_WORDS.get(mark[0], f"\\{mark[0]}"), text)


def _escape_asciidoc(text: str) -> str:
    return re.sub(r"[*_`#^~+{\[<]|(?<=:):|(?<=;);", lambda mark: f"&#{ord(mark[0])};", text)


def _escape_org(text: str) -> str:
    """Org has no escape character; its manual advises a zero-width space."""
    return re.sub(
        r"(?<![^\s({'\"-])[*/_=~+](?=\S)|[\[<{@](?=[\[<{@]|fn:)", "\u200b\\g<0>\u200b", text
    )


def _indent(line: str) -> int:
    """How far a line is set in, counting quotation marks."""
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip(" >"))


def _asciidoc_depth(line: str) -> int:
    """More stars or dots are deeper, and a lone plus attaches what follows to the item above."""
    bullet = re.match(r"\s*([*.]+) ", line)
    return len(bullet[1]) if bullet else 99 * (line.strip() == "+")


@dataclass(frozen=True)
class Syntax:
    """But for `paragraph`, the strings are regular expressions."""

    #: A labelled paragraph, with `{label}` and `{text}`.
    paragraph: str
    escape: Callable[[str], str]
    #: What stands before and after a block, on its line, and is nothing without it.
    opening: str = rf"[ \t]*(?:{_BULLET}[ \t]*)?{_TASK}"
    closing: str = ""
    #: White space within a block.
    blank: str = r"\s"
    #: Lines that begin and end a container, which must not be left empty. A dedent ends one too.
    container_start: str = _NEVER
    container_end: str = _NEVER
    #: What makes a sentence necessary to the markup.
    needed: str = _NEVER
    depth: Callable[[str], int] = _indent
    #: Whether blocks are set apart by tags rather than by blank lines.
    tagged: bool = False
    #: Whether the reader guesses what is prose, and so may guess anew once the text is shorter.
    guessed: bool = False


SYNTAXES = {
    "text": Syntax("{label} {text}", str, guessed=True),
    "markdown": Syntax(
        "> **{label}** {text}",
        escape_markdown,
        opening=rf"[ \t>]*(?:{_BULLET}[ \t]+)?{_TASK}",
        blank=r"\\?(?:\r\n|\r|\n)[ \t>]*|\s",
        container_start=r"\s*(?:!!!|\?\?\?|:{3,}\s*[^:\s]|>\s*\[!)",
        container_end=r"\s*:::",
    ),
    "rst": Syntax(
        "**{label}** {text}",
        _escape_rst,
        container_start=r"\s*(?:\.\. [\w:-]+::|:[\w-]+:(?:\s|$))",
        needed=r"::\s*$",
    ),
    "org": Syntax(
        "*{label}* {text}",
        _escape_org,
        container_start=r"(?i)\s*#\+begin_",
        container_end=r"(?i)\s*#\+end_",
    ),
    "asciidoc": Syntax(
        "*{label}* {text}",
        _escape_asciidoc,
        opening=rf"[ \t]*(?:(?:[*.]+|{_BULLET})[ \t]+|[A-Z]+: )?{_TASK}",
        # Attributes and a caption would pass to whatever came next.
        container_start=r"\[.*\]\s*$|\.[^.\s]|\+\s*$|.*::\s*$",
        container_end="",
        depth=_asciidoc_depth,
    ),
    "latex": Syntax(
        "\\textbf{{{label}}} {text}",
        _escape_latex,
        opening=r"[ \t]*(?:\\item[ \t]*|\\noindent[ \t]*)?",
        container_start=r"\s*\\begin\{(?!document)",
        container_end=r"\s*\\end\{",
        needed=r"\\label\{",
        depth=lambda line: int(line.lstrip().startswith("\\begin")),
    ),
    "html": Syntax(
        "<p><strong>{label}</strong> {text}</p>",
        lambda text: html.escape(text, quote=False),
        opening=r"(?i:<(?P<tag>p|li|[uo]l|blockquote)\b[^<>]*>)\s*",
        closing=r"\s*(?i:</(?P=tag)>)",
        tagged=True,
        guessed=True,
    ),
}
