"""What the edits need to know of each format. A format that is not here is never edited."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nutgraf_lsp.edits import escapes
from nutgraf_lsp.edits.plain import grammars
from nutgraf_lsp.edits.plain.grammars import Grammar


@dataclass(frozen=True)
class Syntax:
    grammar: Grammar
    #: An inserted paragraph, with `{label}`, `{text}` and a comment for the `{seal}`.
    paragraph: str
    escape: Callable[[str], str]
    #: The pattern of a line that applies to what follows it, so that nothing may come between.
    container_start: str = "(?!)"


SYNTAXES = {
    "text": Syntax(grammars.TEXT, "{label} {text} [{seal}]", str),
    "markdown": Syntax(
        grammars.MARKDOWN,
        "> **{label}** {text} <!-- {seal} -->",
        escapes.markdown,
        container_start=r"\s*(?:!!!|\?\?\?|:{3,}\s*[^:\s]|>\s*\[!|\(.*\)=\s*$)",
    ),
    "rst": Syntax(
        grammars.RST,
        "**{label}** {text}\n\n.. {seal}",
        escapes.rst,
        container_start=r"\s*(?:\.\. [\w:-]+::|\.\. _.*:\s*$|:[\w-]+:(?:\s|$))",
    ),
    "org": Syntax(
        grammars.ORG,
        "*{label}* {text}\n# {seal}",
        escapes.org,
        container_start=r"(?i)\s*#\+begin_",
    ),
    "asciidoc": Syntax(
        grammars.ASCIIDOC,
        "*{label}* {text}\n// {seal}",
        escapes.asciidoc,
        container_start=r"\[.*\]\s*$|\.[^.\s]|\+\s*$|.*::\s*$",
    ),
    "latex": Syntax(
        grammars.LATEX,
        "\\textbf{{{label}}} {text} % {seal}",
        escapes.latex,
        container_start=r"\s*\\begin\{(?!document)",
    ),
    "html": Syntax(
        grammars.HTML, "<p><strong>{label}</strong> {text}</p><!-- {seal} -->", escapes.hypertext
    ),
}
_MDX = replace(SYNTAXES["markdown"], paragraph="> **{label}** {text} {{/* {seal} */}}")


def syntax_of(format: str, file_name: str) -> Syntax:
    """MDX is read as Markdown, but HTML's comments are errors in it."""
    is_mdx = format == "markdown" and file_name.lower().endswith(".mdx")
    return _MDX if is_mdx else SYNTAXES[format]
