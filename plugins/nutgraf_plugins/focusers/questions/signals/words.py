"""How much of the question a row holds."""

import numpy as np

from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS, coverage_of, with_shortfall

#: What a stop word's piece weighs, beside any other.
_STOP_WEIGHT = 0.2
#: How sharply a row's standing as a rival rises with its coverage.
_RIVALRY = 6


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


@SIGNALS.add(rows=2)
def piece_coverage(match: Match) -> tuple[Floats, Floats]:
    """As it is; and lowered for a long row, as BM25 does it, beside the best row's."""
    weights = match.idf(match.pieces) * np.where(match.question.piece_is_stop, _STOP_WEIGHT, 1)
    values, lengths = coverage_of(weights, match.pieces), match.index.lengths
    for_length = values / (1.3 + 0.9 * lengths / (lengths.mean() or 1))
    return values, for_length / (for_length.max() or 1)


@SIGNALS.add()
def heavy_term_coverage(match: Match) -> Floats:
    return coverage_of(np.square(match.shares), match.loose)


@SIGNALS.add()
def rank_by_coverage(match: Match) -> Floats:
    ranks = np.empty(match.index.size)
    ranks[best_first(match.coverage)] = np.arange(match.index.size)
    return np.log1p(ranks)


@SIGNALS.add(rows=2)
def coverage_that_rivals_lack(match: Match) -> tuple[Floats, Floats]:
    """Of terms and of pairs. What all the likely sentences hold cannot decide between them."""
    rivals = np.exp(_RIVALRY * match.coverage) * ~match.corpus.is_heading
    rivals /= rivals.sum()
    terms = (match.shares * (1 - match.loose @ rivals)) @ match.loose
    pairs = (match.pair_weights * (1 - match.pairs @ rivals)) @ match.pairs
    return terms, pairs / (match.pair_weights.sum() or 1)
