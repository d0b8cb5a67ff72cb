"""What kind of tag a word would make, from a list of common words and from its spelling."""

import re
from functools import cache
from itertools import repeat

import numpy as np

from nutgraf import WordColumn, fold
from nutgraf.arrays import Flags, Ints
from nutgraf_plugins.language.lexicons import DATA
from nutgraf_plugins.language.simplified import simplified_text


class Kind:
    """The sections of word-kinds.txt."""

    UNLISTED = 0
    ALL = range(1, 14)
    BOILERPLATE, CALENDAR, EMPTY, VERB, MODIFIER, GENERIC, EVERYDAY = ALL[:7]
    TOPIC, CONCEPT, TERM, NAME, PLACE, PERSON = ALL[7:]


class Spelling:
    """How much a word looks like a name from a program."""

    PLAIN = 0
    MIXED_CASE = 1  # a product as often as a class: PayPal, RowKey
    IDENTIFIER = 2  # idleTimeout, SendMsg, config.json
    UNDERSCORED = 3


_CHINESE_TIME = re.compile("[一二两三四五六七八九十百半几]+个?(?:小时|分钟|天|周|月|年|月份)")
_SIGNS = re.compile("[0-9]"), re.compile("-"), re.compile(r"\.")
_MIXED_CASE = re.compile("[a-z][A-Z]")
_HUMP = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A file or a member, but not Node.js or crates.io.
_DOTTED = re.compile(r"[A-Za-z]{2}\.(?!(?:js|io|ai|com|org|net|gov|edu|dev|uk|cn)\b)[a-z]")
# What programmers open and close their names with, and makers of products seldom do.
_OPENERS = frozenset(
    """
    get set is has on new my add create delete remove update read write send apply check find init
    register handle parse load enable disable with invalid abstract default
    """.split()
)
_CLOSERS = frozenset(
    """
    error exception handler factory impl builder manager listener provider executor visitor filter
    controller adapter wrapper helper util utils generator reader writer parser selector strategy
    service server client request response config context options type id key msg info attr desc
    list map set array queue buffer pool node lock state status data version range partition of
    resource function method class object event task
    """.split()
)


def of_kinds(*kinds: int) -> Flags:
    """A table that flags these kinds."""
    return np.isin(np.arange(1 + len(Kind.ALL)), kinds)


@cache
def _listed() -> dict[str, int]:
    kinds: dict[str, int] = {}
    text = re.sub("#.*", "", (DATA / "word-kinds.txt").read_text("utf-8"))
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


def _spelling_of(word: str) -> int:
    if "_" in word:
        return Spelling.UNDERSCORED
    if "." in word and _DOTTED.search(word):
        return Spelling.IDENTIFIER
    if not _MIXED_CASE.search(word):
        return Spelling.PLAIN
    if "-" in word or "." in word:
        return Spelling.MIXED_CASE
    humps = _HUMP.findall(word)
    is_identifier = (
        # A shorter start in small letters is a brand's: iPhone, gRPC.
        (humps[0].islower() and len(humps[0]) > 2)
        or sum(len(hump) > 2 and not hump.isupper() for hump in humps) > 2
        or humps[0].lower() in _OPENERS
        or humps[-1].lower() in _CLOSERS
    )
    return Spelling.IDENTIFIER if is_identifier else Spelling.MIXED_CASE


def _describe(words: list[str]) -> Ints:
    plain = simplified_text("\n".join(fold(words))).split("\n")
    listed = list(map(_listed().get, plain))
    kinds = [kind or _kind_of_unlisted(word) for word, kind in zip(plain, listed, strict=True)]
    rows = np.zeros((len(words), 2 + len(_SIGNS)), np.uint8)
    rows[:, 0] = kinds
    for row, word in enumerate(words):
        # Most words are letters only, with no capital after the first.
        if not word.isalpha() or not (word == plain[row] or word.istitle()):
            spelling = (
                Spelling.PLAIN if kinds[row] in (Kind.NAME, Kind.TERM) else _spelling_of(word)
            )
            rows[row, 1:] = [spelling, *[sign.search(word) is not None for sign in _SIGNS]]
    return rows


#: For each form: its `Kind`, its `Spelling`, and whether it has a digit, a hyphen or a dot.
DESCRIPTIONS = WordColumn(_describe, (np.uint8, 2 + len(_SIGNS)))
