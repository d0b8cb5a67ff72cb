"""Two networks in a row: a cheap one picks a shortlist, and a thorough one judges it."""

from typing import Any, NamedTuple

import numpy as np

from nutgraf import Corpus, Keyword
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.experience import Experience
from nutgraf_plugins.extractors.auto.rules import RECURRENCE, recurring, scores_of
from nutgraf_plugins.extractors.auto.selection import NO_PICKS, Picks, pick
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.extractors.auto.stretches import names_and_terms
from nutgraf_plugins.extractors.auto.wishes import Wishes
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import keywords_at
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList

#: The judge sees a few phrases of a text for each keyword that is asked for, and a share of all.
_LISTED_FOR_A_KEYWORD = 2
_ONE_IN, _SMALLEST_SHARE, _LARGEST_SHARE = 10, 24, 44
#: Asking for fewer keywords than this changes nothing but the length of the list.
USUAL_COUNT = 10
#: The words of the usual number of keywords occur at least once in so many tokens.
_RAREST = 2000
#: A search that finds too few keywords is repeated, as if for so many times more.
_WIDENING = 4
#: The limit of log odds, so that their powers stay finite.
_SUREST = 20


class Scorer(NamedTuple):
    """A network, with the signals that it reads."""

    signals: SignalList[Candidates]
    network: Network

    def __call__(self, candidates: Candidates) -> Floats:
        """The log odds that each candidate is a keyword."""
        log_odds = self.network(self.signals(candidates, len(candidates)))
        return np.minimum(np.maximum(log_odds, -_SUREST), _SUREST)

    def to_fields(self) -> dict[str, Any]:
        return {"signals": self.signals.names, **self.network.to_fields()}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Scorer":
        signals = SIGNALS.named(fields["signals"])
        return cls(signals, Network.from_fields(fields, signals.rows))


class Cascade(NamedTuple):
    #: Sees a few cheap signals of every phrase, and picks the shortlist.
    sieve: Scorer
    experience: Experience
    #: Sees all that is known of each phrase on the shortlist.
    judge: Scorer

    def keywords(self, corpus: Corpus, count: int, wishes: Wishes) -> list[Keyword]:
        """Each source's best `count` keywords, source by source."""
        tokens = corpus.token_groups.sizes
        # How many keywords each source is searched for.
        depths = np.full(len(tokens), max(USUAL_COUNT, min(count, len(corpus.terms))))
        while True:
            fewest = fewest_occurrences(tokens, depths)
            everything = candidates_of(corpus, fewest)
            chances = wishes.roughly_applied(everything.phrases, sifted(self.sieve, everything))
            sizes = shortlist_sizes(everything, depths)
            shortlist = everything.only(everything.likeliest(chances, sizes))
            picks = self._picks(shortlist, count, wishes)
            # Most of a shortlist may be unfit, as in a page that is full of names from code.
            was_cut = (everything.by_source.sum(chances > 0) > sizes) | (fewest > 1)
            needs_more = was_cut & (picks.counts < count)
            if not np.count_nonzero(needs_more):
                return keywords_at(corpus, picks.starts, picks.ends, picks.scores)
            depths[needs_more] *= _WIDENING

    def _picks(self, shortlist: Candidates, count: int, wishes: Wishes) -> Picks:
        if not len(shortlist):
            return NO_PICKS
        shortlist.learned = self.experience(shortlist)
        scores = scores_of(shortlist, np.exp(self.judge(shortlist)))
        return pick(shortlist, wishes.applied(shortlist.phrases, scores), count)


def candidates_of(corpus: Corpus, fewest: Ints) -> Candidates:
    words = Words(corpus, fewest)
    return Candidates(words, names_and_terms(words))


def fewest_occurrences(tokens: Ints, count: Ints | int) -> Ints:
    """How often a word must occur among so many tokens, to be in one of `count` keywords."""
    return np.maximum(tokens * USUAL_COUNT // (_RAREST * count), 1)


def shortlist_sizes(candidates: Candidates, count: Ints | int) -> Ints:
    """How many of each source's candidates the judge sees, in a search for `count` keywords."""
    share = np.maximum(candidates.by_source.sizes // _ONE_IN, _SMALLEST_SHARE)
    return np.minimum(share, _LARGEST_SHARE) + _LISTED_FOR_A_KEYWORD * count


def sifted(sieve: Scorer, candidates: Candidates) -> Floats:
    """The rough chance that each candidate is a keyword."""
    expected = candidates.text_lengths / RECURRENCE
    return recurring(candidates, expected) / (1 + np.exp(-sieve(candidates)))
