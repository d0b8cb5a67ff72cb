"""Signals that are the same for every phrase of a text."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS

_LONG_TEXT = 8000


@SIGNALS.add()
def text_length(candidates: Candidates) -> Floats:
    return np.log(np.minimum(candidates.text_lengths, _LONG_TEXT))


@SIGNALS.add()
def text_is_chinese(candidates: Candidates) -> bool:
    return candidates.corpus.language == "zh"


@SIGNALS.add()
def text_has_headings(candidates: Candidates) -> Floats:
    return candidates.by_source.spread(
        candidates.corpus.sentence_groups.max(candidates.corpus.is_heading)
    )
