"""What the methods that pick one sentence at a time have in common."""

from collections.abc import Iterator

import numpy as np

from nutgraf import Corpus, Selection
from nutgraf.arrays import Floats, divide


def pick_stepwise(
    selection: Selection, steps: Iterator[Floats], scores: Floats, own: Floats | None = None
) -> list[int]:
    """Fill `selection`, drawing every sentence's gain from `steps` before each pick.

    `own` are the scores that the method gave, by default its first gains, and `scores` what a
    query or a wrapper made of them. A sentence whose score was doubled has all its gains doubled.
    """
    gains = next(steps)
    own = gains if own is None else own
    emphasis = divide(scores, own)
    while selection.add_best(np.where(own > 0, emphasis * gains, scores)) is not None:
        if selection.full:
            break
        gains = next(steps)
        # Emphasis on a negative gain would work backwards.
        gains = gains - gains.min(initial=0, where=selection.available())
    return selection.picked


def cells_of(corpus: Corpus, sentence: int) -> slice:
    """The part of `corpus.entries` that belongs to one sentence."""
    return slice(*corpus.entries.sentences.searchsorted((sentence, sentence + 1)).tolist())
