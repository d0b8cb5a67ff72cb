"""Signals that are the same for every sentence, and tell the model what kind of text it reads."""

import math

import numpy as np

from nutgraf_plugins.rankers.auto.facts import LONG_TEXT, Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

KIND_OF_TEXT = "kind of text"
signal = SENTENCE_SIGNALS.add(KIND_OF_TEXT)


@signal
def usual_length(text: Facts) -> float:
    return float(np.add.reduce(text.log_lengths)) / text.size


@signal
def usual_kept_words(text: Facts) -> float:
    return float(np.add.reduce(text.kept_words)) / text.size


@signal
def usual_commonness(text: Facts) -> float:
    return float(np.add.reduce(text.commonness)) / text.size


@signal
def share_of_questions(text: Facts) -> float:
    return np.count_nonzero(text.is_question) / text.size


@signal
def share_of_quotations(text: Facts) -> float:
    return np.count_nonzero(text.is_quotation) / text.size


@signal
def is_chinese(text: Facts) -> bool:
    return text.corpus.language == "zh"


@signal
def text_length(text: Facts) -> float:
    return math.log(min(text.size, LONG_TEXT))
