"""The order and the places of the question's words in a row."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.kinds import Kind
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import (
    NEAR,
    SIGNALS,
    count_hits,
    coverage_of,
    with_shortfall,
)


@SIGNALS.add(rows=2)
def pair_coverage(match: Match) -> tuple[Floats, Floats]:
    return with_shortfall(match, coverage_of(match.pair_weights, match.pairs))


@SIGNALS.add()
def content_pair_coverage(match: Match) -> Floats:
    return coverage_of(match.pair_weights * (match.stops_in_pair == 0), match.pairs)


@SIGNALS.add()
def triple_coverage(match: Match) -> Floats:
    weights, pairs = match.pair_weights, match.pairs
    return coverage_of(weights[1:] + weights[:-1], pairs[1:] * pairs[:-1])


@SIGNALS.add()
def terms_near_each_other(match: Match) -> Floats:
    hits, rows, terms = match.hits, match.hit_rows, match.corpus.terms[match.hits]
    near = (hits[1:] - hits[:-1] <= NEAR) & (rows[1:] == rows[:-1]) & (terms[1:] != terms[:-1])
    return np.minimum(1, np.bincount(rows[1:], near, match.index.size) / len(match.shares))


@SIGNALS.add()
def opens_on_a_term(match: Match) -> Floats:
    return count_hits(match, match.hits - match.corpus.offsets[match.hit_rows] <= NEAR) > 0


@SIGNALS.add()
def defines_a_term(match: Match) -> Floats:
    follows = match.index.clues[Kind.DEFINITION].take(match.hits + 1, mode="clip")
    return count_hits(match, follows) > 0


@SIGNALS.add()
def longest_run(match: Match) -> Floats:
    """The most pairs, one after another in the question, that the row holds."""
    run = longest = np.zeros(match.index.size, np.float32)
    for holders in match.pairs:
        run = (run + 1) * holders
        longest = np.maximum(longest, run)
    return np.log1p(longest)
