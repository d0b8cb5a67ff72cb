"""What matters in kinds of text that the model was not fitted on: books, notes, encyclopedias."""

import math
import re

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.signals import Signals

_LONGEST_IN_TRAINING = 800
_LONGEST_ABSTRACT = 15
_VERDICT = 2.0
_VERDICT_PHRASES = (
    *("we decided", "we have decided", "we agreed", "was decided", "was agreed", "root cause"),
    *("in conclusion", "in summary", "tl;dr", "会议决定", "我们决定", "总之", "综上"),
)
_DEFINITION = re.compile(
    r"(?!it |this |there |that )(?:[^ .,(]+ ){1,5}(?:\([^)]*\) )?(?:is|are|was) (?:an?|the) "
    r"|[^，。这]{2,15}是(?:一[种个门项位]|指)"
)


def verdict_factors(signals: Signals) -> Floats:
    """Higher where the writer announces a decision or a conclusion, or opens on a definition."""
    corpus = signals.corpus
    text = corpus.prose.text.replace("İ", "I").lower()  # the one capital that grows when lowered
    factors = np.ones(len(corpus))
    for phrase in filter(text.__contains__, _VERDICT_PHRASES):
        places = np.array([found.start() for found in re.finditer(phrase, text)])
        rows = corpus.prose_starts.searchsorted(places, "right") - 1
        factors[rows[(rows >= 0) & (places < corpus.prose_ends[rows])]] = _VERDICT
    first = signals.is_label.argmin()
    # A short text that opens on a definition is more often an abstract, setting the scene.
    is_entry = first > 0 or len(corpus) > _LONGEST_ABSTRACT
    if is_entry and _DEFINITION.match(text, corpus.prose_starts[first], corpus.prose_ends[first]):
        factors[first] = _VERDICT
    return factors


def topic_factors(signals: Signals) -> Floats | float:
    """In a book, a sentence must be about the book's main subject, and say enough of it."""
    corpus = signals.corpus
    if len(corpus) <= _LONGEST_IN_TRAINING:
        return 1.0
    strength = 2 * min(1, math.log10(len(corpus) / _LONGEST_IN_TRAINING))
    centrality = signals.likeness[0] / (signals.likeness[0].max() or 1)
    return ((centrality + 0.01) * np.clip(corpus.content_lengths / 10, 0.1, 1)) ** strength
