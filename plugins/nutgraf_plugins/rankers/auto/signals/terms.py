"""Signals with a value for each term, from which a scorer tells the terms that a summary uses."""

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
    if len(text.corpus.documents) > len(text.sources):
        np.minimum.at(earliest, terms, text.places[sentences])
    return np.log1p(earliest, dtype=np.float32)


@signal
def rows_in_text(text: Facts) -> Floats:
    return text.corpus.term_groups.spread(np.log1p(np.minimum(text.sources.sizes, LONG_TEXT)))


@signal
def spread(text: Facts) -> Floats:
    return np.sqrt(text.corpus.sentence_frequencies / text.rows_of_source)


@signal
def first_use(text: Facts) -> Floats:
    return text.sources.places[text.first_rows] / text.rows_of_source


@signal
def last_use(text: Facts) -> Floats:
    sentences, terms, _ = text.corpus.entries
    last_rows = text.first_rows.copy()
    np.maximum.at(last_rows, terms, sentences)
    return text.sources.places[last_rows] / text.rows_of_source


@signal
def rarity(text: Facts) -> Floats:
    return text.rarity


@signal
def keeping_odds(text: Facts) -> Floats:
    """How much oftener summaries use it than other terms that are as frequent in their texts."""
    return text.word_weights["keeping_odds"]
