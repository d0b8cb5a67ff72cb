"""A lead-in and its short list, which say one thing together: "We agreed to:", and two items."""

import re

from nutgraf import Corpus

_MOST_ROWS = 6
_MOST_TOKENS = 90
_LONGEST_LIST = 30
_ANNOUNCES = re.compile(
    r"\b(?:these|follow(?:s|ing)|below|here(?:'s|’s| is| are)|includ(?:es?|ing)(?=:$))\b"
    r"|^there (?:are|were) |, \w+:$|以下|如下|下面|下列|包括[:：]$",
    re.IGNORECASE,
)
#: After "the following", these tell the time and announce nothing.
PERIOD = r"(?:\w*day|morning|night|week|month|year|season)"
_NEXT_PERIOD = re.compile(rf"The following (?:{PERIOD}|[A-Z])")
_LONGEST_BARE_LEAD_IN = 4
_GOING_ON = (";", ",", "；", "，")
_STOPS = tuple(".!?。！？")


def is_lead_in(text: str) -> bool:
    if text.startswith("The following "):
        return not _NEXT_PERIOD.match(text)
    return text.endswith((":", "：", "as follows.", "如下。"))


def hangs(corpus: Corpus, lead_in: int) -> bool:
    """Whether it only announces: "We agreed to:", "It has these parts:", "To install it, run:"."""
    is_short = corpus.lengths.item(lead_in) <= _LONGEST_BARE_LEAD_IN
    if is_short or corpus.stop.item(corpus.offsets.item(lead_in + 1) - 1):
        return True
    return _ANNOUNCES.search(corpus.text_at(lead_in)) is not None


def is_unfinished_item(text: str) -> bool:
    """Whether, as a list item, it would be only a part of a sentence that its lead-in began."""
    return text[0].islower() or text.endswith(_GOING_ON)


def short_list_with(corpus: Corpus, row: int) -> range | None:
    """The rows of a lead-in and its short list, if `row` leads in, or is an item that needs it."""
    text = corpus.text_at(row)
    if is_lead_in(text):
        return _from_lead_in(corpus, row)
    if not _depth(corpus, row) or (text.endswith(_STOPS) and not text[0].islower()):
        return None
    lead_in = _lead_in_above(corpus, row)
    rows = None if lead_in is None else _from_lead_in(corpus, lead_in)
    return rows if rows and row in rows else None


def items_under(corpus: Corpus, lead_in: int, most: int = _LONGEST_LIST) -> range:
    """The first rows of the list that follows, if one does."""
    end, depth = lead_in + 1, _depth(corpus, lead_in)
    while end - lead_in <= most and follows_on(corpus, end) and _depth(corpus, end) > depth:
        end += 1
    return range(lead_in + 1, end)


def completes_lead_in(corpus: Corpus, row: int) -> bool:
    """Whether it is an item under a lead-in that only announces, such as "We agreed to:"."""
    lead_in = _lead_in_above(corpus, row) if _depth(corpus, row) else None
    return lead_in is not None and hangs(corpus, lead_in)


def _lead_in_above(corpus: Corpus, item: int) -> int | None:
    for above in range(item - 1, item - 1 - min(_MOST_ROWS, corpus.positions.item(item)), -1):
        if _depth(corpus, above) < _depth(corpus, item):
            return above if is_lead_in(corpus.text_at(above)) else None
    return None


def _from_lead_in(corpus: Corpus, lead_in: int) -> range | None:
    items = items_under(corpus, lead_in, _MOST_ROWS + 1)
    tokens = corpus.offsets.item(items.stop) - corpus.offsets.item(items.start)
    is_short = 0 < len(items) <= _MOST_ROWS and tokens <= _MOST_TOKENS
    return range(lead_in, items.stop) if is_short else None


def follows_on(corpus: Corpus, row: int) -> bool:
    """Whether a row follows the one before, with no heading or end of a document between."""
    if row == len(corpus) or not corpus.positions.item(row):
        return False
    return bool(corpus.blocks.item(row) - corpus.blocks.item(row - 1) <= 1)


def _depth(corpus: Corpus, row: int) -> int:
    """0 outside a list."""
    block = corpus.prose.blocks[corpus.blocks.item(row)]
    return max(block.level, 1) if block.kind == "list_item" else 0
