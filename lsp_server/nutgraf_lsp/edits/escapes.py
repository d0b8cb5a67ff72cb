"""Makes text safe to put in the middle of a line, so that it shows as it is."""

import html
import re

#: These stand in a text for inline code and for a formula, which are put back as they were typed.
CODE, MATH = "\0", "\1"

_MARKDOWN_MARK = re.compile(
    r"[`\[{]|\\(?![\w ])|\\(?=_)"
    # Emphasis opens or closes only where it touches a word, and `_` not within one.
    r"|(?<! )\*|\*(?! )|(?<![^\W_]| )_|(?<= )_(?! )|(?<! )_(?![^\W_])"
    # These are marks only in pairs.
    rf"|~(?=.*~)|\$(?=\S)(?=.*(?:\S\$(?!\d)|{MATH}))|(?<==)=(?=\S.*==)|(?<=%)%"
)
# Not every Markdown lets a backslash escape these two.
_MARKDOWN_HTML = re.compile(r"<(?! )|&(?=#?\w+;)")
_LATEX_WORDS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX_WORDS |= {"<": r"\textless{}", ">": r"\textgreater{}"}


def markdown(text: str) -> str:
    text = _MARKDOWN_HTML.sub(lambda mark: html.escape(mark[0]), text)
    return _MARKDOWN_MARK.sub(r"\\\g<0>", text)


def rst(text: str) -> str:
    return re.sub(r"[\\`*|]|_(?![^\W_])|(?<=:):", r"\\\g<0>", text)


def latex(text: str) -> str:
    return re.sub(r"[\\~^<>&%$#_{}]", lambda mark: _LATEX_WORDS.get(mark[0], f"\\{mark[0]}"), text)


def asciidoc(text: str) -> str:
    return re.sub(r"[*_`#^~+{\[<]|(?<=:):|(?<=;);", lambda mark: f"&#{ord(mark[0])};", text)


def org(text: str) -> str:
    """Org has no escape character; its manual advises a zero-width space."""
    return re.sub(
        r"(?<![^\s({'\"-])[*/_=~+](?=\S)|[\[<{@](?=[\[<{@]|fn:)", "\u200b\\g<0>\u200b", text
    )


def hypertext(text: str) -> str:
    return html.escape(text, quote=False)
