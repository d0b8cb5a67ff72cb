"""Signals that are the same for every phrase of a text."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS
from nutgraf_plugins.language.tagging import Tag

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


@SIGNALS.add()
def text_repeats(candidates: Candidates) -> Floats:
    """The count of its commonest phrase."""
    texts = candidates.by_source
    return texts.spread(np.log1p(texts.max(candidates.counts)))


@SIGNALS.add()
def text_names(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.NAME)


@SIGNALS.add()
def text_adjectives(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.ADJECTIVE)


def _share_of_text(candidates: Candidates, tag: Tag) -> Floats:
    counts = candidates.corpus.token_groups.sum(candidates.words.tags == tag.value)
    return candidates.by_source.spread(counts) / candidates.text_lengths


@SIGNALS.add()
def text_verbs(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.VERB)
