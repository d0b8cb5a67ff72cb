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
    return _neighbour_shares(candidates, candidates.firsts - 1, candidates.joined_before)


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_after(candidates: Candidates) -> Floats:
    return _neighbour_shares(candidates, candidates.lasts + 1, candidates.joined_after)


@SIGNALS.add()
def quoted(candidates: Candidates) -> Flags:
    return candidates.quoted


def _neighbour_shares(candidates: Candidates, neighbours: Ints, joined: Flags) -> Floats:
    tags = np.where(joined, candidates.words.tags.take(neighbours, mode="clip"), _PUNCTUATION)
    return candidates.tally(tags, _NEIGHBOURS) / candidates.counts


@SIGNALS.add(rows=2 * len(Mark.ALL))
def marks_around(candidates: Candidates) -> Floats:
    """The share of its occurrences that follow each kind of punctuation, and that precede it."""
    before, after = candidates.marks_around
    tallies = [candidates.tally(marks, 1 + len(Mark.ALL))[1:] for marks in (before, after)]
    # The root lets a single occurrence show.
    return np.sqrt(np.concatenate(tallies) / candidates.counts)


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
    joined = np.concatenate([candidates.joined_before, candidates.joined_after])
    rows = (joined & ~corpus.stop.take(tokens, mode="clip")).nonzero()[0]
    sides = sides[rows]
    pairs = np.bincount(
        first_places(sides * corpus.vocabulary_size + corpus.terms[tokens[rows]]),
        minlength=len(rows),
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
