"""Masks what site generators, note-taking tools and Pandoc add, so that CommonMark is left."""

import re

from nutgraf.characters import WIDE_PUNCTUATION_RANGES
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.markdown import block_syntax, inline_syntax, templates
from nutgraf_plugins.readers.markdown.indentation import outdented
from nutgraf_plugins.readers.markdown.masks import Masks, Syntax

_SURROGATE = compile_on_first_use("[\ud800-\udfff]")
# CommonMark lets no emphasis open or close between Chinese punctuation and a letter.
_PUNCTUATION = f"[{WIDE_PUNCTUATION_RANGES}“”]"
_PUNCTUATION_AT_EMPHASIS = compile_on_first_use(
    rf"{_PUNCTUATION}(?:(?=\*++[^\W_])|(?<=[^\W_]\*.)|(?<=[^\W_]\*\*.))"
)
# A search that starts at one character is many times faster than one for any of a set.
_STAR_BESIDE_PUNCTUATION = compile_on_first_use(rf"\*(?:{_PUNCTUATION}|(?<={_PUNCTUATION}\*))")

# Text that was copied from a page has these. CommonMark would leave the marks in a sentence.
_HEADING_WITH_NO_BREAK_SPACE = compile_on_first_use("(\n#{1,6})\xa0")

# It strikes out on GitHub and makes a subscript in Pandoc, but most writers mean "about" by it.
_LONE_TILDE = re.compile(r"~(?<![~\\]~)(?!~)")
# As emphasis, 2*3*4 would read as 234, and "2**8 or 3**2" as "28 or 32".
_OPERATOR = re.compile(r"\*(?<=\d\*)\*?(?=\d)")

_SYNTAX: list[Syntax] = [*block_syntax.SYNTAX, *templates.SYNTAX, *inline_syntax.SYNTAX]
#: Each syntax by the character that it starts with.
_BY_FIRST_CHARACTER = {
    first: [syntax for syntax in _SYNTAX if syntax.first == first]
    for first in {syntax.first for syntax in _SYNTAX}
}
_START = "|".join([block_syntax.START, templates.START, inline_syntax.START])
_FIRST = re.escape("".join(sorted(_BY_FIRST_CHARACTER)))
#: Passes over all in which no syntax starts, and over simple inline code, which is so common.
_PLAIN = re.compile(rf"(?:[^{_FIRST}]++|`(?!r |\{{)[^`\n]++`(?!`)|(?!{_START})[\s\S])*+")


def as_commonmark(masks: Masks) -> str:
    """A text for the parser. Only offsets are taken from it: what is read is the source."""
    text, position = masks.text, 0
    while (plain := _PLAIN.match(text, position)) and (start := plain.end()) < len(text):
        position = start + 1
        for syntax in _BY_FIRST_CHARACTER[text[start]]:
            found = syntax.pattern.match(text, start)
            if found and (resume := syntax.mask(masks, found)):
                position = resume
                break
    masked = _LONE_TILDE.sub("¤", outdented(text, masks.masked(), masks.containers))
    masked = _OPERATOR.sub(lambda stars: "¤" * len(stars[0]), masked)
    if not masked.isascii():
        masked = _without_surrogates(masked)
        if "#\xa0" in masked:
            masked = _HEADING_WITH_NO_BREAK_SPACE.sub(r"\1 ", masked)
        if _STAR_BESIDE_PUNCTUATION.search(masked):
            masked = _PUNCTUATION_AT_EMPHASIS.sub("字", masked)
    return masked


def _without_surrogates(text: str) -> str:
    try:
        text.encode()  # far quicker than a search
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text
