"""Signals for how often a phrase occurs."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS


@SIGNALS.add()
def repeats(candidates: Candidates) -> Floats:
    return candidates.log_counts


@SIGNALS.add()
def relative_repeats(candidates: Candidates) -> Floats:
    return candidates.against_best(candidates.log_counts)


@SIGNALS.add()
def once(candidates: Candidates) -> Flags:
    return candidates.counts == 1


@SIGNALS.add()
def share_whole(candidates: Candidates) -> Floats:
    return candidates.whole_counts / candidates.counts


@SIGNALS.add()
def times_whole(candidates: Candidates) -> Floats:
    return np.log1p(candidates.whole_counts)


@SIGNALS.add()
def share_of_first_word(candidates: Candidates) -> Floats:
    """Of all the times that its first word occurs, the share that are in this phrase."""
    return candidates.counts / candidates.words.term_counts[candidates.first_term]


@SIGNALS.add()
def share_of_last_word(candidates: Candidates) -> Floats:
    return candidates.counts / candidates.words.term_counts[candidates.last_term]


@SIGNALS.add(rows=2)
def spread(candidates: Candidates) -> Floats:
    """In how many blocks it occurs, and in how many sections."""
    corpus, order = candidates.corpus, candidates.groups.argsort(kind="stable")
    groups, sentences = candidates.groups[order], corpus.token_sentences[candidates.firsts[order]]
    is_same = groups[1:] == groups[:-1]
    rows = []
    for units in corpus.blocks[sentences], corpus.is_heading.cumsum()[sentences]:
        rows.append(np.bincount(groups[1:], is_same & (units[1:] != units[:-1]), len(candidates)))
    return np.log1p(rows)
