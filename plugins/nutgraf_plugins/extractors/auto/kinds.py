"""What kind of tag a word would make, from a list of common words and from its spelling."""

import re
from functools import cache

import numpy as np

from nutgraf import WordColumn, fold
from nutgraf_plugins.language.lexicons import DATA
from nutgraf_plugins.language.simplified import simplified_text


class Kind:
    """The sections of word-kinds.txt. A word that is in none has kind 0."""

    ALL = BOILERPLATE, CALENDAR, GENERIC, VERB, MODIFIER, TOPIC, TERM, NAME, PERSON = range(1, 10)


class Spelling:
    """How much a word looks like a name from a program."""

    PLAIN = 0
    MIXED_CASE = 1  # a product as often as a class: PayPal, RowKey
    IDENTIFIER = 2  # idleTimeout, SendMsg, config.json
    UNDERSCORED = 3


_CHINESE_TIME = re.compile("[一二两三四五六七八九十百半几]+个?(?:小时|分钟|天|周|月|年|月份)")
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


@cache
def _listed() -> dict[str, int]:
    kinds: dict[str, int] = {}
    for line in (DATA / "word-kinds.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = getattr(Kind, line.strip("[]").upper())
        elif line and not line.startswith("#"):
            kinds.update(dict.fromkeys(line.split(), kind))
    return kinds


def _kind_of(word: str) -> int:
    listed = _listed().get
    if kind := listed(word):
        return kind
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
    if "-" in word:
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


def _describe(words: list[str]) -> list[tuple[int, int]]:
    text = simplified_text("\n".join(fold(words)))
    return [
        (kind, Spelling.PLAIN if kind == Kind.NAME else _spelling_of(word))
        for word, kind in zip(words, map(_kind_of, text.split("\n")), strict=False)
    ]


#: For each form, its `Kind` and its `Spelling`.
KINDS_AND_SPELLINGS = WordColumn(_describe, (np.uint8, 2))
