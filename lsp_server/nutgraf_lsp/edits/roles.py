"""What a paragraph does for its neighbours, and so how much of it must stay."""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto
from itertools import groupby

from nutgraf_lsp.edits.plain.grammars import Grammar
from nutgraf_lsp.edits.plain.layout import Part

_PLAIN_BULLETS = {"-", "*", "+", "•", "**", "***"}
#: What may follow a sentence's stop: quotation marks, brackets and the ends of inline markup.
_ENDS_IN_STOP = re.compile(r"[.!?…。！？](?:[\"'”’」』)）*_}]|</\w+>)*+\s*+\Z")
_ENDS_IN_COLON = re.compile(r"[:：][*_}]*+\s*+\Z")
_POINTS_AHEAD = re.compile(
    r"(?i:\b(?:follow(?:s|ing)|below|here|these|like (?:this|so)|examples?|instance"
    r"|two|three|four|five|six|seven|eight|nine|ten)\b)"
    r"|[如以]下|下[面列表图圖述]|[示举舉]例|例[如子]|[两兩二三四五六七八九十几幾][个個种種类類点點步条條项項]"
)


class Role(Flag):
    NONE = 0
    #: Its first sentence stays: it is an item that cannot be spared, or something leads into it.
    ENTRY = auto()
    #: Code, a list or the like follows. If all else goes, its last sentence stays.
    LEAD_IN = auto()
    #: The markup needs a paragraph here. If all else goes, its first sentence stays.
    PLACEHOLDER = auto()


def points_ahead(sentence: str) -> bool:
    return bool(_POINTS_AHEAD.search(sentence))


def roles_of(source: str, parts: Sequence[Part], grammar: Grammar) -> list[Role]:
    texts = [source[part.text_start : part.text_end].strip() for part in parts]
    roles = [Role.PLACEHOLDER if part.is_required else Role.NONE for part in parts]
    aside = re.compile(grammar.aside)
    self_contained = re.compile(grammar.self_contained, re.MULTILINE)
    heading = re.compile(grammar.heading)

    following: Part | None = None
    for number in reversed(range(len(parts))):
        part, text = parts[number], texts[number]
        if following and _leads_into(part, following):
            roles[number] |= Role.LEAD_IN
        if part.kind == "heading" or (grammar.tagged and heading.match(text)):
            following = None
        elif not aside.match(text):
            following = part

    for number in range(1, len(parts)):
        above, text = parts[number - 1], texts[number - 1]
        if above.margin > parts[number].margin or above.kind == "heading":
            continue
        if above.kind == "text" and _ENDS_IN_COLON.search(text[-20:]):
            roles[number] |= Role.ENTRY
        elif above.kind == "other" and (above.bullet or not self_contained.match(text)):
            roles[number] |= Role.PLACEHOLDER

    for items in _lists(parts):
        if not _can_spare_items(items, parts, texts):
            for number in items:
                roles[number] |= Role.ENTRY
    return roles


def _leads_into(part: Part, following: Part) -> bool:
    if following.margin > part.margin or following.kind == "other":
        return True
    return following.margin == part.margin and following.bullet not in ("", part.bullet)


def _lists(parts: Sequence[Part]) -> Iterator[list[int]]:
    """The numbers of the items of each list, with those of the lists inside it."""
    numbers = range(len(parts))
    for _, members in groupby(numbers, lambda n: bool(parts[n].bullet or parts[n].margin)):
        if items := [number for number in members if parts[number].bullet]:
            yield items


def _can_spare_items(items: list[int], parts: Sequence[Part], texts: Sequence[str]) -> bool:
    """Only a list of remarks can: not steps, data, or a list that a sentence has announced."""
    if items[0] and parts[items[0] - 1].kind == "text":
        ending = texts[items[0] - 1][-300:]
        last_sentence = re.split(r"[.!?]\s|[。！？](?=.)", ending)[-1]
        if not _ENDS_IN_STOP.search(ending) or points_ahead(last_sentence):
            return False
    return all(
        parts[number].bullet in _PLAIN_BULLETS and _ENDS_IN_STOP.search(texts[number][-40:])
        for number in items
    )
