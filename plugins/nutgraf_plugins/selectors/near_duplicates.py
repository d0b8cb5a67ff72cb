"""Tells whether a sentence says nearly what an earlier pick said, in constant time."""

import math

from nutgraf import Corpus

_MOST_RIVALS = 16


class Said:
    """Two sentences are near-duplicates when this share of the longer one's terms is in both."""

    def __init__(self, corpus: Corpus, share: float = 0.75) -> None:
        self._corpus = corpus
        self._share = share
        self._holders: dict[int, list[frozenset[int]]] = {}

    def repeats(self, index: int) -> bool:
        terms, keys = self._terms(index)
        return any(
            len(terms & rival) >= self._share * max(len(terms), len(rival))
            for key in keys
            for rival in self._holders.get(key, ())[-_MOST_RIVALS:]
        )

    def add(self, index: int) -> None:
        terms, keys = self._terms(index)
        for key in keys:
            self._holders.setdefault(key, []).append(terms)

    def _terms(self, index: int) -> tuple[frozenset[int], list[int]]:
        """Its terms, and so many of the latest-seen that any near-duplicate's own include one."""
        entries = self._corpus.entries
        start, end = entries.sentences.searchsorted((index, index + 1)).tolist()
        terms = entries.terms[start:end].tolist()
        return frozenset(terms), terms[math.ceil(self._share * len(terms)) - 1 :]
