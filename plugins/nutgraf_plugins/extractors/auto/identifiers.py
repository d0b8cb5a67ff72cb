"""Tells names from programs by their spelling."""

import re


class Look:
    """How much a word looks like a name from a program."""

    PLAIN = 0
    MIXED_CASE = 1  # a product as often as a class: PayPal, RowKey
    IDENTIFIER = 2  # idleTimeout, SendMsg, config.json
    NO_WORD = 3  # foo_bar, 9f8e7d6


# Only the case tells the shortest sums, such as "2m", from names such as "3M".
_HASH_OR_SUM = re.compile(r"(?=[a-f]*\d+[a-f])[0-9a-f]{7,64}|0x[0-9a-fA-F]+|\d[kmx]")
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


def look_of(word: str) -> int:
    if "_" in word or (word.isalnum() and _HASH_OR_SUM.fullmatch(word)):
        return Look.NO_WORD
    if "." in word and _DOTTED.search(word):
        return Look.IDENTIFIER
    if word.islower() or not _MIXED_CASE.search(word):
        return Look.PLAIN
    if "-" in word or "." in word:
        return Look.MIXED_CASE
    humps = _HUMP.findall(word)
    is_identifier = (
        # A shorter start in small letters is a brand's: iPhone, gRPC.
        (humps[0].islower() and len(humps[0]) > 2)
        or sum(len(hump) > 2 and not hump.isupper() for hump in humps) > 2
        or humps[0].lower() in _OPENERS
        or humps[-1].lower() in _CLOSERS
    )
    return Look.IDENTIFIER if is_identifier else Look.MIXED_CASE
