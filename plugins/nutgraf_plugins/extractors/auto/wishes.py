"""What the caller of one search does not want."""

from typing import NamedTuple

from nutgraf import Corpus, KeywordControls
from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.phrases import new_terms, worth_of_news


class Wishes(NamedTuple):
    known: Corpus | None
    controls: KeywordControls

    def discounted(self, candidates: Candidates, scores: Floats) -> Floats:
        """Lower scores for the phrases whose words the reader knows."""
        if self.known is None:
            return scores
        new = candidates.sum_over_terms(new_terms(candidates.corpus, self.known))
        return scores * worth_of_news(new / candidates.lengths)

    def applied(self, candidates: Candidates, scores: Floats) -> Floats:
        """What is forbidden gets a score of 0, so that it displaces nothing that is allowed."""
        scores = self.discounted(candidates, scores)
        if not self.controls:
            return scores
        occurrences = candidates.phrases, candidates.firsts, candidates.lasts
        return scores * self.controls.allows_tokens(candidates.corpus, *occurrences)
