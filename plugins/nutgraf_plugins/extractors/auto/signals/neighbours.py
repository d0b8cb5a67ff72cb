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
    occurrences = candidates.occurrences
    return _neighbour_shares(candidates, occurrences.firsts - 1, occurrences.joined_before)


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_after(candidates: Candidates) -> Floats:
    occurrences = candidates.occurrences
    return _neighbour_shares(candidates, occurrences.lasts + 1, occurrences.joined_after)


@SIGNALS.add()
def quoted(candidates: Candidates) -> Flags:
    return candidates.quoted


def _neighbour_shares(candidates: Candidates, neighbours: Ints, joined: Flags) -> Floats:
    tags = np.where(joined, candidates.words.tags.take(neighbours, mode="clip"), _PUNCTUATION)
    return candidates.tally(tags, _NEIGHBOURS) / candidates.counts


@SIGNALS.add(rows=2 * len(Mark.ALL))
def marks_around(candidates: Candidates) -> Floats:
    """The share of its occurrences that follow each kind of punctuation, and that precede it."""
    before, after = candidates.occurrences.marks_around
    tallies = [candidates.tally(marks, 1 + len(Mark.ALL))[1:] for marks in (before, after)]
    # The root lets a single occurrence show.
    return np.sqrt(np.concatenate(tallies) / candidates.counts)


@SIGNALS.add()
def share_alone(candidates: Candidates) -> Floats:
    return candidates.share_where(candidates.occurrences.stands_alone)


@SIGNALS.add(rows=8)
def company(candidates: Candidates) -> Floats:
    """Which content words stand next to it, with two rows, before and after, for each measure.

    A general word has many different neighbours. A fragment mostly has the same one.
    """
    occurrences = candidates.occurrences
    corpus, size = candidates.corpus, len(candidates)
    sides = np.concatenate([occurrences.groups, occurrences.groups + size])
    tokens = np.concatenate([occurrences.firsts - 1, occurrences.lasts + 1])
    joined = np.concatenate([occurrences.joined_before, occurrences.joined_after])
    rows = (joined & ~corpus.stop.take(tokens, mode="clip")).nonzero()[0]
    sides = sides[rows]
    # Each pairing of a side with a word has its count at the place where it first occurs.
    pairings = first_places(sides * corpus.vocabulary_size + corpus.terms[tokens[rows]])
    times = np.bincount(pairings, minlength=len(rows))
    commonest = np.zeros((2, size), np.intp)
    np.maximum.at(commonest.ravel(), sides, times)
    different = np.bincount(sides, times > 0, 2 * size).reshape(2, size)
    counts, others = candidates.counts, candidates.counts - commonest
    measures = np.log1p(different), commonest / (counts + 1), np.log1p(others), np.log1p(commonest)
    return np.concatenate(measures)
