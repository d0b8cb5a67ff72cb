"""The default selection: each pick is good, new, readable, and from a part not yet covered."""

import heapq
import math
from collections.abc import Iterator

from nutgraf import BoundBudget
from nutgraf_plugins.rankers.auto.flaws import is_label
from nutgraf_plugins.rankers.auto.gains import BOOK, LONG_TEXT, Gains
from nutgraf_plugins.rankers.auto.reasons import Reason
from nutgraf_plugins.rankers.auto.scored import ScoredCorpus

#: A sentence whose flaws leave it this share of its worth is not used to fill a budget.
_FLAWED = 0.15
#: A scrap is worth less than this share of the best sentence for which there was no room.
_SCRAP = 0.4
#: With no budget, a gain this high is a point, and earns a place beyond the usual length.
_CLEAR_POINT = 2.5
_MOST_EXTRA_POINTS = 2
#: In a very short text most sentences score high, but a summary of them all is none.
_SENTENCES_FOR_EXTRA_POINT = 5
#: With no budget, a score below this is no point, and the summary ends before it.
_NO_POINT = 0.2
_FEWEST_TERMS = 4


def select_greedily(scored: ScoredCorpus, budget: BoundBudget, cover: bool) -> list[int]:
    """With `cover`, every document is heard, and the picks spread over a long text."""
    budgets = [own for own in budget.by_source if own.rows]
    return [pick for own in budgets for pick in _GreedySelection(scored, own, cover).run()]


class _GreedySelection:
    """Takes the sentence with the highest gain, again and again, for one source.

    Gains mostly fall, so a sentence is looked at only when it might be the best.
    """

    def __init__(self, scored: ScoredCorpus, budget: BoundBudget, cover: bool) -> None:
        corpus, rows = budget.corpus, budget.rows
        self._order = scored.order[rows.start : rows.stop]
        self._documents = documents = corpus.document_numbers
        self._scores = scored.scores
        self._budget = budget
        self._reasons = budget.reasons
        self._selection = budget.selection(stretch=True)
        self._unheard: set[int] = set()
        if cover and documents.item(rows[0]) != documents.item(rows[-1]):
            self._unheard = set(documents[rows.start : rows.stop].tolist())
        self._gains = Gains(scored, budget, by_parts=cover and not self._unheard)
        self._picked = self._gains.picked
        #: The picks that won their place, as opposed to those that came along with one.
        self._points = 0
        #: Once a sentence has been too long, what fills its place must be worth this much.
        self._least_worth = -math.inf
        #: A heap of upper bounds on gains, negated, each with its sentence.
        self._waiting: list[tuple[float, int]] = []

    def run(self) -> list[int]:
        if self._unheard:
            self._hear_each_document()
        if not self._selection.full:
            self._fill()
        return self._selection.picked

    def _hear_each_document(self) -> None:
        """A first round, in which no document has a second turn."""
        for index, gain in self._by_gain(only_unheard=True):
            if self._gains.soundness(index) > _FLAWED and gain > 0:
                self._reasons.taken(index, Reason.SPEAKS_FOR_FILE.value)
                self._take_with_context(index)
            else:
                self._gains.give_handicap(index)
            if self._selection.full or not self._unheard:
                return

    def _fill(self) -> None:
        has_no_budget = self._budget.given.limit is None
        must_fill = self._budget.unit == "sentences" and not has_no_budget
        for index, gain in self._by_gain():
            if has_no_budget and self._has_enough(index, gain):
                self._reasons.left_out(index, Reason.NOT_NEEDED.value)
                return
            may_refuse = self._picked and not must_fill
            if may_refuse and self._gains.soundness(index) <= _FLAWED:
                self._gains.give_handicap(index)
            elif may_refuse and (gain < self._least_worth or self._says_nothing(index)):
                self._reasons.left_out(index, Reason.SCRAP.value)
            else:
                self._take_with_context(index)
            if self._selection.full:
                return

    def _says_nothing(self, index: int) -> bool:
        """Whether it is poorly scored, and brief or no sentence: "Why not?", or a date."""
        if self._scores.item(index) >= _NO_POINT:
            return False
        corpus = self._budget.corpus
        terms = corpus.entry_offsets.item(index + 1) - corpus.entry_offsets.item(index)
        return terms < _FEWEST_TERMS or is_label(corpus, index)

    def _has_enough(self, index: int, gain: float) -> bool:
        """With no budget, the usual length gives way to the points that the text has."""
        usual = self._budget.limit
        if self._points >= usual:
            extra = min(_MOST_EXTRA_POINTS, len(self._budget.rows) // _SENTENCES_FOR_EXTRA_POINT)
            return gain < _CLEAR_POINT or self._points >= usual + extra
        size = len(self._budget.rows)
        # In a long text, the scores are spread over more sentences.
        is_no_point = self._scores.item(index) < _NO_POINT * min(1, LONG_TEXT / size) ** 2
        return is_no_point and self._points >= usual / 2 and size <= BOOK

    def _by_gain(self, only_unheard: bool = False) -> Iterator[tuple[int, float]]:
        """The sentences that fit, best first. The heap always holds the best one not yet seen."""
        gains, unseen = self._gains, map(int, self._order)
        self._waiting.clear()
        newest = self._queue(next(unseen))
        while self._waiting:
            negated_bound, index = heapq.heappop(self._waiting)
            if -negated_bound < self._least_worth and not (only_unheard or self._reasons.wanted):
                return  # only scraps are left
            if index == newest:
                newest = self._queue(next(unseen, None))
            if index in self._picked:
                continue
            if only_unheard and self._documents[index] not in self._unheard:
                self._reasons.left_out(index, Reason.FILE_HEARD.value)
                continue
            if not (has_room := self._selection.has_room_for(index)):
                self._reasons.left_out(index, Reason.TOO_LONG.value)
                if self._least_worth > -math.inf or not self._picked:
                    continue
            gain = gains.of(index)
            if self._leads(gain, index) and gains.look_closer(index):
                gain = gains.of(index)
            if not self._leads(gain, index):
                heapq.heappush(self._waiting, (-gain, index))
                gains.give_handicap(index)
            elif has_room:
                yield index, gain
            else:
                self._least_worth = _SCRAP * gain

    def _queue(self, index: int | None) -> int | None:
        if index is not None:
            heapq.heappush(self._waiting, (-self._gains.bound(index), index))
        return index

    def _leads(self, gain: float, index: int) -> bool:
        # In a long summary, settling near ties exactly would take quadratic time.
        slack = 1 + len(self._picked) / 1000
        return not self._waiting or (-gain * slack, index) <= self._waiting[0]

    def _take_with_context(self, index: int) -> None:
        """A short list comes whole, and what leans on its predecessor brings that along."""
        rows = self._gains.list_that_fits(index) or [index]
        for row in rows:
            if row not in self._picked and self._take(row) and row != index:
                self._reasons.taken(row, Reason.SAME_LIST.value, index)
        if index not in self._picked:
            return
        self._points += 1
        first = rows[0]
        while self._gains.needs_previous(first) and self._gains.may_come_along(first - 1):
            if not self._take(first - 1):
                return
            self._reasons.taken(first - 1, Reason.NEEDED_BY.value, first)
            first -= 1
            self._gains.look_closer(first)

    def _take(self, index: int) -> bool:
        if not self._selection.add(index):
            return False
        self._unheard.discard(self._documents.item(index))
        if self._gains.add(index):
            self._reasons.left_out(index + 1, Reason.WAITED.value)
            self._queue(index + 1)
        return True
