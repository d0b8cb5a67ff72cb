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


_NUMERALS = "0123456789一二两三四五六七八九十百半几"
#: A day, a time or a sum, which are alike in naming no subject: 24th, 9am, 45k, 两个月.
_TIME_OR_SUM = re.compile(
    r"[\d.,:]+(?:st|nd|rd|th|am|pm|ms|bn)|[\d.,]{2,}[kmx]"
    f"|[{_NUMERALS}]+个?(?:小时|分钟|天|周|月|年|月份)"
)
#: "This", "that" and "according to", which the segmenter joins to the next word: 本办法, 据调查.
_POINTERS = "本该此据按"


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
        # Only a plural, a number or a Chinese word has a kind by rule.
        kind or (_kind_of_unlisted(word) if word[-1:] == "s" or not "a" <= word <= "~" else 0)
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


def _kind_of_unlisted(word: str) -> int:
    listed, opening = _listed().get, word[:1]
    if opening in _NUMERALS and _TIME_OR_SUM.fullmatch(word):
        return Kind.CALENDAR
    if word.endswith("s"):
        if word.endswith(("'s", "sses", "xes", "shes")):
            return listed(word[:-2], 0)
        return listed(word[:-1]) or listed(word.removesuffix("ies") + "y", 0)
    if opening in _POINTERS and len(word) > 2 and listed(word[1:]):
        return Kind.EMPTY
    # The segmenter's dictionary has an adverb with its verb as one word: 明显增加.
    if len(word) == 4 and listed(word[:2]) == Kind.MODIFIER and listed(word[2:]) == Kind.VERB:
        return Kind.VERB
    return Kind.UNLISTED
