"""HTML mail as the plain text that a mail program would make of it."""

import re
from bisect import bisect_right
from itertools import accumulate, islice

import turbohtml
from turbohtml import Element, Node, Text

from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.extracted import block_texts
from nutgraf_plugins.readers.html.walk import Walk
from nutgraf_plugins.readers.text.mail.openings import is_attribution, is_field_name
from nutgraf_plugins.readers.text.mail.signatures import is_sign_off

_BLOCKQUOTE = re.compile(r"<(?P<end>/)?blockquote\b")
#: How Apple Mail and Thunderbird, Gmail and Proton, Yahoo's app and NetEase mark a quotation.
_MARKED_QUOTATION = "[type=cite i], [class*=_quote], .iosymail, #isReplyContent"
_BAR = re.compile(r"border-left(?:-style)?\s*+:[^;]*solid|border-style\s*+:(?:\s*+none){3} solid")
_SIGNATURE = (
    ".gmail_signature, .moz-signature, .protonmail_signature_block, .ntes-signature,"
    " div#Signature, div#signature, #ms-outlook-mobile-signature, #AppleMailSignature"
)
_DEEPEST_QUOTE = 5
_NODES_SEARCHED = 40
#: Stands for <br> while HTML is read, since a signature or a header is known by its lines.
_BREAK_MARK = "\ue000"


def without_html(page: str) -> str:
    tree = turbohtml.parse(page)
    _unquote_indents(tree)
    _join_header_rows(tree)
    _mark_line_breaks(tree)
    signatures = tree.select(_SIGNATURE)
    for signature in signatures:
        # People type whole messages in there, so this is only a hint that a signature may follow.
        if signature.text.strip() and not signature.text.lstrip().startswith("--"):
            signature.insert_adjacent_html("afterbegin", "<div>--</div>")
    return _as_text(
        tree.html, is_signed=bool(tree.select(".gmail_signature_prefix, .moz-signature"))
    )


def _as_text(page: str, is_signed: bool) -> str:
    builder = Builder(page)
    # Mail is laid out with tables, so they are all read, and no article is picked out.
    Walk(builder).read(page, 0, len(page))
    quotes = list(_BLOCKQUOTE.finditer(page))
    starts = [tag.start() for tag in quotes]
    depths = list(accumulate((-1 if tag["end"] else 1 for tag in quotes), initial=0))
    paragraphs: list[str] = []
    for block, text in block_texts(builder.document()):
        lines = [line.strip() for line in text.split(_BREAK_MARK)]
        # Plain text opens a signature with two dashes and a space, which HTML does not keep.
        lines = ["-- " if line == "--" and is_signed else line for line in lines]
        margin = "> " * min(depths[bisect_right(starts, block.start)], _DEEPEST_QUOTE)
        mark = "# " if block.is_heading else "• " if block.kind == "list_item" else ""
        paragraphs.append(margin + mark + f"\n{margin}".join(lines))
    return "\n\n".join(paragraphs)


def _unquote_indents(tree: Node) -> None:
    """Mail programs also indent with <blockquote>, and people set their own words off with it.

    One with no mark of a quotation stays one if it looks like one that follows "Ann wrote:" or
    the signature.
    """
    unmarked = [
        quote
        for quote in tree.select("blockquote")
        if not (quote.matches(_MARKED_QUOTATION) or _BAR.search(_style_of(quote)))
    ]
    styles = {
        _style_of(quote)
        for quote in unmarked
        if any(map(is_attribution, _lines_above(quote)[:1])) or _follows_signature(quote)
    }
    for quote in unmarked:
        if _style_of(quote) not in styles:
            quote.tag = "div"


def _style_of(element: Element) -> str:
    return (element.attr("style") or "").lower()


def _follows_signature(element: Element) -> bool:
    """Whether the two lines above it are such as "Thanks," and "Ann"."""
    above = _lines_above(element)
    return len(above) > 1 and is_sign_off(above[1]) and len(above[0].split()) <= 3


def _lines_above(element: Element) -> list[str]:
    """The last few lines before an element, the nearest first."""
    lines = [""]
    for node in islice(element.preceding, _NODES_SEARCHED):
        if isinstance(node, Text):
            lines[-1] = node.data + lines[-1]
        elif isinstance(node, Element) and node.tag in ("br", "p", "div"):
            lines.append("")
    return [" ".join(line.split()) for line in lines if line.strip()]


def _join_header_rows(tree: Node) -> None:
    """Thunderbird and NetEase set an earlier message's header as a table."""
    for row in tree.select("tr"):
        cells = [cell for cell in row.children if isinstance(cell, Element)]
        if len(cells) == 2 and is_field_name(cells[0].text):
            name, value = (" ".join(cell.text.split()) for cell in cells)
            cells[0].set_text(f"{name.rstrip(':： ')}: {value}")
            cells[1].extract()


def _mark_line_breaks(tree: Node) -> None:
    """In mail, <pre> holds plain text more often than code."""
    for block in tree.select("pre"):
        block.tag = "div"
        for node in block.descendants:
            if isinstance(node, Text):
                node.data = node.data.replace("\n", _BREAK_MARK)
    for line_break in tree.select("br"):
        line_break.replace_with(Text(_BREAK_MARK))
