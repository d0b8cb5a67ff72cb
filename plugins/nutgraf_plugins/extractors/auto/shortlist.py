"""The few candidates that get a close look, and what only they are worth working out."""

from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints, lazy_property, ranges
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.marks import MARKS, marks_around
from nutgraf_plugins.extractors.auto.words import Markup, Place
from nutgraf_plugins.language.tagging import Tag


class Case:
    """Of an occurrence's first word. A capital is forced after punctuation."""

    ALL = SMALL, FORCED_CAPITAL, FREE_CAPITAL = range(3)


#: The ways in which one occurrence differs from another, and how many categories each has.
_ASPECTS = {
    # The `Tag` of the word on that side, or after all those, the `Mark` there.
    "before": len(Tag) + MARKS,
    "after": len(Tag) + MARKS,
    "last_tag": len(Tag),
    "ending": len(Ending.ALL),
    # Each `Case`, and then each again, with a capital on the last word.
    "case": 2 * len(Case.ALL),
    "place": len(Place.ALL),
    # 1 with punctuation on both sides, and 2 if that is in a heading.
    "alone": 3,
    "markup": len(Markup.ALL),
}
*_STARTS, PROFILE_ROWS = np.cumsum([0, *_ASPECTS.values()]).tolist()
_FIRST_ROW, _FIRST_ROWS = dict(zip(_ASPECTS, _STARTS, strict=True)), np.array(_STARTS)[:, None]
_OUTWARDS = np.array([[-1], [1]])


class Sifted(NamedTuple):
    """What the sieve saw of each candidate, a row for each signal, and the chance that it gave."""

    signals: Floats
    chances: Floats
    #: The factor from `recurring`, which is a part of that chance.
    recurrence: Floats


class Nested(NamedTuple):
    """Pairs of phrases, of which the `outer` one holds the `inner` one."""

    inner: Ints
    outer: Ints


class Shortlist(Candidates):
    #: Rows of what a model has learned of each phrase's words. It sets them before any signal.
    learned: Floats

    def __init__(self, candidates: Candidates, sifted: Sifted, kept: Flags) -> None:
        rows, words = kept.nonzero()[0], candidates.words
        counts, firsts = candidates.counts[rows], candidates.firsts[kept[candidates.phrases]]
        super().__init__(words, firsts, counts, candidates.lengths[rows])
        self.sifted = Sifted(*[each.take(rows, axis=-1) for each in sifted])
        corpus, lasts = self.corpus, self.lasts
        #: Each occurrence's span in the prose, the `Ending` of its last word, and its `Place`.
        self.starts, self.ends = corpus.token_starts[firsts], corpus.token_ends[lasts]
        self.endings, self.places = words.endings[lasts].astype(np.intp), words.places[firsts]
        #: Two rows each, for either side of an occurrence: the token there, whether that is joined
        #: to it with no punctuation between, and the `Mark` there.
        self.neighbours = np.array([firsts, lasts]) + _OUTWARDS
        self.joined = np.array([corpus.joined[firsts], words.joined_to_next[lasts]])
        self.marks = marks_around(corpus.prose.codes, self.starts, self.ends)
        self.cases = words.capitalized[firsts] * (self.joined[0] + 1)
        descriptions = words.descriptions.take(corpus.forms[self.tokens], axis=0)
        #: A row for each column of `DESCRIPTIONS`, with the highest value among a phrase's words.
        self.described = np.maximum.reduceat(descriptions, self.token_offsets).T

    @lazy_property
    def profile(self) -> Ints:
        """For each category of each of the `_ASPECTS`, a row of how often each phrase has it."""
        words, joined, lasts = self.words, self.joined, self.lasts
        tags = words.tags.take(self.neighbours, mode="clip")
        before, after = np.where(joined, tags, self.marks + len(Tag))
        aspects = [
            before,
            after,
            words.tags[lasts],
            self.endings,
            self.cases + len(Case.ALL) * words.capitalized[lasts],
            self.places,
            ~(joined[0] | joined[1]) * ((self.places > Place.BODY) + 1),
            words.markup[self.firsts],
        ]
        return self.tally(np.array(aspects) + _FIRST_ROWS, PROFILE_ROWS)

    def times(self, aspect: str, category: int) -> Ints:
        """How many of each phrase's occurrences are in one category of an aspect."""
        return self.profile[_FIRST_ROW[aspect] + category]

    @lazy_property
    def nested(self) -> Nested:
        """Found among the occurrences that start inside each phrase's first one."""
        order = self.firsts.argsort()
        firsts = self.firsts[order]
        lowest = firsts.searchsorted(self.first)
        sizes = firsts.searchsorted(self.last, "right") - lowest
        rows, outer = order[ranges(lowest, sizes)], np.arange(len(self)).repeat(sizes)
        inner = self.phrases[rows]
        pairs = ((self.lasts[rows] <= self.last[outer]) & (inner != outer)).nonzero()[0]
        return Nested(inner[pairs], outer[pairs])
