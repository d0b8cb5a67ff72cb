"""HTML mail as the plain text that a mail program would make of it."""

import re
from bisect import bisect_right
from itertools import accumulate

from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.extracted import block_texts
from nutgraf_plugins.readers.html.walk import Walk

_LINE_BREAK = re.compile(r"<br\b[^<>]*+>", re.IGNORECASE)
_BLOCKQUOTE = re.compile(r"<(?P<end>/)?blockquote\b", re.IGNORECASE)
# Plain text opens a signature with two dashes and a space, which HTML would not keep.
_SIGNATURE_MARK = "-- "
_DEEPEST_QUOTE = 5
#: Stands for <br> while HTML is read, since a signature or a header is known by its lines.
_BREAK_MARK = "\ue000"


def without_html(page: str) -> str:
    page = _LINE_BREAK.sub(_BREAK_MARK, page)
    builder = Builder(page)
    # Mail is laid out with tables, so they are all read, and no article is picked out.
    Walk(builder).read(page, 0, len(page))
    quotes = list(_BLOCKQUOTE.finditer(page))
    starts = [tag.start() for tag in quotes]
    depths = list(accumulate((-1 if tag["end"] else 1 for tag in quotes), initial=0))
    is_signed = "gmail_signature" in page or "moz-signature" in page
    paragraphs = []
    for block, text in block_texts(builder.document()):
        lines = [line.strip() for line in text.split(_BREAK_MARK)]
        lines = [_SIGNATURE_MARK if line == "--" and is_signed else line for line in lines]
        margin = "> " * min(depths[bisect_right(starts, block.start)], _DEEPEST_QUOTE)
        mark = "# " if block.is_heading else "• " if block.kind == "list_item" else ""
        paragraphs.append(margin + mark + f"\n{margin}".join(lines))
    return "\n\n".join(paragraphs)
