"""Signals with a value for each term, from which the model tells the terms that a summary uses."""

import math

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.facts import LONG_TEXT, Facts
from nutgraf_plugins.rankers.auto.signals.registry import TERM_SIGNALS

signal = TERM_SIGNALS.add()


@signal
def frequency(text: Facts) -> Floats:
    return np.log1p(text.corpus.frequencies, dtype=np.float32)


@signal
def earliest_place(text: Facts) -> Floats:
    """How many sentences precede it in the document that has it soonest."""
    sentences, terms, _ = text.corpus.entries
    earliest = text.places[text.first_rows]
    if len(text.corpus.documents) > 1:
        np.minimum.at(earliest, terms, text.places[sentences])
    return np.log1p(earliest, dtype=np.float32)


@signal
def rows_in_text(text: Facts) -> float:
    return math.log1p(min(text.size, LONG_TEXT))


@signal
def spread(text: Facts) -> Floats:
    return np.sqrt(text.corpus.sentence_frequencies / text.size)


@signal
def first_use(text: Facts) -> Floats:
    return text.first_rows / text.size


@signal
def last_use(text: Facts) -> Floats:
    sentences, terms, _ = text.corpus.entries
    last_rows = text.first_rows.copy()
    np.maximum.at(last_rows, terms, sentences)
    return last_rows / text.size


@signal
def rarity(text: Facts) -> Floats:
    return text.rarity


@signal
def keeping_odds(text: Facts) -> Floats:
    return text.keeping_odds
