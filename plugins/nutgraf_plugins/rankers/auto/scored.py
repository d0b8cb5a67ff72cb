"""What the selection needs to know of a scored corpus, worked out once for all its sources."""

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, Ints, best_first, divide


class ScoredCorpus:
    def __init__(self, corpus: Corpus, scores: Floats, spreads: Floats) -> None:
        self.scores = scores
        #: For each sentence, how much wider than usual its scorer spreads the scores.
        self.spreads = spreads
        #: Each source's rows by falling score, one source after another.
        self.order = _best_first_by_source(corpus, scores)
        #: How much it matters that a summary says a term twice. With so few digits, their sums
        #: are exact, and so do not depend on the order of the terms, which differs in a chunk.
        self.term_weights = np.sqrt(corpus.frequencies, dtype=np.float32)
        sentences, terms, _ = corpus.entries
        #: For each sentence, the sum of its terms' weights.
        self.sentence_weights = np.bincount(sentences, self.term_weights[terms], len(corpus))
        #: Where the prose has a variable or a reference that could not be filled in.
        self.placeholders = corpus.prose.inline_spans("placeholder")[0]


def _best_first_by_source(corpus: Corpus, scores: Floats) -> Ints:
    """One sort for all the sources is faster than one for each."""
    sources = corpus.sentence_groups
    if len(sources) == 1:
        return best_first(scores)
    order = best_first(divide(scores, sources.spread(sources.max(np.abs(scores)))))
    # NumPy sorts numbers of one or two bytes in linear time.
    owners = sources.numbers.astype(np.min_scalar_type(len(sources)))
    return order[owners[order].argsort(kind="stable")]
