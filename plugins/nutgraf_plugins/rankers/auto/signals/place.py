"""Signals of where a sentence stands."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.common.features import position
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

signal = SENTENCE_SIGNALS.add


@signal("position")
def nearness_to_start(text: Facts) -> Floats:
    return 1 / (1 + text.places)


@signal("position")
def sentences_before(text: Facts) -> Floats:
    return np.log1p(text.places)


@signal("position")
def is_second(text: Facts) -> Flags:
    return np.equal(text.places, 1)


@signal("position")
def share_still_to_come(text: Facts) -> Floats:
    return position(text.corpus)


@signal("position")
def nearness_to_end(text: Facts) -> Floats:
    numbers = text.corpus.document_numbers
    return 1 / (numbers.searchsorted(numbers, "right") - text.rows)


@signal("position")
def full_sentences_before(text: Facts) -> Floats:
    return np.log1p(text.layout.count_before(text.layout.is_full_sentence))


@signal("position")
def is_first_full_sentence(text: Facts) -> Flags:
    full = text.layout.is_full_sentence
    return np.logical_and(full, text.layout.count_before(full) == 0)


@signal("place in the paragraph")
def opens_paragraph(text: Facts) -> Flags:
    return text.layout.opens_paragraph


@signal("place in the paragraph")
def place_in_paragraph(text: Facts) -> Floats:
    return np.log1p(text.rows - text.layout.paragraph_starts)


@signal("place in the paragraph")
def ends_paragraph(text: Facts) -> Flags:
    return np.equal(text.layout.paragraph_ends - text.rows, 1)


@signal("place in the paragraph")
def paragraph_length(text: Facts) -> Floats:
    return np.log(np.minimum(text.layout.paragraph_ends - text.layout.paragraph_starts, 12))


@signal("place in the paragraph")
def nearness_to_label(text: Facts) -> Floats:
    before_source = text.rows - text.sources.places - 1
    last_label = np.maximum.accumulate(np.where(text.is_label, text.rows, before_source))
    return 1 / np.maximum(text.rows - last_label, 1)
