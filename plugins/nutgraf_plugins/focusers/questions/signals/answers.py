"""The kind of question, and whether a candidate offers that kind of answer."""

import math

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.associations import cues_of
from nutgraf_plugins.focusers.questions.index import GRID_WIDTH
from nutgraf_plugins.focusers.questions.kinds import KINDS_WITH_CLUES, Kind
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS, with_shortfalls
from nutgraf_plugins.focusers.questions.surroundings import Around

#: Tokens this many places apart, or fewer, are near each other.
_NEAR = 3
_PLACES = np.arange(GRID_WIDTH)
_ARE_NEAR = (np.abs(_PLACES[:, None] - _PLACES) <= _NEAR).astype(np.float32)

_KIND_GROUPS = [
    (Kind.PERSON, Kind.PLACE, Kind.NAME),
    (Kind.REASON, Kind.MANNER),
    *((kind,) for kind in (Kind.DEFINITION, Kind.YES_OR_NO, Kind.SUBJECT, Kind.TIME)),
]
_IN_GROUP = np.array([[[kind in group] for group in _KIND_GROUPS] for kind in Kind], np.float32)


@SIGNALS.add(rows=5)
def associated_words(match: Match) -> Floats:
    """How well its words go with the question's, in all and at best, beside the other candidates'
    mean and their best. The last line is the first, for the whole paragraph."""
    associations, index = match.associations, match.index
    columns = associations.column_grid(match.corpus, index).take(match.candidates, axis=0)
    grid = associations.weights_for(cues_of(match.question)).take(columns) * match.is_unasked
    lengths = np.minimum(index.lengths[match.candidates], GRID_WIDTH)
    values = np.array([grid.sum(axis=1) / np.sqrt(lengths + 4), grid.max(axis=1)])
    values -= values.sum(axis=1, keepdims=True) / match.size
    paragraphs = match.surroundings[Around.PARAGRAPH]
    firsts = paragraphs.searchsorted(paragraphs)
    by_paragraph = np.bincount(firsts, values[0]) / (np.bincount(firsts) + 1)
    return np.concatenate([with_shortfalls(values), by_paragraph[None, firsts]])


@SIGNALS.add(rows=3 + KINDS_WITH_CLUES)
def clues_to_the_kind(match: Match) -> Floats:
    """Whether it lacks a date or a number that is asked for; how much of the question stands near
    a clue; whether it has a clue that is no word of the question; and, in the line of the kind
    asked for, how many."""
    values = np.zeros((3 + KINDS_WITH_CLUES, match.size), np.float32)
    if (kind := int(match.question.kind)) < KINDS_WITH_CLUES:
        bits = match.index.clue_grid.take(match.candidates, axis=0)
        is_clue = np.logical_and(bits & 1 << kind, match.is_unasked)
        counts = is_clue.sum(axis=1)
        values[0] = counts == 0 if kind in (Kind.TIME, Kind.AMOUNT) else 0
        values[1] = np.minimum((match.hits @ _ARE_NEAR * is_clue).max(axis=1), 1)
        values[2] = counts > 0
        values[3 + kind] = np.log1p(np.minimum(counts, 3))
    return values


@SIGNALS.add(rows=len(_KIND_GROUPS))
def kind_of_question(match: Match) -> Floats:
    return _IN_GROUP[match.question.kind]


@SIGNALS.add()
def question_length(match: Match) -> float:
    return math.log(len(match.shares))


@SIGNALS.add()
def said_beyond_the_question(match: Match) -> Floats:
    """An answer has to add something: rare words that the question lacks."""
    return np.log1p(np.vecdot(match.index.rarity.take(match.term_grid), match.is_unasked))
