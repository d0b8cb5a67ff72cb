"""Signals that are the same for every sentence, and tell the model what kind of text it reads."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.facts import LONG_TEXT, Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS
from nutgraf_plugins.rankers.auto.word_kinds import IN_HEADINGS, IN_SENTENCES

KIND_OF_TEXT = "kind of text"
signal = SENTENCE_SIGNALS.add(KIND_OF_TEXT)


@signal
def usual_length(text: Facts) -> Floats:
    return text.mean(text.log_lengths)


@signal
def usual_kept_words(text: Facts) -> Floats:
    return text.mean(text.kept_words)


@signal
def usual_commonness(text: Facts) -> Floats:
    return text.mean(text.commonness)


@signal
def share_of_questions(text: Facts) -> Floats:
    return text.mean(text.is_question)


@signal
def share_of_quotations(text: Facts) -> Floats:
    return text.mean(text.is_quotation)


@SENTENCE_SIGNALS.add(KIND_OF_TEXT, rows=IN_SENTENCES.count)
def usual_kinds_of_cue_words(text: Facts) -> Floats:
    """A post-mortem has many words for faults, a policy for obligations, and a guide for steps."""
    return text.sources.spread(np.sqrt(text.sources.mean(text.has_cue_kind)))


@SENTENCE_SIGNALS.add(KIND_OF_TEXT, rows=IN_HEADINGS.count)
def kinds_of_headings(text: Facts) -> Floats:
    """Whether the text has a summary of its own, an agenda, a section on set-up, and so on."""
    return text.sources.spread(text.sources.max(text.caption_kinds))


@signal
def title_length(text: Facts) -> Floats:
    return text.sources.spread(np.log1p(text.corpus.term_groups.sum(text.in_title)))


@signal
def is_chinese(text: Facts) -> bool:
    return text.corpus.language == "zh"


@signal
def text_length(text: Facts) -> Floats:
    return np.log(np.minimum(text.source_sizes, LONG_TEXT))
