"""Tells whether a text is spelt much like any of many others, without reading them all."""

from difflib import get_close_matches

import numpy as np


class Spellings:
    """Up to `capacity` texts, no two of which are `likeness` alike by `difflib`'s ratio.

    Texts that are alike have nearly the same characters. So each text's characters are summed up
    in 64 bits, and `difflib` reads only the few texts whose bits are close enough.
    """

    def __init__(self, likeness: float, capacity: int) -> None:
        self._likeness = likeness
        self._texts: list[str] = []
        self._bits = np.zeros(capacity, np.uint64)
        self._allowances = np.zeros(capacity, np.uint8)

    def add_if_unlike(self, text: str) -> bool:
        count, bits = len(self._texts), _character_bits(text)
        # The most characters that can go unmatched, in this text and one of any length like it.
        allowance = min(64, int(2 * len(text) * (1 / max(self._likeness, 0.01) - 1) + 1e-9))
        differences = np.bitwise_count(self._bits[:count] ^ bits)
        close = (differences <= allowance).nonzero()[0]
        close = close[differences[close] <= self._allowances[close]]
        others = [self._texts[number] for number in close.tolist()]
        if others and get_close_matches(text, others, 1, self._likeness):
            return False
        self._texts.append(text)
        self._bits[count], self._allowances[count] = bits, allowance
        return True


def _character_bits(text: str) -> np.uint64:
    """Each character flips one bit, and another one each time that it recurs."""
    bits, seen = 0, dict.fromkeys(text, 0)
    for character in text:
        seen[character] += 1
        bits ^= 1 << (ord(character) + 27 * seen[character]) % 64
    return np.uint64(bits)
