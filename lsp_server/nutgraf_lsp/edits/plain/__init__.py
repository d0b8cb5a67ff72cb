"""Shows which parts of a source are plain prose, without asking the reader.

A reader takes what it does not know for prose. Here what is not known is not prose, so syntax
that nobody has listed is safe. There are three steps, and each keeps every offset:

1. `masking` covers code, comments and whatever stands between an opening and a closing mark.
2. `layout` divides the rest into paragraphs, list items, headings and other parts.
3. `inline` accepts a paragraph only if it knows every character in it.

`grammars` holds what these know of each format.
"""

import re
from itertools import pairwise

from nutgraf_lsp.edits import NEWLINE
from nutgraf_lsp.edits.plain.grammars import Grammar
from nutgraf_lsp.edits.plain.inline import plain_text
from nutgraf_lsp.edits.plain.layout import Part, parts_of
from nutgraf_lsp.edits.plain.masking import PROTECTED, masked

_HAS_STOP = re.compile(r"[.!?:](?!\w)|[。！？：]")
#: How an entry of some kind starts, though it is written like a paragraph.
_ENTRY = re.compile(
    r"\[[\w+-]{1,20}\]\s"  # of a bibliography
    r"|\(?(?:\d{1,3}|[a-zA-Z@]|[ivx]{2,4})[.)]\s"  # of a list that the format does not have
    r"|(?:Figure|Fig\.|Table|Listing|图|圖|表) ?\d[\d.-]*+(?:(?<=\.)|:|：| [^a-z])"  # a caption
    r"|(?:TODO|DONE|FIXME|Copyright)\b|\$ |\d{4}-\d\d-\d\d[ T]\d"  # a task, a command, a log
    r"|[^\w\x00-\x7f\s“‘„«「『（《【—…¿¡😀-🙏]"  # behind a symbol, though not a smiley
)
_REFERENCES = re.compile(
    r"(?i:(?:\\\w+)?[\W\d]*+(?:references|bibliography|works cited|参考文献|参考资料|參考文獻)\W*+)"
)


def scan(source: str, grammar: Grammar) -> list[Part]:
    """The parts of a source. Those that are left of the kind `text` are plain prose."""
    text = masked(source, grammar)
    parts = parts_of(text, grammar)
    for part in parts:
        # The masked text has a space for a carriage return, which belongs to the line end.
        part.end -= source.startswith("\r\n", part.end - 1)
        part.text_end = min(part.text_end, part.end)
        if part.kind == "text":
            plain = plain_text(text[part.text_start : part.text_end], grammar)
            if plain and _reads_as_prose(plain.shown) and not _ENTRY.match(text, part.text_start):
                part.plain = plain
            else:
                part.kind = "other"
    _rule_out_run_ons(source, parts, grammar)
    _rule_out_references(source, parts)
    return parts


def _rule_out_run_ons(source: str, parts: list[Part], grammar: Grammar) -> None:
    """What we do not know may reach as far as the next blank line."""
    ends_itself, runs_on = re.compile(grammar.ends_itself), False
    for above, part in pairwise(parts):
        has_ended = ends_itself.match(source, above.text_start)
        is_apart = not NEWLINE.fullmatch(source, above.end, part.start)
        if is_apart or (has_ended and above.kind == "heading"):
            runs_on = False
        elif above.kind == "other" and not (has_ended or above.bullet):
            runs_on = True
        if runs_on and part.kind == "text":
            part.kind, part.plain = "other", None


def _rule_out_references(source: str, parts: list[Part]) -> None:
    """The entries of a bibliography have stops, but are no sentences."""
    are_references = False
    for part in parts:
        if part.kind == "heading":
            are_references = bool(_REFERENCES.fullmatch(source, part.start, part.end))
        elif are_references:
            part.kind, part.plain = "other", None


def _reads_as_prose(shown: str) -> bool:
    """A few words beside a comment, an image or an `=` are more likely markup."""
    return PROTECTED not in shown or bool(_HAS_STOP.search(shown))
