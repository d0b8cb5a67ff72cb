"""Tells whether a sentence says nearly what an earlier pick said, in constant time."""

import math

from nutgraf import Corpus

#: Sentences are near-duplicates when this share of the longer one's terms is in both.
_SHARE = 0.7
_MOST_RIVALS = 16


class Said:
    """The content terms of the sentences that a summary holds."""

    def __init__(self, corpus: Corpus) -> None:
        self._entries = corpus.entries
        self._terms: dict[int, list[int]] = {}
        self._holders: dict[int, list[frozenset[int]]] = {}

    def terms(self, index: int) -> list[int]:
        """A sentence's distinct content terms, in the order in which the text introduced them."""
        if index not in self._terms:
            start, end = self._entries.sentences.searchsorted((index, index + 1)).tolist()
            self._terms[index] = self._entries.terms[start:end].tolist()
        return self._terms[index]

    def repeats(self, index: int) -> bool:
        terms = self.terms(index)
        for key in _keys(terms):
            for rival in self._holders.get(key, ())[-_MOST_RIVALS:]:
                if len(rival.intersection(terms)) >= _SHARE * max(len(terms), len(rival)):
                    return True
        return False

    def add(self, index: int) -> None:
        terms = frozenset(self.terms(index))
        for key in _keys(self.terms(index)):
            self._holders.setdefault(key, []).append(terms)


def _keys(terms: list[int]) -> list[int]:
    """So many of the latest terms that any two near-duplicates have one of them in common."""
    return terms[math.ceil(_SHARE * len(terms)) - 1 :]
