"""What the focus sees of each row of a text, given a question.

A *coverage* is the share of the question's weight that a row holds, from 0 to 1.
"""

from collections.abc import Callable
from functools import wraps

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.kinds import KINDS_WITH_CLUES, Kind
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.learning.signals import SignalRegistry

SIGNALS = SignalRegistry[Match]()

#: Tokens this many places apart, or fewer, are near each other.
_NEAR = 3
_CLOSING_MARKS = "\"'”’)）」』"


def _coverage(weights: Floats, table: Floats) -> Floats:
    return weights @ table / (weights.sum() or 1)


def _with_shortfall(match: Match, values: Floats) -> tuple[Floats, Floats]:
    """The values, and how far each is below the best sentence's."""
    return values, values - values[match.index.sentences].max()


def _count_hits(match: Match, counted: Floats) -> Floats:
    return np.bincount(match.hit_rows, counted, match.index.size)


def _same_for_every_question(signal: Callable[[Match], Floats]) -> Callable[[Match], Floats]:
    @wraps(signal)
    def remembered(match: Match) -> Floats:
        known = match.index.signals
        if signal.__name__ not in known:
            known[signal.__name__] = np.asarray(signal(match), np.float32)
        return known[signal.__name__]

    return remembered


# The question's words in the row


@SIGNALS.add()
def associated_words(match: Match) -> Floats:
    values = match.associations.of_rows(match.corpus, match.question.corpus)
    return values - values.sum() / len(values)


@SIGNALS.add(rows=2)
def coverage(match: Match) -> tuple[Floats, Floats]:
    return _with_shortfall(match, match.coverage)


@SIGNALS.add()
def exact_coverage(match: Match) -> Floats:
    return match.shares @ match.exact


@SIGNALS.add()
def unweighted_coverage(match: Match) -> Floats:
    return _coverage(match.question.weights, match.loose)


@SIGNALS.add()
def rare_word_coverage(match: Match) -> Floats:
    return _coverage(match.shares * match.question.rarity, match.loose)


@SIGNALS.add()
def coverage_near_the_question_word(match: Match) -> Floats:
    return _coverage(match.shares * match.question.nearness, match.loose)


@SIGNALS.add()
def missing_names(match: Match) -> Floats:
    return _coverage(match.shares * match.question.is_name, 1 - match.loose)


@SIGNALS.add(rows=2)
def first_and_last_term(match: Match) -> Floats:
    return match.loose[[0, -1]] * match.weights[[0, -1], None]


@SIGNALS.add()
def heaviest_missing_term(match: Match) -> Floats:
    """Of the terms that stand somewhere in the text."""
    missing = match.loose.max(1, keepdims=True) - match.loose
    return (missing * match.weights[:, None]).max(0) / np.log(match.index.size + 2)


@SIGNALS.add()
def weight_found(match: Match) -> Floats:
    return np.log1p(match.weights @ match.loose)


@SIGNALS.add()
def density(match: Match) -> Floats:
    return np.minimum(1, match.exact.sum(0) / (match.corpus.content_lengths + 1))


@SIGNALS.add()
def stop_word_coverage(match: Match) -> Floats:
    return _coverage(match.idf(match.pieces) * match.question.piece_is_stop, match.pieces)


# Their order and their places


@SIGNALS.add(rows=2)
def pair_coverage(match: Match) -> tuple[Floats, Floats]:
    return _with_shortfall(match, _coverage(match.pair_weights, match.pairs))


@SIGNALS.add()
def content_pair_coverage(match: Match) -> Floats:
    return _coverage(match.pair_weights * (match.stops_in_pair == 0), match.pairs)


@SIGNALS.add()
def triple_coverage(match: Match) -> Floats:
    weights, pairs = match.pair_weights, match.pairs
    return _coverage(weights[1:] + weights[:-1], pairs[1:] * pairs[:-1])


@SIGNALS.add()
def terms_near_each_other(match: Match) -> Floats:
    hits, rows, terms = match.hits, match.hit_rows, match.corpus.terms[match.hits]
    near = (hits[1:] - hits[:-1] <= _NEAR) & (rows[1:] == rows[:-1]) & (terms[1:] != terms[:-1])
    return np.minimum(1, np.bincount(rows[1:], near, match.index.size) / len(match.shares))


@SIGNALS.add()
def opens_on_a_term(match: Match) -> Floats:
    return _count_hits(match, match.hits - match.corpus.offsets[match.hit_rows] <= _NEAR) > 0


@SIGNALS.add()
def defines_a_term(match: Match) -> Floats:
    follows = match.index.clues[Kind.DEFINITION].take(match.hits + 1, mode="clip")
    return _count_hits(match, follows) > 0


# The question's words around the row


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
    return _with_shortfall(match, (match.shares @ table)[match.index.paragraphs])


@SIGNALS.add()
def paragraph_pair_coverage(match: Match) -> Floats:
    table = np.maximum.reduceat(match.pairs, match.index.paragraph_starts, axis=1)
    return _coverage(match.pair_weights, table)[match.index.paragraphs]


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
    values[:2] = _with_shortfall(match, _coverage(match.shares * (1.05 - topic), match.loose))
    values[2] = match.shares @ topic
    return values


# The kind of answer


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
        starts = np.maximum(match.hits - _NEAR, offsets[match.hit_rows])
        ends = np.minimum(match.hits + _NEAR + 1, offsets[match.hit_rows + 1])
        is_near = clues.searchsorted(ends) > clues.searchsorted(starts)
        values[1] = np.minimum(_count_hits(match, is_near), 3)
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


# The row itself


@SIGNALS.add()
@_same_for_every_question
def length(match: Match) -> Floats:
    # A block of code may be far longer than any sentence that the model has seen.
    return np.log1p(np.minimum(match.index.lengths, 80))


@SIGNALS.add(rows=2)
@_same_for_every_question
def place_in_text(match: Match) -> Floats:
    before = np.maximum((~match.corpus.is_heading).cumsum() - 1, 0)
    return np.array([1 / (1 + before), before / len(before)])


@SIGNALS.add(rows=3)
@_same_for_every_question
def place_in_paragraph_and_section(match: Match) -> Floats:
    """How near the row is to the start of each, and the paragraph's length."""
    index, rows = match.index, np.arange(match.index.size)
    in_section = (index.headings >= 0) / np.maximum(rows - index.headings, 1)
    size = np.minimum(np.bincount(index.paragraphs), 30)[index.paragraphs]
    return np.array([1 / (1 + rows - index.paragraph_firsts), in_section, np.log(size)])


@SIGNALS.add()
@_same_for_every_question
def opens_on_a_pronoun(match: Match) -> Floats:
    return match.index.opens_on_pronoun


@SIGNALS.add(rows=3)
@_same_for_every_question
def ending(match: Match) -> Floats:
    """A statement, a question, or a colon. A table's row and a block of code count as the first."""
    corpus = match.corpus
    is_extra = [block.kind in ("table_row", "code") for block in corpus.prose.blocks]
    marks = np.array([text.rstrip(_CLOSING_MARKS)[-1:] for text in corpus.texts], "U1")
    marks[np.array(is_extra)[corpus.blocks]] = "."
    return (marks == np.array([*".?:。？："])[:, None]).reshape(2, 3, -1).any(0)


@SIGNALS.add(rows=2)
@_same_for_every_question
def numbers_and_names(match: Match) -> Floats:
    clues = match.index.clues[[Kind.AMOUNT, Kind.PERSON]]
    return np.log1p(np.minimum(list(map(match.corpus.sum_by_sentence, clues)), 3))
