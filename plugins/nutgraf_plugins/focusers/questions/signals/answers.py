"""The kind of question, and whether a row offers that kind of answer."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.kinds import KINDS_WITH_CLUES, Kind
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import NEAR, SIGNALS, count_hits

#: A block of code may have far more than any sentence that the model has seen.
_MOST_RARE_WORDS = 40


@SIGNALS.add(rows=2 + KINDS_WITH_CLUES)
def clues_to_the_kind(match: Match) -> Floats:
    """Whether the row lacks a date or a number that is asked for; how many of its terms have a clue
    near them; and, in the row of the kind asked for, its clues other than the question's words."""
    values = np.zeros((2 + KINDS_WITH_CLUES, match.index.size), np.float32)
    kind, offsets = match.question.kind, match.corpus.offsets
    if kind < KINDS_WITH_CLUES:
        clues = (match.index.clues[kind] > match.is_hit).nonzero()[0]
        before = clues.searchsorted(offsets)
        counts = before[1:] - before[:-1]
        values[2 + kind] = np.log1p(np.minimum(counts, 3))
        values[0] = counts == 0 if kind in (Kind.TIME, Kind.AMOUNT) else 0
        starts = np.maximum(match.hits - NEAR, offsets[match.hit_rows])
        ends = np.minimum(match.hits + NEAR + 1, offsets[match.hit_rows + 1])
        is_near = clues.searchsorted(ends) > clues.searchsorted(starts)
        values[1] = np.minimum(count_hits(match, is_near), 3)
    return values


@SIGNALS.add(rows=6)
def kind_of_question(match: Match) -> Floats:
    kind = match.question.kind
    wants_name = kind in (Kind.PERSON, Kind.PLACE, Kind.NAME)
    wants_explanation = kind in (Kind.REASON, Kind.MANNER)
    plain = (kind == each for each in (Kind.DEFINITION, Kind.YES_OR_NO, Kind.SUBJECT))
    return np.array([wants_name, wants_explanation, *plain, kind == Kind.TIME])[:, None]


@SIGNALS.add()
def question_length(match: Match) -> float:
    return np.log(len(match.shares))


@SIGNALS.add()
def absent_from_the_text(match: Match) -> float:
    return 1 - match.shares @ match.loose.max(1)


@SIGNALS.add()
def said_beyond_the_question(match: Match) -> Floats:
    """An answer has to add something: rare words that the question lacks."""
    index = match.index
    beyond = index.rarity_by_row - count_hits(match, index.rarity[match.corpus.terms[match.hits]])
    return np.log1p(np.minimum(beyond, _MOST_RARE_WORDS))
