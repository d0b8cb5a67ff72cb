"""A weighted sum of the classic statistical features."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus
from nutgraf.arrays import Floats
from nutgraf_plugins.common.features import FEATURES


@dataclass(frozen=True)
class Features:
    """Simple clues, such as position and frequent words, with weights that you set.
    Each feature is scaled to 0..1 and multiplied by its weight.
    """

    position: float = nutgraf.option(1.0, "the weight of standing early")
    tf: float = nutgraf.option(1.0, "the weight of frequent words")
    tfidf: float = nutgraf.option(1.0, "the weight of words frequent here and rare elsewhere")
    resemblance: float = nutgraf.option(1.0, "the weight of resembling the title or first sentence")
    length: float = nutgraf.option(1.0, "the weight of relative length")
    numerals: float = nutgraf.option(1.0, "the weight of numbers")
    entities: float = nutgraf.option(1.0, "the weight of names")
    information_gain: float = nutgraf.option(1.0, "the weight of words that tell classes apart")
    mutual_information: float = nutgraf.option(1.0, "the weight of words tied to their own class")
    only: str | None = nutgraf.option(None, "use this feature alone", choices=tuple(FEATURES))

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return sum(self.explain(corpus).values(), np.zeros(len(corpus)))

    @nutgraf.hookimpl
    def explain(self, corpus: Corpus) -> dict[str, Floats]:
        has_words = corpus.lengths > 0
        return {
            name: getattr(self, name) * _scaled(feature(corpus)) * has_words
            for name, feature in FEATURES.items()
            if getattr(self, name) and self.only in (None, name)
        }


def _scaled(values: Floats) -> Floats:
    spread = np.ptp(values)
    return (values - values.min()) / spread if spread > 1e-12 else np.zeros(len(values))
