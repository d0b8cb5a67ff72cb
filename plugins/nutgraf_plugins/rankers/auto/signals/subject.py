"""Signals of how near a sentence keeps to its text's subject, its title and its neighbours."""

import numpy as np

from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

on_subject = SENTENCE_SIGNALS.add("recurring words")
on_headings = SENTENCE_SIGNALS.add("words of the title and headings")
on_neighbours = SENTENCE_SIGNALS.add("the sentences around it")


@on_subject
def topicality(text: Facts) -> Floats:
    return text.topicality


@on_subject
def topicality_per_token(text: Facts) -> Floats:
    return text.share_of_highest(text.topicality / (text.lengths + 5))


@on_subject
def best_topicality_before(text: Facts) -> Floats:
    return text.layout.highest_before(text.topicality * ~text.corpus.is_heading)


@on_neighbours
def topicality_before(text: Facts) -> Floats:
    return text.layout.of_row_before(text.topicality)


@on_neighbours
def topicality_after(text: Facts) -> Floats:
    return text.layout.of_row_after(text.topicality)


@SENTENCE_SIGNALS.add("the sentences around it", rows=2)
def terms_of_neighbours(text: Facts) -> Floats:
    """The share of its terms that the row before has, and the share that the row after has."""
    with_previous = _shared_with(text, text.rows - 1) * ~text.layout.opens_document
    return np.array([with_previous, text.layout.of_row_after(with_previous)]) / text.distinct_terms


@on_headings
def share_of_title(text: Facts) -> Floats:
    return text.share_of_title


@on_headings
def more_of_title_than_before(text: Facts) -> Floats:
    shares = text.share_of_title * ~text.corpus.is_heading
    return np.maximum(shares - text.layout.highest_before(shares), 0)


@on_headings
def relative_share_of_title(text: Facts) -> Floats:
    return text.share_of_highest(text.share_of_title * ~text.corpus.is_heading)


@on_headings
def title_terms_in_heading(text: Facts) -> Floats:
    """The share of its heading's terms that the title has too."""
    shares = text.sum_of_terms(text.in_title) / (text.distinct_terms + 1)
    return (shares * text.corpus.is_heading)[text.layout.section_starts]


@on_headings
def heading_terms(text: Facts) -> Floats:
    """The share of its terms that some heading has."""
    return text.sum_of_terms(text.in_headings > 0) / text.distinct_terms


@on_headings
def headings_covered(text: Facts) -> Floats:
    """About how many headings it names, as a sentence does that lays out what follows."""
    sections = (text.corpus.is_heading & ~text.layout.is_title) / text.distinct_terms**2
    return np.log1p(text.sum_of_terms(text.rows_with_term(sections) * text.rarity))


@on_headings
def own_heading_terms(text: Facts) -> Floats:
    """The share of its own heading's terms that it repeats."""
    starts = text.layout.section_starts
    return _shared_with(text, starts) * (text.corpus.is_heading / text.distinct_terms)[starts]


def _shared_with(text: Facts, others: Ints) -> Floats:
    """How many terms each row shares with the row that `others` names, which is no later."""
    sentences, terms, _ = text.corpus.entries
    # Entries are sorted by row and term, so each can be looked for in the other row.
    cells = sentences * text.corpus.vocabulary_size + terms
    wanted = others[sentences] * text.corpus.vocabulary_size + terms
    return text.sum_of_entries(cells[cells.searchsorted(wanted)] == wanted)
