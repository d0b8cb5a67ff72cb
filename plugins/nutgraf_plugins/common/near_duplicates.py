"""Tells whether a sentence says nearly what an earlier pick said, in constant time."""

from nutgraf import Corpus

#: Sentences are near-duplicates when this share of the longer one's terms is in both,
_OF_THE_LONGER = 0.7
#: or this share of the shorter one's, unless that has hardly any.
_OF_THE_SHORTER = 0.8
_FEWEST_TERMS = 6
_RIVALS = 8


class NearDuplicates:
    """The content terms of the sentences that a summary holds."""

    def __init__(self, corpus: Corpus) -> None:
        # A memory view gives Python's own numbers quicker than its array does.
        self._entry_terms, self._offsets = corpus.entries.terms.data, corpus.entry_offsets
        self._terms: dict[int, frozenset[int]] = {}
        #: Every term that has been said.
        self.said: set[int] = set()
        # The latest sentences are compared one by one, and older ones are found by their terms.
        self._latest: list[int] = []
        self._older: dict[int, tuple[int, ...]] = {}

    def terms(self, index: int) -> frozenset[int]:
        if index not in self._terms:
            start, end = self._offsets.item(index), self._offsets.item(index + 1)
            self._terms[index] = frozenset(self._entry_terms[start:end])
        return self._terms[index]

    def repeats(self, index: int) -> bool:
        return self.original_of(index) is not None

    def original_of(self, index: int) -> int | None:
        """A sentence of the summary that says nearly the same, if there is one."""
        terms = self.terms(index)
        least_shared = min(_OF_THE_LONGER * len(terms), _OF_THE_SHORTER * _FEWEST_TERMS)
        if len(terms & self.said) < least_shared:
            return None  # the whole summary has too few of them, let alone one sentence
        rivals = self._latest
        if self._older:
            older = {each for term in self._older.keys() & terms for each in self._older[term]}
            rivals = [*rivals, *older]
        for rival in rivals:
            if _are_alike(terms, self._terms[rival]):
                return rival
        return None

    def add(self, index: int) -> None:
        self.said |= self.terms(index)
        self._latest.append(index)
        if len(self._latest) > _RIVALS:
            oldest = self._latest.pop(0)
            for term in self._terms[oldest]:
                self._older[term] = (oldest, *self._older.get(term, ()))[:_RIVALS]


def _are_alike(terms: frozenset[int], others: frozenset[int]) -> bool:
    shared, (fewer, more) = len(terms & others), sorted((len(terms), len(others)))
    least = min(_OF_THE_LONGER * more, _OF_THE_SHORTER * max(fewer, _FEWEST_TERMS))
    return shared > 0 and shared >= least
