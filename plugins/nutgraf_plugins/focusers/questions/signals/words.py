"""How much of the question a row holds."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS, coverage_of, with_shortfall


@SIGNALS.add()
def associated_words(match: Match) -> Floats:
    values = match.associations.of_rows(match.corpus, match.question.corpus)
    return values - values.sum() / len(values)


@SIGNALS.add(rows=2)
def coverage(match: Match) -> tuple[Floats, Floats]:
    return with_shortfall(match, match.coverage)


@SIGNALS.add()
def exact_coverage(match: Match) -> Floats:
    return match.shares @ match.exact


@SIGNALS.add()
def unweighted_coverage(match: Match) -> Floats:
    return coverage_of(match.question.weights, match.loose)


@SIGNALS.add()
def rare_word_coverage(match: Match) -> Floats:
    return coverage_of(match.shares * match.question.rarity, match.loose)


@SIGNALS.add()
def coverage_near_the_question_word(match: Match) -> Floats:
    return coverage_of(match.shares * match.question.nearness, match.loose)


@SIGNALS.add()
def missing_names(match: Match) -> Floats:
    return coverage_of(match.shares * match.question.is_name, 1 - match.loose)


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
    return coverage_of(match.idf(match.pieces) * match.question.piece_is_stop, match.pieces)
