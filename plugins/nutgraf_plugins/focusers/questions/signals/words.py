"""How much of the question a candidate holds."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import (
    SIGNALS,
    TINY,
    as_shares,
    with_shortfalls,
)
from nutgraf_plugins.focusers.questions.sought import Role
from nutgraf_plugins.focusers.questions.surroundings import Around

#: Ways to weigh keys by their roles: the pieces, the pairs, the stop words, and the very terms.
_MIXES: list[dict[Role, float]] = [
    {Role.PIECE: 1, Role.STOP_PIECE: 0.2},
    {Role.PAIR: 1, Role.PAIR_WITH_A_STOP_WORD: 0.5, Role.PAIR_OF_STOP_WORDS: 0.2},
    {Role.STOP_PIECE: 1},
    {Role.WORD: 1},
]
_MIX_TABLE = np.array([[mix.get(role, 0) for role in Role] for mix in _MIXES], np.float32)
_PIECES, _PAIRS = 0, 1
#: How sharply a candidate's standing as a rival rises with its coverage.
_RIVALRY = 6
_LEFT_AND_RIGHT = np.array([[-1], [1]], np.float32)
#: A sentence opens with so many tokens.
_OPENING = 4


@SIGNALS.add(rows=3)
def terms_missing(match: Match) -> Floats:
    """Weighted by rarity in the language, by nearness to the word that asks, and for names."""
    question = match.question
    rarity = np.where(match.term_ids < 0, 1, match.index.rarity[match.term_ids])
    weights = [
        question.weights * rarity * rarity,
        match.shares * question.nearness,
        match.shares * question.is_name,
    ]
    return as_shares(np.array(weights, np.float32)) @ (1 - match.terms)


@SIGNALS.add(rows=3 * len(_MIXES) + 4)
def key_coverages(match: Match) -> Floats:
    """For each mix: the coverage, its shortfall, and the coverage of what the likeliest candidates
    lack, since what they all hold cannot decide between them. Then the pieces again, lowered for
    a long sentence as BM25 does it; the pairs in the paragraph; and those on each side of the word
    that asks."""
    sought = match.sought
    weights = _MIX_TABLE.take(sought.roles, axis=1) * match.key_weights
    shares = as_shares(weights)
    coverages = shares @ match.keys
    rivals = np.exp(_RIVALRY * match.coverage)
    lacked = 1 - match.keys @ rivals / rivals.sum()
    for_length = coverages[_PIECES] / match.index.saturations[match.candidates]
    sides = np.maximum(_LEFT_AND_RIGHT * sought.sides, 0) * weights[_PAIRS]
    return np.concatenate(
        [
            with_shortfalls(coverages),
            (shares * lacked) @ match.keys,
            for_length[None] / (for_length.max() + TINY),
            shares[_PAIRS, None] @ match.keys_around[Around.PARAGRAPH],
            sides @ match.keys / match.index.idf[0],
        ]
    )


@SIGNALS.add(rows=2)
def first_and_last_term(match: Match) -> tuple[Floats, Floats]:
    return match.terms[0] * match.weights[0], match.terms[-1] * match.weights[-1]


@SIGNALS.add()
def weight_found(match: Match) -> Floats:
    return np.log1p(match.weights @ match.terms)


@SIGNALS.add()
def hints_at_missing_terms(match: Match) -> Floats | float:
    if not (is_hint := match.sought.roles == Role.HINT.value).any():
        return 0
    hinted = (match.strengths * is_hint) @ match.keys
    return match.shares @ np.logical_and(hinted, match.exact == 0)


@SIGNALS.add()
def rank_by_coverage(match: Match) -> Floats:
    return np.log1p((-match.coverage).round(5).argsort(kind="stable").argsort())


@SIGNALS.add()
def early_mentions(match: Match) -> Floats:
    """A term counts whole in the first candidate that has it, half in the second, and so on."""
    return match.shares @ (match.exact / (match.exact.cumsum(axis=1) + TINY))


@SIGNALS.add()
def opens_on_the_question(match: Match) -> Floats:
    return match.hits[:, :_OPENING].sum(axis=1)
