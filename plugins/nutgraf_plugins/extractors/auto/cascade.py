"""Two networks in a row: a cheap one picks a shortlist, and a thorough one judges it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nutgraf import Keyword
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.experience import Experience
from nutgraf_plugins.extractors.auto.rules import RECURRENCE, recurring, scores_of
from nutgraf_plugins.extractors.auto.selection import NO_PICKS, Picks, pick
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.extractors.auto.stretches import names_and_terms
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import Phrases, keywords_at
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList

#: Lowers the scores of the phrases that the caller does not want.
Discount = Callable[[Phrases, Floats], Floats]

#: How many phrases of a text the judge sees, unless many keywords are asked for.
SHORTLIST = 48
_LISTED_FOR_A_KEYWORD = 4
_WIDENING = 4


class Stage(NamedTuple):
    signals: SignalList[Candidates]
    network: Network

    def __call__(self, candidates: Candidates) -> Floats:
        """The log odds that each candidate is a keyword."""
        return self.network(self.signals(candidates, len(candidates))).clip(-20, 20)

    def to_fields(self) -> dict[str, Any]:
        return {"signals": self.signals.names, **self.network.to_fields()}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Stage":
        signals = SIGNALS.named(fields["signals"])
        return cls(signals, Network.from_fields(fields, signals.rows))


class Cascade(NamedTuple):
    #: Sees a few cheap signals of every phrase, and picks the shortlist.
    sieve: Stage
    experience: Experience
    #: Sees all that is known of each phrase on the shortlist.
    judge: Stage

    def keywords(self, words: Words, count: int, discount: Discount) -> list[Keyword]:
        """Each source's best `count` keywords, source by source."""
        tokens = words.corpus.token_groups.sizes
        sizes = np.full(len(tokens), max(SHORTLIST, _LISTED_FOR_A_KEYWORD * min(count, len(words))))
        while True:
            fewest = fewest_occurrences(tokens, sizes)
            everything = Candidates(words, names_and_terms(words, fewest))
            picks = self._picks(everything, sizes, count, discount)
            # Most of a shortlist may be unfit, as in a page that is full of names from code.
            was_cut = (everything.by_source.sizes > sizes) | (fewest > 1)
            needs_more = was_cut & (picks.counts < count)
            if not needs_more.any():
                return keywords_at(words.corpus, picks.starts, picks.ends, picks.scores)
            sizes[needs_more] *= _WIDENING

    def _picks(self, everything: Candidates, sizes: Ints, count: int, discount: Discount) -> Picks:
        if not len(everything):
            return NO_PICKS
        chances = discount(everything.phrases, sifted(self.sieve, everything))
        shortlist = everything.only(everything.likeliest(chances, sizes))
        shortlist.learned = self.experience(shortlist)
        scores = scores_of(shortlist, np.exp(self.judge(shortlist)))
        return pick(shortlist, discount(shortlist.phrases, scores), count)


def fewest_occurrences(tokens: Ints, sizes: Ints | int) -> Ints:
    """How often a word must occur among so many tokens, to reach a shortlist of this size."""
    return 1 + tokens * SHORTLIST // (RECURRENCE * sizes)


def sifted(sieve: Stage, candidates: Candidates) -> Floats:
    """The rough chance that each candidate is a keyword."""
    expected = candidates.text_lengths / RECURRENCE
    return recurring(candidates, expected) / (1 + np.exp(-sieve(candidates)))
