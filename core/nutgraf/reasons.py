"""Why a selector took a sentence, or left it out, where the scores alone do not say."""

from collections.abc import Collection
from typing import NamedTuple, SupportsIndex

from nutgraf.arrays import Floats

TOO_LONG = "is too long for what was left"
REPEATS = "repeats"


class Reason(NamedTuple):
    """`text` completes "This sentence ...". If there is an `other` sentence, its name follows."""

    text: str
    other: int | None = None

    def __str__(self) -> str:
        return self.text if self.other is None else f"{self.text} sentence {self.other + 1}"


class Reasons:
    """What a selector says as it works. The last word on a sentence is the one that counts."""

    def __init__(self, wanted: bool = False) -> None:
        #: False unless someone will read them. Nothing is kept then, so none need be worked out.
        self.wanted = wanted
        self._for_taking: dict[int, Reason] = {}
        self._for_leaving: dict[int, Reason] = {}

    def taken(self, index: SupportsIndex, text: str, other: SupportsIndex | None = None) -> None:
        if self.wanted:
            self._for_taking[int(index)] = _reason(text, other)

    def left_out(self, index: SupportsIndex, text: str, other: SupportsIndex | None = None) -> None:
        if self.wanted:
            self._for_leaving[int(index)] = _reason(text, other)

    def passed_over(self, scores: Floats, picks: Collection[int], text: str) -> None:
        """One reason for all that outscore one of the picks, and have no reason of their own."""
        if self.wanted and picks:
            for index in (scores > scores[list(picks)].min()).nonzero()[0].tolist():
                if index not in picks:
                    self._for_leaving.setdefault(index, Reason(text))

    def borne_out_by(self, picks: Collection[int]) -> dict[int, Reason]:
        """The reasons that agree with the summary as it came out in the end."""
        reasons = {index: why for index, why in self._for_leaving.items() if index not in picks}
        return reasons | {index: why for index, why in self._for_taking.items() if index in picks}


def _reason(text: str, other: SupportsIndex | None) -> Reason:
    return Reason(str(text), None if other is None else int(other))
