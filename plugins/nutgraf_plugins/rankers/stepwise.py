"""What the methods that pick one sentence at a time have in common."""

import math
from typing import NamedTuple, Protocol

import numpy as np

from nutgraf import Corpus, Selection
from nutgraf.arrays import Flags, Floats, Ints, best_first, divide, ranges

#: Up to this many picks, or in a text of up to this many sentences, every step scores them all.
_EXACT_PICKS = 100
_EXACT_SENTENCES = 1000
#: Otherwise a round lengthens the summary by this share, from a shortlist so many times as long.
_ROUND_GROWTH = 1 / 32
_CANDIDATES_PER_PICK = 8
_GROUP_SIZE = 128


class Entries(NamedTuple):
    """Some sentences, and their part of a table like `corpus.entries`."""

    rows: Ints
    places: Ints  # of each entry's sentence in `rows`
    terms: Ints
    counts: Floats

    @classmethod
    def of(cls, corpus: Corpus) -> "Entries":
        return cls(np.arange(len(corpus)), *corpus.entries)

    def sum_by_sentence(self, values: Floats) -> Floats:
        return np.bincount(self.places, values, len(self.rows)).astype(float)

    def take(self, places: Ints) -> "Entries":
        starts, ends = self.places.searchsorted(places), self.places.searchsorted(places + 1)
        cells = ranges(starts, ends - starts)
        new_places = np.arange(len(places)).repeat(ends - starts)
        return Entries(self.rows[places], new_places, self.terms[cells], self.counts[cells])

    def at(self, place: int) -> tuple[Ints, Floats]:
        """The terms and counts of one sentence."""
        cells = slice(*self.places.searchsorted((place, place + 1)).tolist())
        return self.terms[cells], self.counts[cells]


class Steps(Protocol):
    """A method's view of the summary so far."""

    entries: Entries

    def gains(self, candidates: Entries, available: Flags) -> Floats:
        """How good each candidate would be as the next pick."""

    def add(self, sentence: int) -> None: ...


def first_gains(steps: Steps) -> Floats:
    return steps.gains(steps.entries, np.ones(len(steps.entries.rows), bool))


def pick_stepwise(
    selection: Selection, steps: Steps, scores: Floats, own: Floats, *, exact: bool = False
) -> list[int]:
    """Fill `selection`, asking `steps` for the gains before each pick.

    `own` are the scores that the method gave, and `scores` what a query or a wrapper made of
    them. A sentence whose score was doubled has all its gains doubled. Unless `exact` is true, a
    long summary of a long text is finished in rounds, so that the time stays near linear.
    """
    picker = _Picker(selection, steps, scores, own)
    exact = exact or len(scores) <= _EXACT_SENTENCES
    while not selection.full and (available := selection.available()).any():
        if exact or len(selection.picked) < _EXACT_PICKS:
            picker.pick_one(available)
        else:
            picker.pick_round(available)
    selection.reasons.passed_over(scores, selection.picked, "adds less to what was already chosen")
    return selection.picked


class _Picker:
    def __init__(self, selection: Selection, steps: Steps, scores: Floats, own: Floats) -> None:
        self._selection, self._steps, self._scores = selection, steps, scores
        self._emphasis, self._has_gain = divide(scores, own), own > 0

    def pick_one(self, available: Flags) -> None:
        pick = self._selection.add_best(self._gains(self._steps.entries, available))
        if pick is not None:
            self._steps.add(pick)

    def pick_round(self, available: Flags) -> None:
        """Deal the best candidates into small groups, and pick step by step within each."""
        entries, rows = self._steps.entries, available.nonzero()[0]
        count = int(_ROUND_GROWTH * len(self._selection.picked)) * _CANDIDATES_PER_PICK
        shortlist = rows[best_first(self._gains(entries, available)[rows], count)]
        groups = math.ceil(len(shortlist) / _GROUP_SIZE)
        for first in range(groups):
            self._pick_among(entries.take(shortlist[first::groups]))

    def _pick_among(self, group: Entries) -> None:
        available = np.ones(len(group.rows), bool)
        for _ in range(math.ceil(len(group.rows) / _CANDIDATES_PER_PICK)):
            for place in best_first(self._gains(group, available)).tolist():
                if self._selection.full:
                    return
                was_available, available[place] = available[place], False
                if was_available and self._selection.add(sentence := group.rows.item(place)):
                    self._steps.add(sentence)
                    break

    def _gains(self, candidates: Entries, available: Flags) -> Floats:
        gains, rows = self._steps.gains(candidates, available), candidates.rows
        # Emphasis on a negative gain would work backwards.
        gains = gains - gains.min(initial=0, where=available)
        return np.where(self._has_gain[rows], self._emphasis[rows] * gains, self._scores[rows])
