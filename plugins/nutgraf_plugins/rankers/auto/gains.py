"""What a sentence would add to a summary so far: its score, lowered for flaws and repetition."""

import math
from collections.abc import Sequence

from nutgraf import BoundBudget
from nutgraf_plugins.common.near_duplicates import NearDuplicates
from nutgraf_plugins.language.referring_back import link_back
from nutgraf_plugins.rankers.auto.chapters import parts_of
from nutgraf_plugins.rankers.auto.flaws import introduces_its_text, wording_flaws
from nutgraf_plugins.rankers.auto.lists import (
    completes_lead_in,
    follows_on,
    hangs,
    is_lead_in,
    is_unfinished_item,
    items_under,
    short_list_with,
)
from nutgraf_plugins.rankers.auto.reasons import Reason
from nutgraf_plugins.rankers.auto.scored import ScoredCorpus

#: A text of more sentences than this is divided into parts, over which the picks spread.
LONG_TEXT = 150
BOOK = 800
_MOST_PARTS = 20
#: How much each earlier pick from the same part lowers a sentence's gain.
_SAME_PART, _SAME_PART_OF_BOOK = 0.75, 0.05

#: The likelier a kind of opening is to leave a reader lost, the lower its factor.
_LINKS = {
    "pronoun": (Reason.NEEDS_PREVIOUS, 0.1),
    "connective": (Reason.CARRIES_ON, 0.4),
    "demonstrative": (Reason.CARRIES_ON, 0.6),
    "continuation": (Reason.CARRIES_ON, 0.8),
}
#: What a lead-in is worth without what follows it, if it is a whole statement and if it is not.
_WITHOUT_SEQUEL, _HANGING = 0.15, 0.03
#: What a list is worth with only some of its items, and an item without the lead-in that it needs.
#: Only the second is below `_GRAVE`.
_PART_OF_LIST, _WITHOUT_LEAD_IN = 0.1, 0.09
_ITEMS_OF_LONG_LIST = 2
_LAST_RESORT = 0.005
#: A factor below this must count as much against widely spread scores as against any others.
_GRAVE = 0.1
_UNFIT_AS_CONTEXT = frozenset([Reason.BOILERPLATE, Reason.PLACEHOLDER, Reason.SYMBOLS])
_NOVELTY_POWER = 0.5
#: What is left of a term's weight once the summary has used it.
_SAID_TERM = 0.3


