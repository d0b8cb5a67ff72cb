"""What matters in kinds of text that the model was not fitted on: books, notes, encyclopedias."""

import math
import re

import numpy as np

from nutgraf import WordColumn
from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.facts import Facts

_LONGEST_IN_TRAINING = 800
_LONGEST_ABSTRACT = 15
_VERDICT = 2.0
_VERDICT_PHRASE = re.compile(
    r"(?:we|we have|was) (?:decided|agreed)|root cause|in (?:conclusion|summary)"
    r"|(?:会议|我们)决定|总之|综上"
)
# Only a sentence with one of these terms can hold such a phrase.
_CLUES = frozenset("decid agre root conclus summari 决定 会议决定 总之 综上 综上所述".split())
_IS_CLUE = WordColumn(lambda terms: list(map(_CLUES.__contains__, terms)), bool)
_DEFINITION = re.compile(
    r"(?!it |this |there |that )(?:[^ .,(]+ ){1,5}(?:\([^)]*\) )?(?:is|are|was) (?:an?|the) "
    r"|[^，。这]{2,15}是(?:一[种个门项位]|指)"
)


def verdict_factors(text: Facts) -> Floats:
    """Higher where the writer announces a decision or a conclusion, or opens on a definition."""
    corpus = text.corpus
    factors = np.ones(len(corpus))
    for row in set(corpus.token_sentences[corpus.of_terms(_IS_CLUE)[corpus.terms]].tolist()):
        if _VERDICT_PHRASE.search(corpus.text_at(row).lower()):
            factors[row] = _VERDICT
    first = int(text.is_label.argmin())
    # A short text that opens on a definition is more often an abstract, setting the scene.
    is_entry = first > 0 or len(corpus) > _LONGEST_ABSTRACT
    if is_entry and _DEFINITION.match(corpus.text_at(first).lower()):
        factors[first] = _VERDICT
    return factors


def topic_factors(text: Facts) -> Floats | float:
    """In a book, a sentence must be about the book's main subject, and say enough of it."""
    corpus = text.corpus
    if len(corpus) <= _LONGEST_IN_TRAINING:
        return 1.0
    strength = 2 * min(1, math.log10(len(corpus) / _LONGEST_IN_TRAINING))
    centrality = text.centrality / (text.centrality.max() or 1)
    return ((centrality + 0.01) * np.clip(corpus.content_lengths / 10, 0.1, 1)) ** strength
