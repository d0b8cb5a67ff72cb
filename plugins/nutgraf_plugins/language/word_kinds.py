"""What kind of tag a word would make, from a list of common words."""

import re
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np

from nutgraf.arrays import Flags
from nutgraf_plugins.language.lexicons import DATA
from nutgraf_plugins.language.simplified import simplified_text


class Kind:
    """The sections of word-kinds.txt."""

    UNLISTED = 0
    ALL = range(1, 14)
    BOILERPLATE, CALENDAR, EMPTY, VERB, MODIFIER, GENERIC, EVERYDAY = ALL[:7]
    TOPIC, CONCEPT, TERM, NAME, PLACE, PERSON = ALL[7:]


_NUMERALS = "一二两三四五六七八九十百半几"
#: A day, a time or a sum, which are alike in naming no subject: 24th, 9am, 45k, 两个月.
_TIME_OR_SUM = re.compile(
    r"[\d.,:]+(?:st|nd|rd|th|am|pm|ms|bn)|[\d.,]{2,}[kmx]"
    rf"|[\d{_NUMERALS}]+个?(?:小时|分钟|天|周|月|年|月份)"
)
#: "This", "that" and "according to", which the segmenter joins to the next word: 本办法, 据调查.
_POINTERS = "本该此据按"
#: A version or a length of time, which only describes its neighbour: v2.1, 30-day.
_MEASURE = re.compile(r"v\d[\d.]*|\d+-(?:second|minute|hour|day|week|month|year)")
#: A verb with its pronoun or complement, which the segmenter has as one word: 麻烦您, 连不上.
_VERB_PHRASE = re.compile(r".*[您你我].*|.[不个得了].|..?(?:[出下起过回]来|[进出下]去)")
_SHAPES = {_TIME_OR_SUM: Kind.CALENDAR, _MEASURE: Kind.EMPTY, _VERB_PHRASE: Kind.VERB}
#: A word without any of these characters has none of those shapes.
_CLUES = frozenset("0123456789" + _NUMERALS + "您你我不个得了来去")


def of_kinds(*kinds: int) -> Flags:
    """A table that flags these kinds."""
    return np.isin(np.arange(1 + len(Kind.ALL)), kinds)


def kinds_of(folded: list[str]) -> list[int]:
    """The `Kind` of each word, given as `fold` leaves it."""
    plain = folded
    if max(folded, default="") >= "\u3005":
        plain = simplified_text("\n".join(folded)).split("\n")
    listed = list(map(_listed().get, plain))
    return [
        kind or (_kind_by_rule(word) if len(word) > 2 else Kind.UNLISTED)
        for word, kind in zip(plain, listed, strict=True)
    ]


def sections_of(path: Path) -> list[tuple[str, str]]:
    """The name and the text of each [section] of a list, without its comments."""
    text = re.sub("(?m)^#.*", "", path.read_text("utf-8"))
    return re.findall(r"\[(\w+)\]([^[]*)", text)


@cache
def _listed() -> dict[str, int]:
    kinds: dict[str, int] = {}
    for name, words in sections_of(DATA / "word-kinds.txt"):
        kinds.update(zip(words.split(), repeat(getattr(Kind, name.upper()))))
    return kinds


def _kind_by_rule(word: str) -> int:
    if not _CLUES.isdisjoint(word):
        for shape, kind in _SHAPES.items():
            if shape.fullmatch(word):
                return kind
    if word[-1] == "s":
        listed = _listed().get
        if word.endswith(("'s", "sses", "xes", "shes")):
            return listed(word[:-2], 0)
        return listed(word[:-1]) or listed(word.removesuffix("ies") + "y", 0)
    if word[0] in _POINTERS and word[1:] in _listed():
        return Kind.EMPTY
    # The segmenter's dictionary has an adverb with its verb as one word: 明显增加.
    if len(word) == 4 and _listed().get(word[:2]) == Kind.MODIFIER:
        return Kind.VERB if _listed().get(word[2:]) == Kind.VERB else Kind.UNLISTED
    return Kind.UNLISTED
