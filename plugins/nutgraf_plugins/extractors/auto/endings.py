"""What the last two letters of an English word suggest."""

import numpy as np

from nutgraf import Corpus, characters
from nutgraf.arrays import Ints


class Ending:
    ALL = OTHER, PLURAL, GERUND, PAST, POSSESSIVE = range(5)


_LETTERS = " '’sSuingde"
#: Any other pair that ends on "s" makes a plural. "Class", "status" and "analysis" are none.
_PAIRS = {
    Ending.OTHER: "ss us is",
    Ending.GERUND: "ng",
    Ending.PAST: "ed",
    Ending.POSSESSIVE: "'s ’s 'S ’S",
}


def _tables() -> tuple[Ints, Ints]:
    """Each character's place in `_LETTERS`, or 0, and the `Ending` for each two such places."""
    places = np.zeros(ord(max(_LETTERS)) + 2, np.uint8)
    places[characters.to_codes(_LETTERS)] = range(len(_LETTERS))
    endings = np.zeros((len(_LETTERS), len(_LETTERS)), np.intp)
    endings[:, _LETTERS.index("s")] = Ending.PLURAL
    for ending, pairs in _PAIRS.items():
        for before, last in map(tuple, pairs.split()):
            endings[_LETTERS.index(before), _LETTERS.index(last)] = ending
    return places, endings.ravel()


_PLACES, _ENDINGS = _tables()


def endings_of(corpus: Corpus) -> Ints:
    """Each token's `Ending`."""
    codes, lasts = corpus.prose.codes, corpus.token_ends - 1
    # A word of one letter counts as that letter twice.
    before = _PLACES.take(codes[np.maximum(lasts - 1, corpus.token_starts)], mode="clip")
    return _ENDINGS.take(before * len(_LETTERS) + _PLACES.take(codes[lasts], mode="clip"))
