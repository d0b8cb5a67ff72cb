"""What the caller of one search does not want."""

from typing import NamedTuple

from nutgraf import Corpus, KeywordControls
from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.phrases import Phrases


class Wishes(NamedTuple):
    """What is forbidden gets a score of 0 here, so that it displaces nothing that is allowed."""

    known: Corpus | None
    controls: KeywordControls

    def applied(self, phrases: Phrases, scores: Floats) -> Floats:
        scores = phrases.discount(scores, self.known)
        if not self.controls:
            return scores
        return scores * self.controls.allows(phrases.corpus, phrases.texts())

    def roughly_applied(self, phrases: Phrases, scores: Floats) -> Floats:
        """For all the phrases of a text. Ignored words are costly to find, and may wait."""
        controls = self.controls
        if controls.vocabulary is not None or controls.parts_of_speech:
            return self.applied(phrases, scores)
        scores = phrases.discount(scores, self.known)
        return scores * (phrases.lengths <= controls.max_words) if controls.max_words else scores
