"""What the edits need to know of each format. A format that is not here is never edited."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

_MARKDOWN_MARKS = re.compile(
    r"[\\`*_\[\]<>&~|${}]|^[-+=#]|:(?=//)|(?<=www)\.|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{3})[.)]"
    r"|(?<=^\d{4})[.)]"
)
_LATEX_WORDS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX_WORDS |= {"<": r"\textless{}", ">": r"\textgreater{}"}
_BULLET = r"(?:[-*+•·‣◦▪–]|\(?(?:\d+|#)[.)])"
_TASK = r"(?:\[[ xX*-]\][ \t]*)?"


def escape_markdown(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", text)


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


@dataclass(frozen=True)
class Syntax:
    #: A labelled paragraph, with `{label}` and `{text}`.
    paragraph: str
    escape: Callable[[str], str]
    #: Patterns for what stands before and after a block, on its line, and is nothing without it.
    opening: str = rf"[ \t]*(?:{_BULLET}[ \t]*)?{_TASK}"
    closing: str = ""
    #: A pattern for white space within a block.
    blank: str = r"\s"
    #: Whether blocks are set apart by tags rather than by blank lines.
    tagged: bool = False


SYNTAXES = {
    "text": Syntax("{label} {text}", str),
    "markdown": Syntax(
        "> **{label}** {text}",
        escape_markdown,
        opening=rf"[ \t>]*(?:{_BULLET}[ \t]+)?{_TASK}",
        blank=r"\\?(?:\r\n|\r|\n)[ \t>]*|\s",
    ),
    "rst": Syntax("**{label}** {text}", _escape_rst),
    "org": Syntax("*{label}* {text}", _escape_org),
    "asciidoc": Syntax(
        "*{label}* {text}",
        _escape_asciidoc,
        opening=rf"[ \t]*(?:(?:[*.]+|{_BULLET})[ \t]+|[A-Z]+: )?{_TASK}",
    ),
    # An \item stays, even when empty: LaTeX refuses a list that has none.
    "latex": Syntax("\\textbf{{{label}}} {text}", _escape_latex, opening=r"[ \t]*"),
    "html": Syntax(
        "<p><strong>{label}</strong> {text}</p>",
        lambda text: html.escape(text, quote=False),
        opening=r"(?i:<(?P<tag>p|li)\b[^<>]*>)\s*",
        closing=r"\s*(?i:</(?P=tag)>)",
        tagged=True,
    ),
}
