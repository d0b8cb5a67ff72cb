"""The default selection: each pick is good, new, readable, and from a part not yet covered."""

import heapq
from collections import Counter
from collections.abc import Iterator

from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.rankers.auto.readability import FLAWED, alone_factor, wording_factor
from nutgraf_plugins.selectors.near_duplicates import Said

_NOVELTY_POWER = 0.7
#: What is left of a term's weight once the summary has used it.
_SAID_TERM = 0.3
_NEAR_DUPLICATE = 0.005
_LONG_TEXT = 150
#: How much each earlier pick from the same part of a long text lowers a sentence's gain.
_SAME_PART = 0.7


class Choice:
    """Greedy selection. Gains only fall, so a sentence is looked at only when it might be best."""

    def __init__(self, corpus: Corpus, scores: Floats, budget: BoundBudget, cover: bool) -> None:
        """With `cover`, the picks spread over a long text from start to end."""
        self._corpus = corpus
        self._scores = scores
        self._selection = budget.selection()
        self._must_fill = budget.unit == "sentences" and budget.given.limit is not None
        self._said = Said(corpus)
        self._picked: set[int] = set()
        self._used_terms: set[int] = set()
        self._texts: dict[int, tuple[float, float]] = {}
        self._picks_in_part: Counter[int] = Counter()
        self._parts = 0
        if cover and len(corpus) > _LONG_TEXT and len(corpus.documents) == 1:
            self._parts = int(min(budget.limit / (budget.costs.mean() or 1), 20))
        self._waiting: list[tuple[float, int]] = []

    def make(self) -> list[int]:
        for index in self._by_gain():
            readable = self._readability(index) > FLAWED
            if readable or self._must_fill or not self._picked:
                self._take(index)
                # What is chosen in spite of leaning on its predecessor brings that along.
                while index in self._picked and self._leaning(index) <= FLAWED:
                    self._take(index := index - 1)
            if self._selection.full:
                break
        return self._selection.picked

    def _by_gain(self) -> Iterator[int]:
        unseen = map(int, best_first(self._scores))
        upcoming, waiting = next(unseen, None), self._waiting
        while waiting or upcoming is not None:
            bound = -1.0 if upcoming is None else self._scores.item(upcoming)
            if upcoming is not None and (not waiting or bound > -waiting[0][0]):
                index, upcoming = upcoming, next(unseen, None)
                bound = -1.0 if upcoming is None else self._scores.item(upcoming)
            else:
                index = heapq.heappop(waiting)[1]
            if index in self._picked or not self._selection.has_room_for(index):
                continue
            gain = self._gain(index)
            # In a long summary, settling near ties exactly would take quadratic time.
            slack = 1 + len(self._picked) / 1000
            if gain * slack >= bound and (not waiting or (-gain * slack, index) <= waiting[0]):
                yield index
            else:
                heapq.heappush(waiting, (-gain, index))

    def _gain(self, index: int) -> float:
        gain = self._scores.item(index) * self._readability(index)
        if not self._picked:
            return float(gain)
        terms = self._said.terms(index)
        if used := self._used_terms.intersection(terms):
            weight = self._corpus.frequencies.item
            share = sum(weight(term) ** 0.5 for term in used) / sum(
                weight(term) ** 0.5 for term in terms
            )
            gain *= (1 - (1 - _SAID_TERM) * share) ** _NOVELTY_POWER
        if self._parts:
            gain *= _SAME_PART ** min(self._picks_in_part[self._part(index)], 4)
        return float(gain)

    def _readability(self, index: int) -> float:
        repeats = self._picked and self._said.repeats(index)
        return self._read(index)[0] * self._leaning(index) * (_NEAR_DUPLICATE if repeats else 1)

    def _leaning(self, index: int) -> float:
        """1 if the sentence stands alone, opens its document, or has its predecessor with it."""
        if index - 1 in self._picked or not self._corpus.positions[index]:
            return 1.0
        return self._read(index)[1]

    def _read(self, index: int) -> tuple[float, float]:
        if index not in self._texts:
            corpus = self._corpus
            text = corpus.prose.text[corpus.prose_starts[index] : corpus.prose_ends[index]]
            self._texts[index] = wording_factor(text), alone_factor(text)
        return self._texts[index]

    def _part(self, index: int) -> int:
        return index * self._parts // len(self._corpus)

    def _take(self, index: int) -> None:
        if not self._selection.add(index):
            return
        self._picked.add(index)
        self._said.add(index)
        self._used_terms.update(self._said.terms(index))
        self._picks_in_part[self._part(index)] += 1
        # The next sentence no longer lacks what it refers to, so its gain may have risen.
        if index + 1 in self._texts and self._texts[index + 1][1] < 1:
            heapq.heappush(self._waiting, (-self._scores.item(index + 1), index + 1))
