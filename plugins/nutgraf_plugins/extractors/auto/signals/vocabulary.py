"""Signals for what is known of the words of a phrase."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.kinds import Kind
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS

_KINDS = np.array(Kind.ALL)[:, None]


@SIGNALS.add()
def word_rarity(candidates: Candidates) -> Floats:
    return candidates.mean_over_terms(candidates.words.term_rarities)


@SIGNALS.add()
def first_word_rarity(candidates: Candidates) -> Floats:
    return candidates.words.term_rarities[candidates.first_term]


@SIGNALS.add()
def last_word_rarity(candidates: Candidates) -> Floats:
    return candidates.words.term_rarities[candidates.last_term]


@SIGNALS.add()
def word_repeats(candidates: Candidates) -> Floats:
    return candidates.mean_over_terms(candidates.words.term_log_counts)


@SIGNALS.add()
def word_weight(candidates: Candidates) -> Floats:
    """The sum of its words' tf-idf, against the best phrase's."""
    tf_idf = candidates.words.term_rarities * candidates.words.term_log_counts
    return candidates.against_best(candidates.phrases.sum_over_terms(tf_idf))


@SIGNALS.add()
def word_place(candidates: Candidates) -> Floats:
    """How far into the text its words first occur."""
    corpus = candidates.corpus
    earliest = np.full(corpus.vocabulary_size, len(corpus.terms))
    np.minimum.at(earliest, corpus.terms, corpus.token_groups.places)
    return candidates.mean_over_terms(np.log1p(earliest))


@SIGNALS.add(rows=len(_KINDS))
def kind_of_only_word(candidates: Candidates) -> Flags:
    return np.equal(candidates.last_kinds * (candidates.lengths == 1), _KINDS)


@SIGNALS.add(rows=len(_KINDS))
def kind_of_first_word(candidates: Candidates) -> Flags:
    return np.equal(candidates.first_kinds * (candidates.lengths > 1), _KINDS)


@SIGNALS.add(rows=len(_KINDS))
def kind_of_last_word(candidates: Candidates) -> Flags:
    return np.equal(candidates.last_kinds * (candidates.lengths > 1), _KINDS)


@SIGNALS.add()
def wording(candidates: Candidates) -> Floats:
    """The sum of the weights of the words in and around it."""
    return candidates.learned[experience.WEIGHT]


@SIGNALS.add()
def times_seen(candidates: Candidates) -> Floats:
    """How many of the training texts' families have this phrase."""
    return candidates.learned[experience.TIMES_SEEN]


@SIGNALS.add()
def times_chosen(candidates: Candidates) -> Floats:
    """In how many of those it was a keyword."""
    return candidates.learned[experience.TIMES_CHOSEN]


@SIGNALS.add(rows=2)
def words_seen(candidates: Candidates) -> Floats:
    """How general its first and its last word are."""
    return candidates.learned[experience.FIRST_WORD_SEEN :]
