"""Files of version 1: one network over every noun phrase. They give the scores that they gave."""

from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from nutgraf import Keyword
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.cascade import Discount, Stage
from nutgraf_plugins.extractors.auto.rules import recurring
from nutgraf_plugins.extractors.auto.stretches import LONGEST, members_and_heads
from nutgraf_plugins.extractors.auto.version_1.selection import distinct_order
from nutgraf_plugins.extractors.auto.version_1.wording import Wording
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import Phrases, ngrams

#: A file of version 1 lists no signals: it has these.
_SIGNALS = """
    tags_before tags_after wording share_whole times_whole repeats relative_repeats one_word
    two_words words characters words_before first_place last_place in_first_sentence word_rarity
    first_word_rarity last_word_rarity word_repeats word_weight word_place share_of_first_word
    share_of_last_word share_capitalized ends_on_acronym ends_on_name opens_on_adjective
    text_length text_is_chinese text_names text_verbs text_adjectives
""".split()
#: A keyword is expected about once in so many tokens.
_RECURRENCE = 3000
_IN_A_HEADING = 1.4


class FirstModel(NamedTuple):
    wording: Wording
    stage: Stage

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "FirstModel":
        stage = Stage.from_fields({**fields["phrases"], "signals": _SIGNALS})
        return cls(Wording.from_fields(fields), stage)

    def keywords(self, words: Words, count: int, discount: Discount) -> list[Keyword]:
        phrases = _noun_runs(words)
        if not len(phrases):
            return []
        candidates = Candidates(words, phrases)
        scores = discount(phrases, self._scores(candidates))
        chosen: list[int] = []
        for start, stop in pairwise(candidates.by_source.offsets.tolist()):
            shortlist = start + best_first(scores[start:stop], 4 * count + 20)
            chosen += islice(phrases.distinct(distinct_order(phrases, shortlist, scores)), count)
        return phrases.as_keywords(chosen, scores)

    def _scores(self, candidates: Candidates) -> Floats:
        candidates.learned = self.wording(candidates)
        headings = candidates.heading_counts
        in_both = (headings > 0) & (candidates.counts > headings)
        factors = recurring(candidates, candidates.text_lengths / _RECURRENCE)
        return np.exp(self.stage(candidates)) * factors * np.where(in_both, _IN_A_HEADING, 1)


def _noun_runs(words: Words) -> Phrases:
    """Every stretch of a run of nouns and adjectives that ends on a noun."""
    members, heads = members_and_heads(words)
    firsts, lengths = ngrams(members, words.corpus.joined, LONGEST)
    ends_well = heads[firsts + lengths - 1]
    return Phrases(words.corpus, firsts[ends_well], lengths[ends_well])
