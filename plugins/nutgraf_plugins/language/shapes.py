"""What kind of character each word starts and ends with."""

import numpy as np

from nutgraf import Corpus, WordColumn, characters
from nutgraf.characters import Kinds


def _edges(words: list[str]) -> Kinds:
    text = "".join([word[0] + word[-1] for word in words])
    return characters.kinds_of(characters.to_codes(text)).reshape(-1, 2)


_EDGES = WordColumn(_edges, (np.uint16, 2))


def edge_kinds(corpus: Corpus) -> Kinds:
    """For each form, the flags of its first and its last character."""
    return corpus.of_forms(_EDGES)