class Gains:
    """A gain counts only the flaws found so far, so until `look_closer` it is an upper bound."""

    def __init__(self, scored: ScoredCorpus, budget: BoundBudget, by_parts: bool) -> None:
        self._corpus = corpus = budget.corpus
        self._scores = scored.scores
        self._spread = scored.spreads.item(budget.rows[0])
        self._term_weights = scored.term_weights
        self._sentence_weights = scored.sentence_weights
        self._placeholders = scored.placeholders
        self._budget = budget
        self.picked: set[int] = set()
        self._summary_terms = NearDuplicates(corpus)
        self._flaws: dict[int, dict[Reason, float]] = {}
        self._parts: list[int] | None = None
        rows = budget.rows
        if by_parts and len(rows) > LONG_TEXT:
            picks = budget.limit / (budget.costs[rows.start : rows.stop].mean() or 1)
            self._parts = parts_of(corpus, rows, int(min(max(picks, 1), _MOST_PARTS))).tolist()
            self._picks_in_part = [0] * (self._parts[-1] + 1)

    def of(self, index: int) -> float:
        gain: float = self._scores.item(index) * self.soundness(index)
        return gain * self._novelty(index) * self._breadth(index) if self.picked else gain

    def bound(self, index: int) -> float:
        """At least the gain, now and later, of this sentence and of any that scores less."""
        score: float = self._scores.item(index)
        return score if self._parts is None else score * self._after(min(self._picks_in_part))

    def soundness(self, index: int) -> float:
        """The share of its worth that a sentence's flaws leave to it."""
        if not (flaws := self._flaws.get(index)):
            return 1.0
        return math.prod(each**self._spread if each < _GRAVE else each for each in flaws.values())

    def look_closer(self, index: int) -> bool:
        """The costlier checks, for a sentence about to be picked. True if they found a flaw."""
        before, corpus = self.soundness(index), self._corpus
        text = corpus.text_at(index)
        if index not in self._flaws:
            self._flaws[index] = self._own_flaws(index, text)
            link = index - 1 not in self.picked and link_back(text)
            if link and follows_on(corpus, index) and not introduces_its_text(corpus, index):
                self._flaws[index].update([_LINKS[link]])
        flaws = self._flaws[index]
        if is_lead_in(text):
            flaws.pop(Reason.POINTS_ELSEWHERE, None)
            flaws.update(self._list_flaws(index, leads_in=True))
        elif is_unfinished_item(text) and completes_lead_in(corpus, index):
            flaws.update(self._list_flaws(index, leads_in=False))
        if self.picked and self._summary_terms.repeats(index):
            flaws[Reason.REPEATS] = _LAST_RESORT
        return self.soundness(index) < before

    def needs_previous(self, index: int) -> bool:
        return Reason.NEEDS_PREVIOUS in self._flaws.get(index, ())

    def list_that_fits(self, index: int) -> Sequence[int]:
        """The list that a sentence belongs to, with its lead-in first.

        If it is long, or the summary cannot hold it all, the lead-in gets its best items.
        """
        text = self._corpus.text_at(index)
        is_counted = self._budget.unit == "sentences" and self._budget.given.limit is not None
        if is_counted and not (is_lead_in(text) or is_unfinished_item(text)):
            return ()  # it makes sense alone, and its list would take the places of other points
        whole: Sequence[int] = short_list_with(self._corpus, index) or ()
        if not whole and is_lead_in(text):
            whole = self._with_best_items(index)
        if not whole or not all(map(self.may_come_along, whole)):
            return ()
        rows = list(whole)
        while not self._budget.fits({*self.picked, *rows}, stretch=True):
            spare = [row for row in rows[1:] if row != index]
            if len(rows) == 2 or not (index == rows[0] or hangs(self._corpus, rows[0])):
                return ()
            rows.remove(min(reversed(spare), key=self._scores.item))
        return rows

    def may_come_along(self, index: int) -> bool:
        """Whether a sentence is fit to be taken for another's sake."""
        return _UNFIT_AS_CONTEXT.isdisjoint(self._own_flaws(index, self._corpus.text_at(index)))

    def add(self, index: int) -> bool:
        """Take note of a pick. True if the next sentence gains, as it has what it refers to."""
        self.picked.add(index)
        self._summary_terms.add(index)
        if self._parts is not None:
            self._picks_in_part[self._parts[index - self._budget.rows.start]] += 1
        flaws = self._flaws.get(index + 1)
        return bool(
            flaws and (flaws.pop(Reason.NEEDS_PREVIOUS, None) or flaws.pop(Reason.CARRIES_ON, None))
        )

    def give_handicap(self, index: int) -> None:
        """Give, as the reason why a sentence has just lost its turn, what lowers its gain most."""
        reasons = self._budget.reasons
        if not reasons.wanted:
            return
        factors = {
            Reason.SAME_WORDS: self._novelty(index),
            Reason.SAME_PART: self._breadth(index),
            **self._flaws.get(index, {}),
        }
        worst = min(factors, key=factors.__getitem__)
        may_repeat = worst in (Reason.REPEATS, Reason.SAME_WORDS)
        if may_repeat and (original := self._summary_terms.original_of(index)) is not None:
            reasons.left_out(index, Reason.REPEATS.value, original)
        elif factors[worst] < 1:
            reasons.left_out(index, worst.value)

    def _with_best_items(self, lead_in: int) -> Sequence[int]:
        items = sorted(items_under(self._corpus, lead_in), key=self._scores.item, reverse=True)
        return [lead_in, *sorted(items[:_ITEMS_OF_LONG_LIST])] if items else ()

    def _list_flaws(self, index: int, leads_in: bool) -> dict[Reason, float]:
        """For a lead-in, or an item that completes one: what the budget cuts off."""
        if rows := self.list_that_fits(index):
            is_whole = len(rows) == len(short_list_with(self._corpus, index) or ())
            return {} if is_whole else {Reason.PART_OF_LIST: _PART_OF_LIST}
        if not leads_in:
            return {Reason.NEEDS_LEAD_IN: _WITHOUT_LEAD_IN}
        return {Reason.NEEDS_SEQUEL: _HANGING if hangs(self._corpus, index) else _WITHOUT_SEQUEL}

    def _own_flaws(self, index: int, text: str) -> dict[Reason, float]:
        """Those that do not depend on what else is in the summary."""
        flaws, corpus = wording_flaws(self._corpus, index, text), self._corpus
        if len(starts := self._placeholders):
            first, end = starts.searchsorted([corpus.prose_starts[index], corpus.prose_ends[index]])
            if end > first:
                flaws[Reason.PLACEHOLDER] = _LAST_RESORT
        return flaws

    def _novelty(self, index: int) -> float:
        """Below 1 for a sentence with terms that the summary has used."""
        if not (used := self._summary_terms.said & self._summary_terms.terms(index)):
            return 1.0
        share = sum(map(self._term_weights.item, used)) / self._sentence_weights.item(index)
        return math.pow(1 - (1 - _SAID_TERM) * share, _NOVELTY_POWER)

    def _breadth(self, index: int) -> float:
        """Below 1 for a sentence from a part of a long text that the summary has drawn on."""
        if self._parts is None:
            return 1.0
        return self._after(self._picks_in_part[self._parts[index - self._budget.rows.start]])

    def _after(self, picks_in_part: int) -> float:
        is_book = len(self._budget.rows) > BOOK
        factor = _SAME_PART_OF_BOOK**self._spread if is_book else _SAME_PART
        return math.pow(factor, min(picks_in_part, 4))
