"""Where in the text a sentence comes from: its file, section, speaker and time."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

import numpy as np

from nutgraf import Corpus

#: More parts than this would leave nothing of the strip but gaps.
_MOST_PARTS = 40


def origins(corpus: Corpus, names: Sequence[str], rows: Collection[int]) -> dict[int, list[str]]:
    """For each of these sentences, whichever labels it has."""
    found = {}
    for sentence in corpus.sentences_at(np.array(sorted(rows), np.intp)):
        row = sentence.index
        section = corpus.section_numbers.item(row)
        labels = [
            names[sentence.document] if len(names) > 1 else "",
            corpus.sections[section].title if section >= 0 else "",
            corpus.prose.blocks[corpus.blocks.item(row)].speaker,
            str(timedelta(seconds=int(sentence.times[0]))) if sentence.times else "",
        ]
        found[row] = [label for label in labels if label]
    return found


def parts(corpus: Corpus) -> dict[str, Any]:
    """The sentences at which the strip has a gap: each file's first, or each section's."""
    is_several = len(corpus.documents) > 1
    numbers = corpus.document_numbers if is_several else corpus.section_numbers
    starts = (np.diff(numbers).nonzero()[0] + 1).tolist()
    return {
        "kind": "file" if is_several else "section",
        "starts": starts if len(starts) <= _MOST_PARTS else [],
    }
