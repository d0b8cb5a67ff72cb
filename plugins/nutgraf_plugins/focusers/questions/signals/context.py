"""The question's words around a candidate: in its neighbours, its paragraph and its headings."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS, with_shortfalls
from nutgraf_plugins.focusers.questions.surroundings import Around

#: A subject goes unsaid for a while after it is named. This is how well it is remembered.
_MEMORY = {
    Around.ITSELF: 1,
    Around.BEFORE: 0.78,
    Around.TWO_BEFORE: 0.6,
    Around.PARAGRAPH_OPENING: 0.6,
    Around.HEADING: 0.8,
    Around.OUTER_HEADING: 0.6,
    Around.OUTERMOST_HEADING: 0.5,
    Around.TITLE: 0.3,
    Around.FIRST_SENTENCE: 0.3,
}
_MEMORY_COLUMN = np.array([_MEMORY.get(place, 0) for place in Around], np.float32)[:, None, None]


@SIGNALS.add(rows=len(Around))
def coverage_around(match: Match) -> Floats:
    return match.coverage_around


@SIGNALS.add(rows=len(Around))
def added_from_around(match: Match) -> Floats:
    """The share of the question that the candidate lacks, and that each of its surroundings has.

    The candidate adds nothing to itself, so that line is for the sentence before a pronoun.
    """
    values = match.shares @ np.maximum(match.terms_around - match.terms, 0)
    values[Around.ITSELF] = values[Around.BEFORE] * match.index.opens_on_pronoun[match.candidates]
    return values


@SIGNALS.add(rows=10)
def coverages_in_context(match: Match) -> Floats:
    """Each with its shortfall: of the candidate; of its paragraph; with all that came before; with
    that as it is remembered; and of the terms beyond the document's topic, which tells little."""
    around, shares = match.terms_around, match.shares
    topic = np.maximum(around[Around.TITLE], around[Around.FIRST_SENTENCE])
    beyond = 1.05 - topic
    values = [
        match.coverage,
        match.coverage_around[Around.PARAGRAPH],
        shares @ around[: Around.AFTER].max(axis=0),
        shares @ (around * _MEMORY_COLUMN).max(axis=0),
        shares @ (beyond * match.terms) / (shares @ beyond),
    ]
    return with_shortfalls(np.array(values))


@SIGNALS.add()
def heading_asked(match: Match) -> Floats | float:
    return match.heading_asked if match.index.has_headings else 0
