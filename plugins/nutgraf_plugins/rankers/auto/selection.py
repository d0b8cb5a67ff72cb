"""The default selection: each pick is good, new, readable, and from a part not yet covered."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator

from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.common.near_duplicates import NearDuplicates
from nutgraf_plugins.language.referring_back import link_back
from nutgraf_plugins.rankers.auto.chapters import parts_of
from nutgraf_plugins.rankers.auto.flaws import wording_flaws
from nutgraf_plugins.rankers.auto.lists import follows_on, hangs, is_lead_in, short_list_with
from nutgraf_plugins.rankers.auto.reasons import Reason

#: A sentence whose flaws leave it this share of its worth is not used to fill a budget.
_FLAWED = 0.15
_LINKS = {
    "pronoun": (Reason.NEEDS_PREVIOUS, 0.1),
    "connective": (Reason.CARRIES_ON, 0.4),
    "demonstrative": (Reason.CARRIES_ON, 0.7),
    "continuation": (Reason.CARRIES_ON, 0.7),
}
#: What a lead-in is worth without what follows it, if it is a whole statement and if it is not.
_WITHOUT_SEQUEL, _HANGING = 0.7, 0.1
_NEAR_DUPLICATE = 0.005

_NOVELTY_POWER = 0.5
#: What is left of a term's weight once the summary has used it.
_SAID_TERM = 0.3
_LONG_TEXT = 150
_MOST_PARTS = 20
#: How much each earlier pick from the same part of a long text lowers a sentence's gain.
_SAME_PART = 0.75
_BOOK = 800
_SAME_PART_OF_BOOK = 0.3

#: A scrap is worth less than this share of the best sentence for which there was no room.
_SCRAP = 0.4
#: With no budget, a gain this high is a point, and earns a place beyond the usual length.
_CLEAR_POINT = 4.0
_MOST_EXTRA_POINTS = 2
#: With no budget, a score below this is no point, and the summary ends before it.
_NO_POINT = 0.3


class GreedySelection:
    """Takes the sentence with the highest *gain*: its score, lowered for flaws and repetition.

    Gains mostly fall, so a sentence is looked at only when it might be the best.
    """

    def __init__(self, corpus: Corpus, scores: Floats, budget: BoundBudget, cover: bool) -> None:
        """With `cover`, every document is heard, and the picks spread over a long text."""
        self._corpus = corpus
        self._scores = scores
        self._budget = budget
        self._reasons = budget.reasons
        self._rows = rows = budget.rows
        self._has_no_budget = budget.given.limit is None
        self._must_fill = budget.unit == "sentences" and not self._has_no_budget
        self._selection = budget.selection(stretch=True)
        self._summary_terms = NearDuplicates(corpus)
        self._picked: set[int] = set()
        #: The picks that won their place, as opposed to those that came along with one.
        self._points = 0
        self._flaws: dict[int, dict[Reason, float]] = {}
        self._least_worth = -math.inf
        self._unheard: set[int] = set()
        self._parts = None
        self._picks_in_part = Counter[int]()
        documents = corpus.document_numbers
        if cover and documents.item(rows[0]) != documents.item(rows[-1]):
            self._unheard = set(documents[rows.start : rows.stop].tolist())
        elif cover and len(rows) > _LONG_TEXT:
            picks = budget.limit / (budget.costs[rows.start : rows.stop].mean() or 1)
            self._parts = parts_of(corpus, rows, int(min(max(picks, 1), _MOST_PARTS)))

    def run(self) -> list[int]:
        if self._unheard:
            self._hear_each_document()
        if not self._selection.full:
            for index, gain in self._by_gain():
                if self._has_no_budget and self._has_enough(index, gain):
                    self._reasons.left_out(index, Reason.NOT_NEEDED.value)
                    break
                if self._must_fill or not self._picked or self._is_worthy(index, gain):
                    self._take_with_context(index)
                elif self._soundness(index) > _FLAWED:
                    self._reasons.left_out(index, Reason.SCRAP.value)
                else:
                    self._give_handicap(index)
                if self._selection.full:
                    break
        return self._selection.picked

    # When to stop

    def _hear_each_document(self) -> None:
        """A first round, in which no document has a second turn."""
        for index, gain in self._by_gain(only_unheard=True):
            if self._soundness(index) > _FLAWED and gain > 0:
                self._reasons.taken(index, Reason.SPEAKS_FOR_FILE.value)
                self._take_with_context(index)
            else:
                self._give_handicap(index)
            if self._selection.full or not self._unheard:
                break

    def _has_enough(self, index: int, gain: float) -> bool:
        """With no budget, the usual length gives way to the points that the text has."""
        usual = self._budget.limit
        if self._points >= usual:
            return gain < _CLEAR_POINT or self._points >= usual + _MOST_EXTRA_POINTS
        may_end = self._points >= usual / 2 and len(self._rows) <= _LONG_TEXT
        return may_end and self._scores.item(index) < _NO_POINT

    def _is_worthy(self, index: int, gain: float) -> bool:
        return gain >= self._least_worth and self._soundness(index) > _FLAWED

    # The order of the candidates

    def _by_gain(self, only_unheard: bool = False) -> Iterator[tuple[int, float]]:
        """The queue holds upper bounds on gains, and always the best sentence not yet seen."""
        rows, documents = self._rows, self._corpus.document_numbers
        unseen = map(int, best_first(self._scores[rows.start : rows.stop]) + rows.start)
        self._waiting: list[tuple[float, int]] = []
        newest = self._queue(next(unseen))
        while self._waiting:
            index = heapq.heappop(self._waiting)[1]
            if index == newest:
                newest = self._queue(next(unseen, None))
            if index in self._picked:
                continue
            if only_unheard and documents[index] not in self._unheard:
                self._reasons.left_out(index, Reason.FILE_HEARD.value)
                continue
            has_room = self._selection.has_room_for(index)
            if not has_room:
                self._reasons.left_out(index, Reason.TOO_LONG.value)
            if not has_room and (self._least_worth > -math.inf or not self._picked):
                continue
            gain = self._gain(index)
            if self._leads(gain, index) and self._look_closer(index):
                gain = self._gain(index)
            if not self._leads(gain, index):
                heapq.heappush(self._waiting, (-gain, index))
                self._give_handicap(index)
            elif has_room:
                yield index, gain
            else:
                self._least_worth = _SCRAP * gain

    def _queue(self, index: int | None) -> int | None:
        if index is not None:
            heapq.heappush(self._waiting, (-self._scores.item(index), index))
        return index

    def _leads(self, gain: float, index: int) -> bool:
        # In a long summary, settling near ties exactly would take quadratic time.
        slack = 1 + len(self._picked) / 1000
        return not self._waiting or (-gain * slack, index) <= self._waiting[0]

    def _gain(self, index: int) -> float:
        gain: float = self._scores.item(index) * self._soundness(index)
        return gain * self._novelty(index) * self._breadth(index) if self._picked else gain

    def _novelty(self, index: int) -> float:
        """Below 1 for a sentence with terms that the summary has used."""
        terms = self._summary_terms.terms(index)
        if not (used := self._summary_terms.holders.keys() & terms):
            return 1.0
        counts = self._corpus.frequencies.item
        share = sum(map(math.sqrt, map(counts, used))) / sum(map(math.sqrt, map(counts, terms)))
        return (1 - (1 - _SAID_TERM) * share) ** _NOVELTY_POWER

    def _breadth(self, index: int) -> float:
        """Below 1 for a sentence from a part of a long text that the summary has drawn on."""
        if self._parts is None:
            return 1.0
        earlier = self._picks_in_part[self._parts[index - self._rows.start]]
        return (_SAME_PART_OF_BOOK if len(self._rows) > _BOOK else _SAME_PART) ** min(earlier, 4)

    def _give_handicap(self, index: int) -> None:
        """Give, as the reason why a sentence has just lost its turn, what lowers its gain most."""
        if not self._reasons.wanted:
            return
        if (original := self._summary_terms.original_of(index)) is not None:
            self._reasons.left_out(index, Reason.REPEATS.value, original)
            return
        factors = {
            Reason.SAME_WORDS: self._novelty(index),
            Reason.SAME_PART: self._breadth(index),
            **self._flaws.get(index, {}),
        }
        if factors[worst := min(factors, key=factors.__getitem__)] < 1:
            self._reasons.left_out(index, worst.value)

    # Flaws

    def _soundness(self, index: int) -> float:
        """The share of its worth that the flaws found so far leave to a sentence."""
        return math.prod(self._flaws[index].values()) if index in self._flaws else 1.0

    def _look_closer(self, index: int) -> bool:
        """The costlier checks, for a sentence about to be picked. True if they found a flaw."""
        before, corpus = self._soundness(index), self._corpus
        text = corpus.text_at(index)
        if index not in self._flaws:
            self._flaws[index] = wording_flaws(corpus, index)
            lacks_previous = follows_on(corpus, index) and index - 1 not in self._picked
            if lacks_previous and (link := link_back(text)):
                self._flaws[index].update([_LINKS[link]])
        flaws = self._flaws[index]
        if is_lead_in(text):
            flaws.pop(Reason.POINTS_ELSEWHERE, None)
            if not self._list_that_fits(index):
                flaws[Reason.NEEDS_SEQUEL] = _HANGING if hangs(corpus, index) else _WITHOUT_SEQUEL
        if self._picked and self._summary_terms.original_of(index) is not None:
            flaws[Reason.REPEATS] = _NEAR_DUPLICATE
        return self._soundness(index) < before

    # Taking

    def _take_with_context(self, index: int) -> None:
        """A short list comes whole, and what leans on its predecessor brings that along."""
        rows = self._list_that_fits(index) or [index]
        for row in rows:
            if row not in self._picked and self._take(row) and row != index:
                self._reasons.taken(row, Reason.SAME_LIST.value, index)
        if index not in self._picked:
            return
        self._points += 1
        first = rows[0]
        while Reason.NEEDS_PREVIOUS in self._flaws.get(first, ()) and self._take(first - 1):
            self._reasons.taken(first - 1, Reason.NEEDED_BY.value, first)
            first -= 1
            self._look_closer(first)

    def _list_that_fits(self, index: int) -> range | None:
        rows = short_list_with(self._corpus, index)
        if not rows or not self._budget.fits({*self._picked, *rows}, stretch=True):
            return None
        is_legible = all(Reason.SYMBOLS not in wording_flaws(self._corpus, row) for row in rows)
        return rows if is_legible else None

    def _take(self, index: int) -> bool:
        if not self._selection.add(index):
            return False
        self._picked.add(index)
        self._summary_terms.add(index)
        self._unheard.discard(self._corpus.document_numbers.item(index))
        if self._parts is not None:
            self._picks_in_part[self._parts[index - self._rows.start]] += 1
        # The next sentence no longer lacks what it refers to, so its gain may have risen.
        flaws = self._flaws.get(index + 1, {})
        if flaws.pop(Reason.NEEDS_PREVIOUS, None) or flaws.pop(Reason.CARRIES_ON, None):
            self._reasons.left_out(index + 1, Reason.WAITED.value)
            self._queue(index + 1)
        return True
