"""Chooses the sentences of a long text that the network judges, by a rough count of matches."""

from typing import TYPE_CHECKING

import numpy as np

from nutgraf.arrays import Ints
from nutgraf_plugins.focusers.questions.sought import Role
from nutgraf_plugins.focusers.questions.surroundings import Around

if TYPE_CHECKING:
    from nutgraf_plugins.focusers.questions.match import Match

_MOST_CANDIDATES = 64
_NO_OTHERS = np.zeros(0, np.intp)

#: What a key of each role counts for, beside 1 for a word.
_WORTH = {
    Role.PIECE: 0.25,
    Role.PAIR: 0.3,
    Role.PAIR_WITH_A_STOP_WORD: 0.1,
    Role.RELATIVE: 0.4,
    Role.HINT: 0.25,
}
_WORTH_BY_ROLE = np.array([_WORTH.get(role, 0) for role in Role])
#: What a match counts for in each place, beside 1 in the sentence itself.
_AROUND = {Around.BEFORE: 0.25, Around.PARAGRAPH_OPENING: 0.15, Around.HEADING: 0.5}


def shortlist(match: "Match", rows: Ints, keys_of_rows: Ints, most: float) -> tuple[Ints, Ints]:
    """The candidates, and the other sentences that have this share of the question's very terms,
    themselves or in their heading. `rows` hold the keys `keys_of_rows`, which are in order."""
    index, sought = match.index, match.sought
    if len(index.sentences) <= _MOST_CANDIDATES:
        return np.arange(len(index.sentences)), _NO_OTHERS
    of_terms = slice(keys_of_rows.searchsorted(len(match.shares)))
    coverage = np.bincount(rows[of_terms], match.shares[keys_of_rows[of_terms]], index.table_size)
    # A rare relative of a common term tells no more than the term would.
    weights = np.minimum(match.key_weights / match.weights.sum(), match.shares[sought.owners])
    weights *= _WORTH_BY_ROLE[sought.roles]
    by_row = coverage + np.bincount(rows, weights[keys_of_rows], index.table_size)

    scores = by_row[index.sentences] + index.earliness
    for place, worth in _AROUND.items():
        scores += worth * by_row[index.surroundings[place]]
    candidates = np.argpartition(scores, -_MOST_CANDIDATES)[-_MOST_CANDIDATES:]
    candidates.sort()

    has_most = coverage >= most
    is_other = has_most[index.sentences] | has_most[index.surroundings[Around.HEADING]]
    is_other[candidates] = False
    return candidates, is_other.nonzero()[0]
