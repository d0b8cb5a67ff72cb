"""turbohtml's tokens, each with its span."""

import re
from collections.abc import Iterator

import turbohtml
from turbohtml import Token

# In XHTML these may be empty, but to HTML's tokenizer all the rest of the page would be their text.
_EMPTY_RAW_TEXT = re.compile(r"<(?:title|script|style|textarea|iframe|noframes)\b[^<>]*+(?<=/)>")


def tokens_of(text: str, start: int, end: int) -> Iterator[tuple[Token, int, int]]:
    # On a single line, a token's column is its offset.
    line = text[start:end].replace("\r", " ").replace("\n", " ")
    line = _EMPTY_RAW_TEXT.sub(lambda tag: "<wbr".ljust(len(tag[0]) - 1) + ">", line)
    tokens = turbohtml.tokenize(line, resolve_references=False)
    if previous := next(tokens, None):
        for token in tokens:
            yield previous, start + previous.col, start + token.col
            previous = token
        yield previous, start + previous.col, end
