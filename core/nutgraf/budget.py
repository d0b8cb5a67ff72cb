"""How long a summary may be."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral, Real
from typing import Literal

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints, frozen, lazy_property
from nutgraf.characters import HAN_RANGES, KANA_RANGES, WIDE_RANGES
from nutgraf.corpus import Corpus
from nutgraf.errors import UsageError
from nutgraf.patterns import compile_on_first_use
from nutgraf.reasons import REPEATS, TOO_LONG, Reasons
from nutgraf.results import Statement, join_sentences, join_statements, separator_after

Unit = Literal["sentences", "words", "chars", "ratio"]

#: From this many sentences on, a cost function is not given the whole text at every pick.
_LONG_SUMMARY = 64

_WORD = compile_on_first_use(
    rf"[{HAN_RANGES}{KANA_RANGES}]"
    rf"|(?<!\S)[^\s{WIDE_RANGES}]++(?!\S)"
    rf"|[^\W{WIDE_RANGES}][^\s{WIDE_RANGES}]*"
)


def count_words(text: str) -> int:
    """What stands between spaces is a word, and so is each Chinese or Japanese character."""
    return len(text.split() if text.isascii() else _WORD.findall(text))


@dataclass(frozen=True)
class Budget:
    """A ceiling on a summary: `Budget(80, "words")`, or `Budget(500, cost=count_tokens)`.

    `cost` is a unit, or a function that gives the cost of a text. With no limit, the number of
    sentences suits the text.
    """

    limit: float | None = None
    cost: Unit | Callable[[str], float] = "sentences"

    def __post_init__(self) -> None:
        limit, unit = self.limit, self.unit
        if not callable(self.cost) and unit not in ("sentences", "words", "chars", "ratio"):
            raise UsageError("a budget's cost is sentences, words, chars, ratio or a function")
        if limit is None and unit == "sentences":
            return
        kind = Real if unit in ("ratio", "cost") else Integral
        valid = type(limit) is int or (isinstance(limit, kind) and not isinstance(limit, bool))
        if unit == "ratio" and not (valid and limit and 0 < limit <= 1):
            raise UsageError(f"ratio must be above 0 and at most 1, not {limit!r}")
        if not (valid and limit and limit > 0):
            whole = "whole " if kind is Integral else ""
            raise UsageError(f"{unit} must be a {whole}number above 0, not {limit!r}")

    @classmethod
    def choose(cls, budget: "Budget | None" = None, **limits: float | None) -> "Budget":
        """The one budget among `budget`, `sentences=`, `words=`, `chars=` and `ratio=`."""
        given = {unit: limit for unit, limit in limits.items() if limit is not None}
        if len(given) + (budget is not None) > 1:
            names = [*given, *["budget"] * (budget is not None)]
            raise UsageError(f"give one budget at a time, not {' and '.join(names)}")
        for unit, limit in given.items():
            return cls(limit, unit)  # type: ignore[arg-type]
        if budget is not None and not isinstance(budget, Budget):
            raise UsageError(f"budget must be a nutgraf.Budget, not {type(budget).__name__}")
        return budget or cls()

    @property
    def unit(self) -> str:
        return "cost" if callable(self.cost) else self.cost


class BoundBudget:
    """A budget applied to one corpus: the `budget` that hooks receive.

    `unit` is `sentences`, `words`, `chars` or `cost`, and `limit` is in that unit.
    """

    def __init__(self, budget: Budget, corpus: Corpus, rows: range | None = None) -> None:
        self.corpus = corpus
        #: The sentences that it applies to: all of them, but in the budgets of `by_source`.
        self.rows = range(len(corpus)) if rows is None else rows
        #: The budget as the user gave it.
        self.given = budget
        #: Where a selector says why it took or left a sentence.
        self.reasons = Reasons()
        self._cost = budget.cost
        self.unit = "sentences" if budget.cost == "ratio" else budget.unit
        self.limit: float
        if budget.limit is None:
            # One sentence of 7, three of 30, ten of 10,000.
            self.limit = max(1, round(1.15 * math.log(len(self.rows) or 1) - 0.85))
        elif budget.cost == "ratio":
            self.limit = max(1, math.floor(budget.limit * len(self.rows) + 1e-9))
        else:
            self.limit = budget.limit
        #: The most that a selector may take: more than `limit` only if the user gave no budget.
        self.ceiling: float = 2 * self.limit + 1 if budget.limit is None else self.limit

    @property
    def by_source(self) -> Sequence["BoundBudget"]:
        """A budget for each source of a chunk. Indices still count through the whole corpus."""
        return self._of_each_source if len(self.corpus.document_groups) > 1 else [self]

    @lazy_property
    def _of_each_source(self) -> list["BoundBudget"]:
        spans = pairwise(self.corpus.sentence_groups.offsets.tolist())
        budgets = [BoundBudget(self.given, self.corpus, range(*span)) for span in spans]
        for budget in budgets:
            budget.costs, budget.gaps = self.costs, self.gaps
        return budgets

    @lazy_property
    def costs(self) -> Floats:
        """What each sentence costs alone."""
        if self.unit == "sentences":
            return frozen(np.ones(len(self.corpus)))
        costs = np.fromiter(map(self._measure, self.corpus.texts), float, len(self.corpus))
        if not (costs >= 0).all():
            raise UsageError("a budget's cost function must return a number that is not negative")
        return frozen(costs)

    def fits(self, indices: Iterable[int], stretch: bool = False) -> bool:
        """Whether these sentences are within the limit, or the `ceiling` if `stretch` is true."""
        chosen = sorted(indices)
        if not chosen or self.unit == "sentences":
            return len(chosen) <= (self.ceiling if stretch else self.limit)
        if callable(self._cost):
            texts, kinds = [self.corpus.texts[i] for i in chosen], map(self.corpus.kind_at, chosen)
            ends_item = list(map(self.corpus.ends_item_at, chosen))
            return self._cost(join_sentences(texts, list(kinds), ends_item)) <= self.limit
        return bool(self.costs[chosen].sum() + self.gaps[chosen[:-1]].sum() <= self.limit)

    def fits_statements(self, statements: Sequence[Statement]) -> bool:
        """Whether a rewritten summary is within the ceiling."""
        if self.unit == "sentences":
            return len(statements) <= self.ceiling
        return self._measure(join_statements(statements)) <= self.limit

    @property
    def _measure(self) -> Callable[[str], float]:
        """What a text costs, for any unit but sentences."""
        if callable(self._cost):
            return self._cost
        return len if self.unit == "chars" else count_words

    def shortfall(self) -> str:
        """Why a summary of a corpus that has sentences came out empty, in words for the user."""
        shortest = self.costs.min()
        if shortest <= self.limit:
            return "the selector chose no sentence"
        return f"no sentence fits in {self.limit} {self.unit}; the shortest has {shortest:.0f}"

    def selection(self, stretch: bool = False) -> "Selection":
        """An empty summary, to be filled step by step: up to `ceiling` if `stretch` is true."""
        return Selection(self, stretch)

    def fill(self, order: Ints | Sequence[int]) -> list[int]:
        """Take sentences in this order, passing over repeats and what does not fit."""
        selection = self.selection()
        for index in map(int, order):
            if selection.add(index) and selection.full:
                break
        return selection.picked

    @lazy_property
    def gaps(self) -> Floats:
        """What the space after each sentence costs, unless it is the last."""
        if self.unit != "chars":
            return frozen(np.zeros(len(self.corpus)))
        gaps = np.array([len(separator_after(text)) for text in self.corpus.texts], float)
        if "list_item" in self.corpus.prose.kinds:
            gaps[[row for row in range(len(gaps)) if self.corpus.ends_item_at(row)]] = 1
        # Any sentence may be followed by a row or by code, and so by a line break.
        has_extras = np.zeros(len(self.corpus.document_groups), bool)
        if self.corpus.prose.has_extras:
            extras = [row for row in range(len(gaps)) if self.corpus.kind_at(row)]
            has_extras[self.corpus.sentence_groups.numbers[extras]] = True
        return frozen(np.maximum(gaps, has_extras[self.corpus.sentence_groups.numbers]))


class Selection:
    """A summary in the making. It takes only sentences that fit and that it has not yet said."""

    def __init__(self, budget: BoundBudget, stretch: bool = False) -> None:
        self.picked: list[int] = []
        self.reasons = budget.reasons
        self._budget = budget
        self._left = budget.ceiling if stretch else budget.limit
        self._last = -1
        self._whole_text = _WholeTextCheck(budget, self.picked) if budget.unit == "cost" else None
        self._said: dict[bytes | str, int] = {}
        self._tried = bytearray(len(budget.corpus))

    @property
    def full(self) -> bool:
        """True when the budget is spent, so that no further sentence need be tried."""
        return self._left <= 0

    def available(self) -> Flags:
        """The sentences still worth trying. `add` may yet refuse one as a repeat."""
        budget = self._budget
        joins = budget.gaps.copy()
        joins[self._last + 1 :] = budget.gaps[self._last] if self.picked else 0
        return (budget.costs + joins <= self._left) & self._untried()

    def has_room_for(self, index: int) -> bool:
        return self._cost_of(index) <= self._left

    def add(self, index: int) -> bool:
        """Take a sentence if it fits and is new, and say whether it was taken."""
        budget, cost = self._budget, self._cost_of(index)
        self._tried[index] = True
        if cost > self._left:
            if budget.unit != "sentences":
                self.reasons.left_out(index, TOO_LONG)
            return False
        if (wording := wording_of(budget.corpus, index)) in self._said:
            self.reasons.left_out(index, REPEATS, self._said[wording])
            return False
        if self._whole_text and not self._whole_text.admits(index):
            self.reasons.left_out(index, TOO_LONG)
            if len(self.picked) >= _LONG_SUMMARY:
                # Rather than measure it all again for each sentence that costs as much or more.
                self._left = math.nextafter(cost, -math.inf)
            return False
        self.picked.append(int(index))
        self._said[wording] = index
        self._left -= cost
        self._last = max(self._last, index)
        return True

    def add_best(self, gains: Floats) -> int | None:
        """Take the sentence with the highest gain that can be taken; None if there is none."""
        open_ = self.available()
        while open_.any():
            candidates = np.where(open_, gains, -np.inf)
            best = candidates.max()
            if self.reasons.wanted:
                for index in ((gains >= best) & ~open_ & self._untried()).nonzero()[0]:
                    self.reasons.left_out(index, TOO_LONG)
            tied = (
                candidates >= best - 1e-12 * abs(best) if np.isfinite(best) else candidates == best
            )
            for index in (tied & open_).nonzero()[0].tolist():
                if self.add(index):
                    return int(index)
            open_ &= ~tied
        return None

    def _untried(self) -> Flags:
        untried, rows = ~np.frombuffer(self._tried, bool), self._budget.rows
        untried[: rows.start] = untried[rows.stop :] = False
        return untried

    def _cost_of(self, index: int) -> float:
        budget = self._budget
        if budget.unit == "sentences":
            return 1
        gap = budget.gaps.item(min(index, self._last)) if self.picked else 0
        return float(budget.costs.item(index) + gap)


class _WholeTextCheck:
    """A user's cost function need not add up over sentences, so it sees the whole text.

    Doing that at every pick would take quadratic time. So a long summary is also measured with
    some of its sentences said twice. If that fits, half as much as those may be added unmeasured.
    """

    def __init__(self, budget: BoundBudget, picked: list[int]) -> None:
        self._budget, self._picked = budget, picked
        self._credit = np.zeros(3)
        self._most_repeats = len(budget.rows)

    def admits(self, index: int) -> bool:
        self._credit -= self._size([index])
        if self._credit.min() >= 0:
            return True
        picks = [*self._picked, index]
        if not self._budget.fits(picks):
            return False
        if len(picks) >= _LONG_SUMMARY:
            self._renew_credit(picks)
        return True

    def _renew_credit(self, picks: list[int]) -> None:
        while (count := min(self._most_repeats, len(picks))) >= 4:
            if self._budget.fits(picks + picks[-count:]):
                self._credit = self._size(picks[-count:]) / 2
                return
            self._most_repeats = count // 2

    def _size(self, indices: list[int]) -> Floats:
        """In sentences, characters and cost."""
        characters = sum(len(self._budget.corpus.texts[index]) for index in indices)
        return np.array([len(indices), characters, self._budget.costs[indices].sum()])


def wording_of(corpus: Corpus, index: int) -> bytes | str:
    """Equal for sentences that differ only in case, punctuation or inflection."""
    terms = corpus.terms[corpus.offsets.item(index) : corpus.offsets.item(index + 1)]
    return terms.tobytes() or corpus.texts[index]
