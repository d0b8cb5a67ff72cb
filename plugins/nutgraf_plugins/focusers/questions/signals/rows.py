"""A row by itself, whatever the question."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from nutgraf.arrays import Floats, numbered_by_appearance
from nutgraf_plugins.focusers.questions.kinds import Kind
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import (
    SIGNALS,
)

_CLOSING_MARKS = "\"'”’)）」』"


def _same_for_every_question(signal: Callable[[Match], Floats]) -> Callable[[Match], Floats]:
    @wraps(signal)
    def remembered(match: Match) -> Floats:
        known = match.index.signals
        if signal.__name__ not in known:
            known[signal.__name__] = np.asarray(signal(match), np.float32)
        return known[signal.__name__]

    return remembered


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


@SIGNALS.add(rows=3)
@_same_for_every_question
def content_words(match: Match) -> Floats:
    """Their share of the row; the share of them that are new; and how widespread they are."""
    corpus = match.corpus
    is_content, count = ~corpus.stop, corpus.content_lengths
    _, is_new = numbered_by_appearance(corpus.terms, corpus.vocabulary_size)
    holders = np.bincount(corpus.entries.terms, minlength=corpus.vocabulary_size)
    spread = np.log(np.maximum(holders, 1)) / np.log(len(corpus) + 1)
    return np.array(
        [
            count / (corpus.lengths + 1),
            corpus.sum_by_sentence(is_new & is_content) / (count + 1),
            corpus.sum_by_sentence(spread[corpus.terms] * is_content) / (count + 1),
        ]
    )
