"""Signals with a value for each term, from which a scorer tells the terms that a summary uses."""

import numpy as np

from nutgraf import WordColumn
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.rankers.auto.facts import LONG_TEXT, Facts
from nutgraf_plugins.rankers.auto.signals.registry import TERM_SIGNALS

signal = TERM_SIGNALS.add()

_SHAPES = WordColumn(
    lambda terms: [(term.isascii(), term[0].isdigit(), min(len(term), 8)) for term in terms],
    (np.uint8, 3),
)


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


@signal
def in_title(text: Facts) -> Flags:
    return text.in_title


@signal
def in_headings(text: Facts) -> Floats:
    return np.log1p(text.in_headings)


@signal
def in_section_openings(text: Facts) -> Floats:
    return np.log1p(text.rows_with_term(text.layout.places_in_section == 0))


@signal
def in_full_sentences(text: Facts) -> Floats:
    return np.log1p(text.rows_with_term(text.layout.is_full_sentence))


@signal
def as_subject(text: Facts) -> Floats:
    """How often it is among the first three words of a row."""
    corpus = text.corpus
    return np.log1p(np.bincount(corpus.terms, text.token_places < 3, corpus.vocabulary_size))


@TERM_SIGNALS.add(rows=3)
def shape(text: Facts) -> Floats:
    """Whether it is in Latin letters, whether it is a number, and its length."""
    return text.corpus.of_terms(_SHAPES).T
