"""Signals of how a sentence is worded, whatever its subject."""

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

signal = SENTENCE_SIGNALS.add


@signal("cue words")
def kept_words(text: Facts) -> Floats:
    """How far its words are of the sort that summaries keep."""
    return text.kept_words


@signal("cue words")
def cue_words(text: Facts) -> Floats:
    return text.cues


@signal("cue words")
def cue_words_before(text: Facts) -> Floats:
    return np.concatenate([[0], text.cues[:-1]])


@signal("cue words")
def first_word(text: Facts) -> Floats:
    corpus = text.corpus
    return text.first_word_weights[corpus.terms.take(corpus.offsets[:-1], mode="clip")]


@signal("numbers and punctuation")
def numbers(text: Facts) -> Floats:
    return text.corpus.sum_by_sentence(text.initials == characters.DIGIT) / text.lengths


@signal("numbers and punctuation")
def punctuation(text: Facts) -> Floats:
    """The share of its tokens that are followed by more than a space."""
    corpus = text.corpus
    gaps = corpus.token_starts[1:] - corpus.token_ends[:-1] > (corpus.language != "zh")
    return np.bincount(corpus.token_sentences[:-1], gaps, text.size) / text.lengths


@signal("numbers and punctuation")
def is_question(text: Facts) -> Flags:
    return text.is_question


@signal("numbers and punctuation")
def is_quotation(text: Facts) -> Flags:
    return text.is_quotation


@signal("length")
def length(text: Facts) -> Floats:
    return text.log_lengths


@signal("length")
def content_density(text: Facts) -> Floats:
    return text.distinct_terms / text.lengths
