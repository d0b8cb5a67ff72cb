"""Files of version 1: one network over every noun phrase. They give the scores that they gave."""

from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from nutgraf import Corpus, Keyword
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.cascade import Scorer, scorer_from
from nutgraf_plugins.extractors.auto.rules import recurring
from nutgraf_plugins.extractors.auto.stretches import LONGEST, members_and_heads
from nutgraf_plugins.extractors.auto.version_1.selection import distinct_order
from nutgraf_plugins.extractors.auto.version_1.signals import NAMES, SIGNALS, WORDING_ROW
from nutgraf_plugins.extractors.auto.version_1.wording import Wording
from nutgraf_plugins.extractors.auto.wishes import Wishes
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import Phrases, ngrams

#: A keyword is expected about once in so many tokens.
_RECURRENCE = 3000
_IN_A_HEADING = 1.4


class FirstModel(NamedTuple):
    wording: Wording
    scorer: Scorer[Candidates]

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "FirstModel":
        scorer = scorer_from({**fields["phrases"], "signals": NAMES}, SIGNALS)
        return cls(Wording.from_fields(fields), scorer)

    def keywords(self, corpus: Corpus, count: int, wishes: Wishes) -> list[Keyword]:
        words = Words(corpus)
        phrases = _noun_runs(words)
        if not len(phrases):
            return []
        firsts = phrases.occurrences[phrases.groups.argsort(kind="stable")]
        candidates = Candidates(words, firsts, phrases.counts, phrases.lengths)
        scores = wishes.applied(candidates, self._scores(candidates))
        chosen: list[int] = []
        for start, stop in pairwise(candidates.by_source.offsets.tolist()):
            shortlist = start + best_first(scores[start:stop], 4 * count + 20)
            chosen += islice(phrases.distinct(distinct_order(phrases, shortlist, scores)), count)
        return phrases.as_keywords(chosen, scores)

    def _scores(self, candidates: Candidates) -> Floats:
        inputs = self.scorer.signals(candidates, len(candidates))
        inputs[WORDING_ROW] = self.wording(candidates)
        headings = candidates.count_where(candidates.words.in_heading[candidates.firsts])
        in_both = (headings > 0) & (candidates.counts > headings)
        factors = recurring(candidates, _RECURRENCE) * np.where(in_both, _IN_A_HEADING, 1)
        return self.scorer.odds(inputs) * factors


def _noun_runs(words: Words) -> Phrases:
    """Every stretch of a run of nouns and adjectives that ends on a noun."""
    members, heads = members_and_heads(words)
    firsts, lengths = ngrams(members, words.corpus.joined, LONGEST)
    ends_well = heads[firsts + lengths - 1]
    return Phrases(words.corpus, firsts[ends_well], lengths[ends_well])
