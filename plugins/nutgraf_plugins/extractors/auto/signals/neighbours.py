"""Signals for the words and punctuation on either side of a phrase."""

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints, first_places
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.marks import Mark
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS
from nutgraf_plugins.language.tagging import Tag

_PUNCTUATION = len(Tag)
_NEIGHBOURS = len(Tag) + 1


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_before(candidates: Candidates) -> Floats:
    """The share of its occurrences that follow each part of speech, or punctuation."""
    firsts = candidates.firsts
    return _neighbour_shares(candidates, firsts - 1, candidates.corpus.joined[firsts])


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_after(candidates: Candidates) -> Floats:
    lasts = candidates.lasts
    return _neighbour_shares(candidates, lasts + 1, candidates.words.joined_to_next[lasts])


@SIGNALS.add()
def quoted(candidates: Candidates) -> Flags:
    return candidates.quoted


def _neighbour_shares(candidates: Candidates, neighbours: Ints, joined: Flags) -> Floats:
    tags = np.where(joined, candidates.words.tags.take(neighbours, mode="clip"), _PUNCTUATION)
    return candidates.tally(tags, _NEIGHBOURS) / candidates.counts


@SIGNALS.add(rows=len(Mark.ALL))
def marks_before(candidates: Candidates) -> Floats:
    """The share of its occurrences that follow each kind of punctuation."""
    return np.sqrt(
        candidates.tally(candidates.marks_around[0], 1 + len(Mark.ALL))[1:] / candidates.counts
    )


@SIGNALS.add(rows=len(Mark.ALL))
def marks_after(candidates: Candidates) -> Floats:
    return np.sqrt(
        candidates.tally(candidates.marks_around[1], 1 + len(Mark.ALL))[1:] / candidates.counts
    )


@SIGNALS.add()
def share_alone(candidates: Candidates) -> Floats:
    return candidates.share_where(candidates.stands_alone)


@SIGNALS.add(rows=8)
def company(candidates: Candidates) -> Floats:
    """Which content words stand next to it, with two rows, before and after, for each measure.

    A general word has many different neighbours. A fragment mostly has the same one.
    """
    corpus, size = candidates.corpus, len(candidates)
    sides = np.concatenate([candidates.groups, candidates.groups + size])
    tokens = np.concatenate([candidates.firsts - 1, candidates.lasts + 1])
    joined = np.concatenate(
        [corpus.joined[candidates.firsts], candidates.words.joined_to_next[candidates.lasts]]
    )
    rows = (joined & ~corpus.stop.take(tokens, mode="clip")).nonzero()[0]
    sides = sides[rows]
    pairs = np.bincount(
        first_places((sides << 32) + corpus.terms[tokens[rows]]), minlength=len(rows)
    )
    commonest = np.zeros((2, size), np.intp)
    np.maximum.at(commonest.ravel(), sides, pairs)
    different = np.bincount(sides, pairs > 0, 2 * size).reshape(2, size)
    return np.concatenate(
        [
            np.log1p(different),
            commonest / (candidates.counts + 1),
            np.log1p(candidates.counts - commonest),
            np.log1p(commonest),
        ]
    )
