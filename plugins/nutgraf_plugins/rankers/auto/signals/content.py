"""Signals of what a sentence is about, beside the rest of its text."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

signal = SENTENCE_SIGNALS.add


@signal("salient words")
def salience(text: Facts) -> Floats:
    return np.log1p(text.salience)


@signal("salient words")
def salience_per_token(text: Facts) -> Floats:
    return text.salience / text.lengths


@signal("salient words")
def relative_salience(text: Facts) -> Floats:
    return text.share_of_highest(text.salience)


@signal("salient words")
def relative_salience_per_token(text: Facts) -> Floats:
    return text.share_of_highest(text.salience / (text.lengths + 8))


@signal("new words")
def new_terms(text: Facts) -> Floats:
    """The share of its terms that it is the first to use."""
    return text.sum_of_entries(text.introduces) / text.distinct_terms


@signal("new words")
def new_terms_taken_up(text: Facts) -> Floats:
    """How much the text goes on about the terms that it introduces."""
    later = np.log(text.corpus.sentence_frequencies[text.corpus.entries.terms])
    return text.share_of_highest(text.sum_of_entries(text.introduces * later))


@signal("centrality")
def relative_centrality(text: Facts) -> Floats:
    return text.share_of_highest(text.centrality)


@signal("centrality")
def commonness(text: Facts) -> Floats:
    return text.commonness


@signal("resemblance to the opening")
def likeness_to_opening(text: Facts) -> Floats:
    return text.likeness_to_opening


@signal("rare words")
def rare_terms(text: Facts) -> Floats:
    return text.sum_of_terms(text.rarity) / text.distinct_terms


@signal("repeated phrases")
def repeated_phrases(text: Facts) -> Floats:
    return text.phrase_repeats


@signal("repeated phrases")
def relative_repeated_phrases(text: Facts) -> Floats:
    return text.share_of_highest(text.phrase_repeats)
