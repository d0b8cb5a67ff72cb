"""The question's words around a row: in its neighbours, its paragraph and its headings."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS, coverage_of, with_shortfall

#: A row that has a term this far, or further, mentions it.
_MENTION = 0.7
#: So many rows after its mention, a term counts for about a third.
_MEMORY = 4


@SIGNALS.add(rows=5)
def neighbours(match: Match) -> Floats:
    """What the row before adds, and that again before a pronoun; what the row after adds; and the
    coverage of each."""
    values = np.zeros((5, match.index.size), np.float32)
    change = match.loose[:, 1:] - match.loose[:, :-1]
    values[0, 1:] = match.shares @ np.maximum(-change, 0)
    values[1] = values[0] * match.index.opens_on_pronoun
    values[2, :-1] = match.shares @ np.maximum(change, 0)
    values[3, 1:], values[4, :-1] = match.coverage[:-1], match.coverage[1:]
    return values


@SIGNALS.add(rows=2)
def paragraph_coverage(match: Match) -> tuple[Floats, Floats]:
    table = np.maximum.reduceat(match.loose, match.index.paragraph_starts, axis=1)
    return with_shortfall(match, (match.shares @ table)[match.index.paragraphs])


@SIGNALS.add()
def paragraph_pair_coverage(match: Match) -> Floats:
    table = np.maximum.reduceat(match.pairs, match.index.paragraph_starts, axis=1)
    return coverage_of(match.pair_weights, table)[match.index.paragraphs]


@SIGNALS.add()
def added_by_paragraph_opening(match: Match) -> Floats:
    return match.gain_from(match.loose.take(match.index.paragraph_firsts, axis=1))


@SIGNALS.add()
def coverage_unique_in_paragraph(match: Match) -> Floats:
    totals = np.add.reduceat(match.loose, match.index.paragraph_starts, axis=1)
    rivals = np.maximum(totals, 0.5).take(match.index.paragraphs, axis=1)
    return match.shares @ (np.square(match.loose) / rivals)


@SIGNALS.add(rows=3)
def heading(match: Match) -> tuple[Floats, Floats, Floats] | float:
    """The heading's coverage, what it adds to the row, and how much of it the question is."""
    if match.index.outer_headings is None:
        return 0
    return match.shares @ match.in_heading, match.gain_from(match.in_heading), match.heading_asked


@SIGNALS.add(rows=2)
def outer_headings(match: Match) -> tuple[Floats, Floats] | float:
    """Their coverage, and what they add to the row."""
    if (headings := match.index.outer_headings) is None:
        return 0
    table = (match.loose.take(headings, axis=1) * (headings >= 0)).max(1)
    return match.shares @ table, match.gain_from(table)


@SIGNALS.add(rows=3)
def beyond_the_topic(match: Match) -> Floats:
    """The terms of the title and first sentence are the whole text's topic, and so tell little.

    The coverage and shortfall of the other terms, and the share of the question that is the topic.
    """
    topic = match.loose[:, : match.index.sentences[0] + 1].max(1)
    values = np.empty((3, match.index.size), np.float32)
    values[:2] = with_shortfall(match, coverage_of(match.shares * (1.05 - topic), match.loose))
    values[2] = match.shares @ topic
    return values


@SIGNALS.add()
def early_mentions(match: Match) -> Floats:
    """A term counts whole in the first sentence that has it, half in the second, and so on."""
    table = match.exact * ~match.corpus.is_heading
    return match.shares @ (table / np.maximum(table.cumsum(1), 1))


@SIGNALS.add()
def coverage_with_recent_mentions(match: Match) -> Floats:
    """A subject goes unsaid for a while after it is named. This is the shortfall alone."""
    rows = np.arange(match.index.size, dtype=np.float32)
    latest = np.maximum.accumulate(np.where(match.loose > _MENTION, rows, -np.inf), axis=1)
    table = np.maximum(match.loose, np.exp((latest - rows) / _MEMORY))
    return with_shortfall(match, match.shares @ table)[1]
