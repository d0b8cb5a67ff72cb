"""What the training texts, short and without headings, could not teach the extractor."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.phrases import Phrases

#: A keyword is expected about once in so many tokens.
_RECURRENCE = 3000
_IN_A_HEADING = 1.4
_ONE_CHARACTER = 0.1


def plausibility(phrases: Phrases) -> Floats:
    """A factor for each phrase. In a book, standing on the first page does not make a keyword."""
    corpus, first = phrases.corpus, phrases.firsts
    factors = np.square(phrases.counts / (phrases.counts + len(corpus.terms) / _RECURRENCE))
    widths = corpus.token_ends[first + phrases.lengths - 1] - corpus.token_starts[first]
    factors[widths == 1] *= _ONE_CHARACTER
    if corpus.prose.has_headings:
        in_heading = corpus.is_heading[corpus.token_sentences[phrases.occurrences]]
        headings = np.bincount(phrases.groups, in_heading)
        factors[(headings > 0) & (phrases.counts > headings)] *= _IN_A_HEADING
    return factors
