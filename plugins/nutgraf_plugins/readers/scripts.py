"""Superscripts and subscripts, written so that they cannot run into the number before them."""

import html
import re

from nutgraf_plugins.readers.builder import Builder

_PLAIN = "0123456789+-−"
_RAISED = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_NOTE_MARK = re.compile(r"\[.*\]|[*†‡§]+")
_NOTE_NUMBERS = re.compile(r"[\d,–*†‡§\s-]+")
_WORD_ENDING = re.compile(r"st|nd|rd|th|e|er|re|ème|[oaºª]")
_HTML_SCRIPT = re.compile(r"<(\w++)[^<>]*+>(.{0,400}?)</\1>", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<[^<>]*+>")
_LINK = r"<a [^<>]*href=[^\s<>#]*+#"
_LINK_TO_NOTE = re.compile(rf"\s*+(?:{_LINK}|(?:<\w[^<>]*+>)*+\[)", re.IGNORECASE)
_WITHIN_LINK = re.compile(rf"{_LINK}[^<>]*+>\Z", re.IGNORECASE)
_LINKED_MARK = re.compile(
    rf"(?<![\s(（>]){_LINK}[^<>]*+>(?:<\w[^<>]*+>)*+(?:[\[〔]\d{{1,3}}[\]〕]|[*†‡]{{1,3}}|[①-⑳])"
    r"(?:</(?!a>)\w++>)*+</a>"
)
#: Anything longer is small print.
_LONGEST_SCRIPT = 20


def read_script(builder: Builder, start: int, end: int, text: str, raised: bool) -> None:
    """Read the source from `start` to `end` as `text`, raised or lowered."""
    shown = (superscript if raised else subscript)(builder.last_character, text.strip())
    if shown:
        builder.replace(start, end, f"{shown} " if text[-1:].isspace() else shown)
    else:
        builder.omit(end)


def read_html_script(builder: Builder, start: int, limit: int, raised: bool) -> int | None:
    """Read a short raised or lowered element whole, and return its end; None if it is not short."""
    found = _HTML_SCRIPT.match(builder.source, start, limit)
    if not found:
        return None
    is_note = raised and (
        _LINK_TO_NOTE.match(found[2])
        or _WITHIN_LINK.search(builder.source, max(start - 200, 0), start)
    )
    text = "" if is_note else html.unescape(_TAG.sub("", found[2]))
    if len(text) > _LONGEST_SCRIPT:
        return None
    read_script(builder, *found.span(), text, raised)
    return found.end()


def skip_note_link(builder: Builder, start: int, limit: int) -> int | None:
    """Pass over a note's mark that is linked but not raised, and return its end; else None."""
    found = _LINKED_MARK.match(builder.source, start, limit)
    if not found:
        return None
    builder.omit(found.end())
    return found.end()


def superscript(before: str, text: str) -> str:
    """How raised text reads after the character `before`. A note's mark reads as nothing."""
    after_clause = bool(before) and before in '.,;:!?"”。，；：！？'
    is_list = "," in text and not before.isdigit()
    if _NOTE_MARK.fullmatch(text) or ((after_clause or is_list) and _NOTE_NUMBERS.fullmatch(text)):
        return ""
    if not text.strip(_PLAIN):
        return text.translate(_RAISED)
    is_ordinal = before.isdigit() and _WORD_ENDING.fullmatch(text)
    if is_ordinal or text in "®™©" or not (before.isalnum() or before == ")"):
        return text
    return f"^{text}" if text.isalnum() else f"^({text})"


def subscript(before: str, text: str) -> str:
    """H2O is left as people type it, but 101₂ must not become 1012."""
    if before.isalpha() or before in ("", ")", "]") or not text[:1].isdigit():
        return text
    return text.translate(_LOWERED) if text.isdigit() else f"_({text})"
