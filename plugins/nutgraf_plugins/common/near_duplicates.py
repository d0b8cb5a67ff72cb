"""Tells whether a sentence says nearly what an earlier pick said, in constant time."""

from nutgraf import Corpus

#: Sentences are near-duplicates when this share of the longer one's terms is in both,
_OF_THE_LONGER = 0.7
#: or this share of the shorter one's, unless that has hardly any.
_OF_THE_SHORTER = 0.8
_FEWEST_TERMS = 6
_RIVALS_A_TERM = 8


class NearDuplicates:
    """The content terms of the sentences that a summary holds."""

    def __init__(self, corpus: Corpus) -> None:
        self._entries = corpus.entries
        self._terms: dict[int, frozenset[int]] = {}
        #: For each term that has been said, the latest sentences that said it.
        self.holders: dict[int, tuple[int, ...]] = {}

    def terms(self, index: int) -> frozenset[int]:
        if index not in self._terms:
            start, end = self._entries.sentences.searchsorted((index, index + 1)).tolist()
            self._terms[index] = frozenset(self._entries.terms[start:end].tolist())
        return self._terms[index]

    def repeats(self, index: int) -> bool:
        return self.original_of(index) is not None

    def original_of(self, index: int) -> int | None:
        """A sentence of the summary that says nearly the same, if there is one."""
        terms = self.terms(index)
        for rival in {each for term in self.holders.keys() & terms for each in self.holders[term]}:
            theirs = self._terms[rival]
            shared, (fewer, more) = len(terms & theirs), sorted((len(terms), len(theirs)))
            if shared >= min(_OF_THE_LONGER * more, _OF_THE_SHORTER * max(fewer, _FEWEST_TERMS)):
                return rival
        return None

    def add(self, index: int) -> None:
        for term in self.terms(index):
            self.holders[term] = (index, *self.holders.get(term, ()))[:_RIVALS_A_TERM]
