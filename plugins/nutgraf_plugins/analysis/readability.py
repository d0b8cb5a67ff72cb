"""How smoothly a summary reads, by the faults that extracts are prone to."""

import re
from itertools import pairwise

import numpy as np

from nutgraf import Corpus
from nutgraf_plugins.language.referring_back import link_back

_ENDS = re.compile(r"[.!?…。！？؟।]\W*$")
# Words in a sentence that reads with ease.
_FEWEST, _MOST = 5, 30


def readability(summary: Corpus, source: Corpus) -> float:
    """The mean ease of its sentences, from 0 to 1.

    A sentence loses half for ending unfinished, half for pointing back ("But he …") to something
    that the summary left out, and in proportion for being a fragment or very long.
    """
    if not len(summary):
        return 0.0
    lengths = summary.lengths
    ease = np.minimum(lengths / _FEWEST, 1) * _MOST / np.maximum(lengths, _MOST)
    wordings = _wordings(source)
    extracted, in_sequence = set(wordings), set(pairwise(wordings))
    previous = None
    for index, (text, wording) in enumerate(zip(summary.texts, _wordings(summary), strict=True)):
        cut_off = previous is None or (
            wording in extracted and (previous, wording) not in in_sequence
        )
        faults = (not _ENDS.search(text[-12:])) + bool(cut_off and link_back(text))
        ease[index] /= 2**faults
        previous = wording
    return float(ease.mean())


def _wordings(corpus: Corpus) -> list[tuple[str, ...]]:
    terms = [corpus.vocabulary[term] for term in corpus.terms.tolist()]
    return [tuple(terms[start:end]) for start, end in pairwise(corpus.offsets.tolist())]
