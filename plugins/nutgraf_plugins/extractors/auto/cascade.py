"""Two networks in a row: a cheap one picks a shortlist, and a thorough one judges it."""

from itertools import pairwise
from operator import mul
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from nutgraf import Corpus, Keyword
from nutgraf.arrays import Flags, Floats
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
FIRST_ROUND, _WIDENING = 10, 3
#: The judge sees a few phrases of a text for each keyword of the round, and a share of all.
_LISTED_FOR_A_KEYWORD = 2
_SMALLEST_SHARE, _LARGEST_SHARE = 14, 44
#: The sieve is less sure of Chinese, whose words have no capitals and change their part of speech.
_ONE_IN, _ONE_IN_CHINESE = 18, 12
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
        are_waiting, is_pruned = [True] * len(lists.rows), True
        while any(are_waiting):
            if is_pruned:
                fewest = fewest_occurrences(corpus, depth)
                candidates = names_and_terms(Words(corpus, fewest))
                sifted, is_pruned = sift(self.sieve, candidates), max(fewest) > 1
                chances = wishes.applied(candidates, sifted.chances)
            sizes = list(map(mul, shortlist_sizes(candidates, depth), are_waiting))
            kept, were_cut = likeliest(candidates, chances, sizes)
            have_more = [cut or least > 1 for cut, least in zip(were_cut, fewest, strict=True)]
            if np.count_nonzero(kept):
                shortlist = Shortlist(candidates, sifted, kept)
                scores = wishes.discounted(shortlist, self._scores(shortlist))
                lists.extend(
                    shortlist, scores, [min(depth, count) if more else count for more in have_more]
                )
            # A list may also be short because most of the shortlist was unfit.
            are_waiting = [
                waiting and more and len(rows) < count
                for waiting, more, rows in zip(are_waiting, have_more, lists.rows, strict=True)
            ]
            depth *= _WIDENING
        return lists.keywords()

    def _scores(self, shortlist: Shortlist) -> Floats:
        shortlist.learned = self.experience(shortlist)
        return scores_of(shortlist, self.judge.odds(judges_inputs(self.judge.signals, shortlist)))


def fewest_occurrences(corpus: Corpus, depth: int) -> list[int]:
    """For each source, how often a word must occur to be in one of its best `depth` keywords."""
    rarest = _RAREST * depth // FIRST_ROUND
    return [tokens // rarest or 1 for tokens in corpus.token_groups.sizes.tolist()]


def sift(sieve: Scorer[Candidates], candidates: Candidates) -> Sifted:
    inputs = sieve.signals(candidates, len(candidates))
    odds, recurrence = sieve.odds(inputs), recurring(candidates, _RECURRENCE)
    return Sifted(inputs, recurrence * odds / (1 + odds), recurrence)


def shortlist_sizes(candidates: Candidates, depth: int) -> list[int]:
    """How many of each source's candidates the judge sees, in a round for `depth` keywords."""
    sizes = candidates.by_source.sizes.tolist()
    one_in = _ONE_IN_CHINESE if candidates.corpus.language == "zh" else _ONE_IN
    shares = [min(max(size // one_in, _SMALLEST_SHARE), _LARGEST_SHARE) for size in sizes]
    return [share + _LISTED_FOR_A_KEYWORD * depth for share in shares]


def likeliest(
    candidates: Candidates, chances: Floats, sizes: list[int]
) -> tuple[Flags, list[bool]]:
    """Flags up to so many of each source's best phrases, and says which sources have more."""
    sources = candidates.by_source
    # Chances lie from 0 to 1, so these keys sort by source, and then by falling chance.
    keys = 2.0 * sources.numbers - chances
    in_order, cutoffs = np.sort(keys), []
    for source, (start, stop) in enumerate(pairwise(sources.offsets.tolist())):
        first_left_out = start + sizes[source]
        cutoffs.append(in_order.item(first_left_out) if first_left_out < stop else 2.0 * source)
    were_cut = [cutoff < 2 * source for source, cutoff in enumerate(cutoffs)]
    return keys < sources.spread(np.array(cutoffs)), were_cut


def judges_inputs(signals: SignalList[Shortlist], shortlist: Shortlist) -> Floats:
    return np.concatenate([shortlist.sifted.signals, signals(shortlist, len(shortlist))])
