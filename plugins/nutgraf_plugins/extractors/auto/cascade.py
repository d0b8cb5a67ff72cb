"""Two networks in a row: a cheap one picks a shortlist, and a thorough one judges it."""

from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from nutgraf import Corpus, Keyword
from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.experience import Experience
from nutgraf_plugins.extractors.auto.rules import recurring, scores_of
from nutgraf_plugins.extractors.auto.selection import TagLists
from nutgraf_plugins.extractors.auto.shortlist import Shortlist, Sifted
from nutgraf_plugins.extractors.auto.stretches import names_and_terms
from nutgraf_plugins.extractors.auto.wishes import Wishes
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList, SignalRegistry

_Subject = TypeVar("_Subject", bound=Candidates)

#: The first round finds so many keywords, and each further round so many times more.
FIRST_ROUND, _WIDENING = 10, 5
#: The judge sees a few phrases of a text for each keyword of the round, and a share of all.
_LISTED_FOR_A_KEYWORD = 2
_ONE_IN, _SMALLEST_SHARE, _LARGEST_SHARE = 10, 14, 44
#: The words of the first round's keywords occur at least once in so many tokens.
_RAREST = 2000
#: A keyword is expected about once in so many tokens.
_RECURRENCE = 5000
#: The limit of log odds, so that their powers stay finite.
_SUREST = 20


class Scorer(NamedTuple, Generic[_Subject]):
    """A network, with the signals that it reads."""

    signals: SignalList[_Subject]
    network: Network

    def odds(self, inputs: Floats) -> Floats:
        """The odds that each candidate is a keyword."""
        return np.exp(np.minimum(np.maximum(self.network(inputs), -_SUREST), _SUREST))

    def to_fields(self) -> dict[str, Any]:
        return {"signals": self.signals.names, **self.network.to_fields()}


def scorer_from(
    fields: dict[str, Any], registry: SignalRegistry[_Subject], inherited_rows: int = 0
) -> Scorer[_Subject]:
    signals = registry.named(fields["signals"])
    return Scorer(signals, Network.from_fields(fields, inherited_rows + signals.rows))


class Cascade(NamedTuple):
    #: Sees a few cheap signals of every phrase, and picks the shortlist.
    sieve: Scorer[Candidates]
    experience: Experience
    #: Sees all that is known of each phrase on the shortlist.
    judge: Scorer[Shortlist]

    def keywords(self, corpus: Corpus, count: int, wishes: Wishes) -> list[Keyword]:
        """Each source's best `count` keywords, source by source.

        Each round looks at more phrases than the last, and only adds to its lists. The rounds are
        the same whatever the count, so a shorter list is always the start of a longer one.
        """
        lists, depth = TagLists(corpus), FIRST_ROUND
        is_waiting, is_pruned = np.ones(len(corpus.token_groups), bool), True
        while True:
            if is_pruned:
                fewest = fewest_occurrences(corpus, depth)
                candidates = names_and_terms(Words(corpus, fewest))
                sifted = sift(self.sieve, candidates)
                chances = wishes.applied(candidates, sifted.chances)
                is_pruned = bool(np.count_nonzero(fewest > 1))
            sizes = shortlist_sizes(candidates, depth)
            kept = likeliest(candidates, chances, sizes * is_waiting)
            has_more = (candidates.by_source.sum(chances > 0) > sizes) | (fewest > 1)
            if np.count_nonzero(kept):
                shortlist = Shortlist(candidates, sifted, kept)
                scores = wishes.discounted(shortlist, self._scores(shortlist))
                lists.extend(shortlist, scores, np.where(has_more, min(depth, count), count))
            # A list may also be short because most of the shortlist was unfit.
            is_waiting &= has_more & (lists.sizes < count)
            if not np.count_nonzero(is_waiting):
                return lists.keywords()
            depth *= _WIDENING

    def _scores(self, shortlist: Shortlist) -> Floats:
        shortlist.learned = self.experience(shortlist)
        return scores_of(shortlist, self.judge.odds(judges_inputs(self.judge.signals, shortlist)))


def fewest_occurrences(corpus: Corpus, depth: int) -> Ints:
    """For each source, how often a word must occur to be in one of its best `depth` keywords."""
    return np.maximum(corpus.token_groups.sizes // (_RAREST * depth // FIRST_ROUND), 1)


def sift(sieve: Scorer[Candidates], candidates: Candidates) -> Sifted:
    inputs = sieve.signals(candidates, len(candidates))
    odds, recurrence = sieve.odds(inputs), recurring(candidates, _RECURRENCE)
    return Sifted(inputs, recurrence * odds / (1 + odds), recurrence)


def shortlist_sizes(candidates: Candidates, depth: int) -> Ints:
    """How many of each source's candidates the judge sees, in a round for `depth` keywords."""
    share = np.maximum(candidates.by_source.sizes // _ONE_IN, _SMALLEST_SHARE)
    return np.minimum(share, _LARGEST_SHARE) + _LISTED_FOR_A_KEYWORD * depth


def likeliest(candidates: Candidates, chances: Floats, sizes: Ints) -> Flags:
    """Flags the best phrases of each source. `sizes` says how many, at most."""
    sources = candidates.by_source
    # Chances lie from 0 to 1, so these keys sort by source, and then by falling chance.
    keys = 2 * sources.numbers - chances
    in_order = np.concatenate([[-1], keys])
    in_order.sort()
    cutoffs = in_order[sources.offsets[:-1] + np.minimum(sizes, sources.sizes)]
    return (keys <= sources.spread(cutoffs)) & (chances > 0)


def judges_inputs(signals: SignalList[Shortlist], shortlist: Shortlist) -> Floats:
    return np.concatenate([shortlist.sifted.signals, signals(shortlist, len(shortlist))])
