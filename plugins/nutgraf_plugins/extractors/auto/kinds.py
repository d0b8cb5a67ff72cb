"""What kind of tag a word would make, from a list of common words and from its spelling."""

import re
from functools import cache
from itertools import repeat

import numpy as np

from nutgraf import WordColumn, fold
from nutgraf.arrays import Flags, Ints
from nutgraf_plugins.extractors.auto.identifiers import Look, look_of
from nutgraf_plugins.language.lexicons import DATA
from nutgraf_plugins.language.simplified import simplified_text


class Kind:
    """The sections of word-kinds.txt."""

    UNLISTED = 0
    ALL = range(1, 14)
    BOILERPLATE, CALENDAR, EMPTY, VERB, MODIFIER, GENERIC, EVERYDAY = ALL[:7]
    TOPIC, CONCEPT, TERM, NAME, PLACE, PERSON = ALL[7:]


_CHINESE_TIME = re.compile("[一二两三四五六七八九十百半几]+个?(?:小时|分钟|天|周|月|年|月份)")
_SIGNS = re.compile("[0-9]"), re.compile("-"), re.compile(r"\.")


def of_kinds(*kinds: int) -> Flags:
    """A table that flags these kinds."""
    return np.isin(np.arange(1 + len(Kind.ALL)), kinds)


@cache
def _listed() -> dict[str, int]:
    kinds: dict[str, int] = {}
    text = re.sub("(?m)^#.*", "", (DATA / "word-kinds.txt").read_text("utf-8"))
    for section in text.split("[")[1:]:
        name, _, words = section.partition("]")
        kinds.update(zip(words.split(), repeat(getattr(Kind, name.upper()))))
    return kinds


def _kind_of_unlisted(word: str) -> int:
    listed = _listed().get
    if word.endswith("s"):
        if word.endswith(("'s", "sses", "xes", "shes")):
            return listed(word[:-2], 0)
        return listed(word[:-1]) or listed(word.removesuffix("ies") + "y", 0)
    if word.isascii():
        return 0
    # The segmenter's dictionary has an adverb with its verb as one word: 明显增加.
    if listed(word[:2]) == Kind.MODIFIER and listed(word[2:]) == Kind.VERB:
        return Kind.VERB
    return Kind.CALENDAR if _CHINESE_TIME.fullmatch(word) else 0


def _describe(words: list[str]) -> Ints:
    plain = simplified_text("\n".join(fold(words))).split("\n")
    listed = list(map(_listed().get, plain))
    kinds = [kind or _kind_of_unlisted(word) for word, kind in zip(plain, listed, strict=True)]
    rows = np.zeros((len(words), 2 + len(_SIGNS)), np.uint8)
    rows[:, 0] = kinds
    for row, word in enumerate(words):
        # Most words are letters only, with no capital after the first.
        if not word.isalpha() or not (word == plain[row] or word.istitle()):
            look = Look.PLAIN if kinds[row] in (Kind.NAME, Kind.TERM) else look_of(word)
            rows[row, 1:] = [look, *[sign.search(word) is not None for sign in _SIGNS]]
    return rows


#: For each form: its `Kind`, its `Look`, and whether it has a digit, a hyphen or a dot.
DESCRIPTIONS = WordColumn(_describe, (np.uint8, 2 + len(_SIGNS)))
