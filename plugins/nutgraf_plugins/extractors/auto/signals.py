"""What the default extractor sees of each candidate phrase. A released signal keeps its meaning."""

import math

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.language.tagging import Tag
from nutgraf_plugins.learning.signals import SignalRegistry

SIGNALS = SignalRegistry[Candidates]()

_PUNCTUATION = len(Tag)
_NEIGHBOURS = len(Tag) + 1
_LONG_TEXT = 8000


# Its neighbours


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_before(candidates: Candidates) -> Floats:
    """The share of its occurrences that follow each part of speech, or punctuation."""
    firsts = candidates.firsts
    return _neighbour_shares(candidates, firsts - 1, candidates.corpus.joined[firsts])


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_after(candidates: Candidates) -> Floats:
    after = candidates.next_tokens
    return _neighbour_shares(candidates, after, candidates.corpus.joined[after])


def _neighbour_shares(candidates: Candidates, neighbours: Ints, joined: Flags) -> Floats:
    tags, size = np.where(joined, candidates.tags[neighbours], _PUNCTUATION), len(candidates)
    cells = np.bincount(tags * size + candidates.phrases.groups, minlength=_NEIGHBOURS * size)
    return cells.reshape(_NEIGHBOURS, size) / candidates.counts


@SIGNALS.add()
def wording(candidates: Candidates) -> Floats:
    """What the model has learned of the words in and around it."""
    return candidates.wording


# How often it occurs


@SIGNALS.add()
def share_whole(candidates: Candidates) -> Floats:
    return candidates.whole_counts / candidates.counts


@SIGNALS.add()
def times_whole(candidates: Candidates) -> Floats:
    return np.log1p(candidates.whole_counts)


@SIGNALS.add()
def repeats(candidates: Candidates) -> Floats:
    return candidates.log_counts


@SIGNALS.add()
def relative_repeats(candidates: Candidates) -> Floats:
    return candidates.log_counts / candidates.log_counts.max()


@SIGNALS.add()
def share_of_first_word(candidates: Candidates) -> Floats:
    """Of all the times that its first word occurs, the share that are in this phrase."""
    return candidates.counts / candidates.corpus.frequencies[candidates.first_term]


@SIGNALS.add()
def share_of_last_word(candidates: Candidates) -> Floats:
    return candidates.counts / candidates.corpus.frequencies[candidates.last_term]


# Its shape


@SIGNALS.add()
def one_word(candidates: Candidates) -> Flags:
    return candidates.lengths == 1


@SIGNALS.add()
def two_words(candidates: Candidates) -> Flags:
    return candidates.lengths == 2


@SIGNALS.add()
def words(candidates: Candidates) -> Ints:
    return candidates.lengths


@SIGNALS.add()
def characters(candidates: Candidates) -> Floats:
    corpus = candidates.corpus
    return np.log(corpus.token_ends[candidates.last] - corpus.token_starts[candidates.first])


@SIGNALS.add()
def share_capitalized(candidates: Candidates) -> Floats:
    """A capital counts only where it does not follow punctuation."""
    inner_capital = candidates.capitalized & candidates.corpus.joined
    return candidates.count_where(inner_capital[candidates.firsts]) / candidates.counts


@SIGNALS.add()
def ends_on_acronym(candidates: Candidates) -> Flags:
    return candidates.all_capitals[candidates.last]


@SIGNALS.add()
def ends_on_name(candidates: Candidates) -> Flags:
    return candidates.tags[candidates.last] == Tag.NAME.value


@SIGNALS.add()
def opens_on_adjective(candidates: Candidates) -> Flags:
    return candidates.tags[candidates.first] == Tag.ADJECTIVE.value


# Where it stands


@SIGNALS.add()
def words_before(candidates: Candidates) -> Floats:
    return np.log1p(candidates.first)


@SIGNALS.add()
def first_place(candidates: Candidates) -> Floats:
    return candidates.first / len(candidates.tags)


@SIGNALS.add()
def last_place(candidates: Candidates) -> Floats:
    latest = candidates.first.copy()
    np.maximum.at(latest, candidates.phrases.groups, candidates.firsts)
    return latest / len(candidates.tags)


@SIGNALS.add()
def in_first_sentence(candidates: Candidates) -> Flags:
    return candidates.first < candidates.corpus.offsets[1]


# Its words


@SIGNALS.add()
def word_rarity(candidates: Candidates) -> Floats:
    return candidates.mean_over_terms(candidates.term_rarities)


@SIGNALS.add()
def first_word_rarity(candidates: Candidates) -> Floats:
    return candidates.term_rarities[candidates.first_term]


@SIGNALS.add()
def last_word_rarity(candidates: Candidates) -> Floats:
    return candidates.term_rarities[candidates.last_term]


@SIGNALS.add()
def word_repeats(candidates: Candidates) -> Floats:
    return candidates.mean_over_terms(candidates.term_log_counts)


@SIGNALS.add()
def word_weight(candidates: Candidates) -> Floats:
    """The sum of its words' tf-idf, against the best phrase's."""
    tf_idf = candidates.term_rarities * candidates.term_log_counts
    weights = candidates.phrases.sum_over_terms(tf_idf)
    return weights / weights.max()


@SIGNALS.add()
def word_place(candidates: Candidates) -> Floats:
    """How far into the text its words first occur."""
    corpus, size = candidates.corpus, len(candidates.tags)
    earliest = np.full(corpus.vocabulary_size, size)
    np.minimum.at(earliest, corpus.terms, np.arange(size))
    return candidates.mean_over_terms(np.log1p(earliest))


# The whole text


@SIGNALS.add()
def text_length(candidates: Candidates) -> float:
    return math.log(min(len(candidates.tags), _LONG_TEXT))


@SIGNALS.add()
def text_is_chinese(candidates: Candidates) -> bool:
    return candidates.corpus.language == "zh"


@SIGNALS.add()
def text_names(candidates: Candidates) -> float:
    return float(candidates.tag_shares[Tag.NAME])


@SIGNALS.add()
def text_verbs(candidates: Candidates) -> float:
    return float(candidates.tag_shares[Tag.VERB])


@SIGNALS.add()
def text_adjectives(candidates: Candidates) -> float:
    return float(candidates.tag_shares[Tag.ADJECTIVE])
