"""Accepts a paragraph only if all of it is words, or markup that we know."""

import re
from functools import cache
from typing import NamedTuple

from nutgraf_lsp.edits.plain.grammars import Grammar
from nutgraf_lsp.edits.plain.masking import LITERAL, PROTECTED

#: Stands for each character of a mark that comes in pairs, such as that of emphasis or a link.
MARK = "\2"
#: No line of prose starts with one of these, and much syntax does.
NOT_AT_LINE_START = ":;,.!?/%+#@=~<>*^-"

# Letters of any script and their punctuation, but no control characters or box drawing.
_WORDS = (
    r"(?:[^\x00-\x1f!-/:-@\[-`{-\x9f\u2028\u2029\u2500-\u259f]++"
    r"|[,.!?'\")-]++|(?<=[^\W_])_++(?=[^\W_]))++"
)
# These are prose when they are single. Doubled, they are some language's marks.
_SIGN = r"(?<=\w)\+\+|\((?!\()|(?P<sign>[:;/%&+@#~$])(?!(?P=sign))|:(?=:\s*\Z)"
_ADDRESS = r"://[!#-'*-;=?-Z_a-z~\x01]*[\w/=]"
# Prose may hold a comparison, an arrow or a #tag, but so may code and data.
_DOUBTFUL = r"(?<!\S)(?:[<>*^]|[<>=!]=|[-=]>)(?!\S)|(?<!=)=(?!=)|(?<!\S)#[^\W\d]|\\[a-zA-Z]++"
_COLUMN_GAP = re.compile(r"\S(?: {3,}+| *+\t\s*+)\S|[\w)] {2}\w.*[\w)] {2}\w")


class Pair(NamedTuple):
    """The spans of an opening mark and of its closing one."""

    opening: tuple[int, int]
    closing: tuple[int, int]


class PlainText(NamedTuple):
    """`shown` is as long as the paragraph: words, white space, MARK, LITERAL and PROTECTED."""

    shown: str
    pairs: list[Pair]


def plain_text(paragraph: str, grammar: Grammar) -> PlainText | None:
    """None if anything in the masked paragraph is unknown, or a mark has no partner."""
    shown: list[str] = []
    pairs: list[Pair] = []
    open_marks: list[re.Match[str]] = []
    tokens, position, at_line_start = _tokens(grammar), 0, True
    while position < len(paragraph):
        token = tokens.match(paragraph, position)
        if not token:
            return None
        kind, typed, position = token.lastgroup, token[0], token.end()
        is_markup = kind in ("emphasis", "opening", "closing")
        if at_line_start and typed[0] in NOT_AT_LINE_START and not (is_markup or grammar.tagged):
            return None
        if kind == "words":
            shown.append(typed)
        elif kind == "line_break":
            shown.append("\n".rjust(len(typed)))
        elif kind == "literal":
            shown.append(LITERAL * len(typed))
        elif kind == "protected" or PROTECTED in typed:
            shown.append(PROTECTED * len(typed))
        else:
            shown.append(MARK * len(typed))
        if is_markup:
            if open_marks and _closes(token, open_marks[-1]):
                pairs.append(Pair(open_marks.pop().span(), token.span()))
            elif kind == "opening" or (
                kind == "emphasis" and paragraph[position : position + 1].strip()
            ):
                open_marks.append(token)
            else:
                return None
        at_line_start = kind == "line_break"
    text = "".join(shown)
    if open_marks or (grammar.has_columns and any(map(_COLUMN_GAP.search, text.split("\n")))):
        return None
    return PlainText(text, pairs)


def _closes(token: re.Match[str], opening: re.Match[str]) -> bool:
    if token.start() == opening.end():
        return False  # an empty pair is there for some other purpose
    if token.lastgroup == "closing":
        return opening.lastgroup == "opening"
    return (
        token.lastgroup == "emphasis"
        and token[0] == opening[0]
        and _flanks(*_characters_around(token))
    )


def _characters_around(token: re.Match[str]) -> tuple[str, str]:
    """The character before a token and the one after it. At an end of the paragraph, a space."""
    text, (start, end) = token.string, token.span()
    return text[start - 1] if start else " ", text[end : end + 1] or " "


def _flanks(inner: str, outer: str) -> bool:
    """Whether a mark of emphasis counts. Renderers disagree on `**好。**字`, so it does not."""
    return not inner.isspace() and (inner.isalnum() or not outer.isalnum())


@cache
def _tokens(grammar: Grammar) -> re.Pattern[str]:
    kinds = {
        "line_break": grammar.line_break,
        "opening": grammar.opening,
        "closing": grammar.closing,
        "protected": f"{PROTECTED}++|{_DOUBTFUL}",
        "literal": f"{LITERAL}++|{_ADDRESS}",
        "emphasis": grammar.emphasis,
        "words": rf"{_WORDS}|{_SIGN}|\t",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()))
