"""The default selection: each pick is good, new, readable, and from a part not yet covered."""

import heapq
import math
from collections.abc import Iterator

import numpy as np

from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.common.near_duplicates import NearDuplicates
from nutgraf_plugins.rankers.auto.readability import FLAWED, alone_factor, wording_factor

_NOVELTY_POWER = 0.7
#: What is left of a term's weight once the summary has used it.
_SAID_TERM = 0.3
_NEAR_DUPLICATE = 0.005
_LONG_TEXT = 150
_MOST_PARTS = 20
#: How much each earlier pick from the same part of a long text lowers a sentence's gain.
_SAME_PART = 0.75


class GreedySelection:
    """Gains only fall, so a sentence is looked at only when it might be best."""

    def __init__(self, corpus: Corpus, scores: Floats, budget: BoundBudget, cover: bool) -> None:
        """With `cover`, the picks spread over a long text from start to end."""
        self._corpus = corpus
        self._scores = scores
        self._selection = budget.selection()
        self._must_fill = budget.unit == "sentences" and budget.given.limit is not None
        self._summary_terms = NearDuplicates(corpus)
        self._picked: set[int] = set()
        self._alone: dict[int, float] = {}
        self._wording: dict[int, float] = {}
        self._repeats: set[int] = set()
        self._parts = 1
        if cover and len(corpus) > _LONG_TEXT and len(corpus.documents) == 1:
            self._parts = int(np.clip(budget.limit / (budget.costs.mean() or 1), 1, _MOST_PARTS))
        self._picks_in_part = [0] * self._parts
        self._unseen = map(int, best_first(scores))
        self._waiting: list[tuple[float, int]] = []

    def run(self) -> list[int]:
        for index in self._by_gain():
            if self._must_fill or not self._picked or self._readability(index) > FLAWED:
                self._take(index)
                # What is chosen in spite of leaning on its predecessor brings that along.
                while index in self._picked and self._leaning(index) <= FLAWED:
                    self._take(index := index - 1)
            if self._selection.full:
                break
        return self._selection.picked

    def _by_gain(self) -> Iterator[int]:
        """The queue holds upper bounds on gains, and always the best sentence not yet seen."""
        waiting, newest = self._waiting, self._queue_next()
        while waiting:
            index = heapq.heappop(waiting)[1]
            if index == newest:
                newest = self._queue_next()
            if index in self._picked or not self._selection.has_room_for(index):
                continue
            gain = self._gain(index)
            if self._leads(gain, index) and self._look_closer(index):
                gain = self._gain(index)
            if self._leads(gain, index):
                yield index
            else:
                heapq.heappush(waiting, (-gain, index))

    def _queue_next(self) -> int | None:
        if (index := next(self._unseen, None)) is not None:
            heapq.heappush(self._waiting, (-self._scores.item(index), index))
        return index

    def _leads(self, gain: float, index: int) -> bool:
        # In a long summary, settling near ties exactly would take quadratic time.
        slack = 1 + len(self._picked) / 1000
        return not self._waiting or (-gain * slack, index) <= self._waiting[0]

    def _gain(self, index: int) -> float:
        gain: float = self._scores.item(index) * self._readability(index)
        if not self._picked:
            return gain
        terms = self._summary_terms.terms(index)
        if used := self._summary_terms.holders.keys() & terms:
            counts = self._corpus.frequencies.item
            share = sum(map(math.sqrt, map(counts, used))) / sum(map(math.sqrt, map(counts, terms)))
            gain *= (1 - (1 - _SAID_TERM) * share) ** _NOVELTY_POWER
        if self._parts > 1:
            gain *= _SAME_PART ** min(self._picks_in_part[self._part(index)], 4)
        return gain

    def _readability(self, index: int) -> float:
        factor = self._leaning(index) * self._wording.get(index, 1.0)
        return factor * _NEAR_DUPLICATE if index in self._repeats else factor

    def _look_closer(self, index: int) -> bool:
        """The costlier checks, for a sentence about to be picked. True if they found a fault."""
        before = self._readability(index)
        if index not in self._wording:
            self._wording[index] = wording_factor(self._corpus.text_at(index))
        if self._picked and self._summary_terms.repeats(index):
            self._repeats.add(index)
        return self._readability(index) < before

    def _leaning(self, index: int) -> float:
        """1 if the sentence stands alone, opens its document, or has its predecessor with it."""
        if index not in self._alone:
            opens = not self._corpus.positions.item(index)
            self._alone[index] = 1.0 if opens else alone_factor(self._corpus.text_at(index))
        return 1.0 if index - 1 in self._picked else self._alone[index]

    def _part(self, index: int) -> int:
        return index * self._parts // len(self._scores)

    def _take(self, index: int) -> None:
        if not self._selection.add(index):
            return
        self._picked.add(index)
        self._summary_terms.add(index)
        self._picks_in_part[self._part(index)] += 1
        # The next sentence no longer lacks what it refers to, so its gain may have risen.
        if self._alone.get(index + 1, 1) < 1:
            heapq.heappush(self._waiting, (-self._scores.item(index + 1), index + 1))
