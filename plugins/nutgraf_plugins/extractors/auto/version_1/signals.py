"""The signals of version 1. It shares some with the sieve."""

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals import sieve
from nutgraf_plugins.language.tagging import Tag, capitals
from nutgraf_plugins.learning.signals import SignalRegistry

#: A file of version 1 lists no signals: it has these.
NAMES = """
    tags_before tags_after wording share_whole times_whole repeats relative_repeats one_word
    two_words words characters words_before first_place last_place in_first_sentence word_rarity
    first_word_rarity last_word_rarity word_repeats word_weight word_place share_of_first_word
    share_of_last_word share_capitalized ends_on_acronym ends_on_name opens_on_adjective
    text_length text_is_chinese text_names text_verbs text_adjectives
""".split()
_NEIGHBOURS = len(Tag) + 1
WORDING_ROW = 2 * _NEIGHBOURS

SIGNALS = SignalRegistry[Candidates]()
for _shared in (
    sieve.times_whole,
    sieve.repeats,
    sieve.words,
    sieve.characters,
    sieve.words_before,
    sieve.share_capitalized,
    sieve.text_length,
    sieve.text_is_chinese,
):
    SIGNALS.add()(_shared)


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_before(candidates: Candidates) -> Floats:
    """The share of its occurrences that follow each part of speech, or punctuation."""
    firsts = candidates.firsts
    return _neighbour_shares(candidates, firsts - 1, candidates.corpus.joined[firsts])


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_after(candidates: Candidates) -> Floats:
    lasts = candidates.lasts
    return _neighbour_shares(candidates, lasts + 1, candidates.words.joined_to_next[lasts])


def _neighbour_shares(candidates: Candidates, neighbours: Ints, joined: Flags) -> Floats:
    tags = np.where(joined, candidates.words.tags.take(neighbours, mode="clip"), len(Tag))
    return candidates.tally(tags, _NEIGHBOURS) / candidates.counts


@SIGNALS.add()
def wording(candidates: Candidates) -> float:
    """The model fills this row in, from its word table."""
    return 0.0


@SIGNALS.add()
def relative_repeats(candidates: Candidates) -> Floats:
    return _against_best(candidates, sieve.repeats(candidates))


@SIGNALS.add()
def share_of_first_word(candidates: Candidates) -> Floats:
    return sieve.shares_of_words(candidates)[0]


@SIGNALS.add()
def share_of_last_word(candidates: Candidates) -> Floats:
    return sieve.shares_of_words(candidates)[1]


@SIGNALS.add()
def in_first_sentence(candidates: Candidates) -> Flags:
    return candidates.in_first_sentence


@SIGNALS.add()
def ends_on_acronym(candidates: Candidates) -> Flags:
    return capitals(candidates.corpus)[1][candidates.last]


@SIGNALS.add()
def one_word(candidates: Candidates) -> Flags:
    return candidates.lengths == 1


@SIGNALS.add()
def share_whole(candidates: Candidates) -> Floats:
    return candidates.whole_counts / candidates.counts


@SIGNALS.add()
def two_words(candidates: Candidates) -> Flags:
    return candidates.lengths == 2


@SIGNALS.add()
def opens_on_adjective(candidates: Candidates) -> Flags:
    return candidates.words.tags[candidates.first] == Tag.ADJECTIVE.value


@SIGNALS.add()
def ends_on_name(candidates: Candidates) -> Flags:
    return candidates.words.tags[candidates.last] == Tag.NAME.value


@SIGNALS.add()
def first_place(candidates: Candidates) -> Floats:
    return (candidates.first - candidates.text_starts) / candidates.text_lengths


@SIGNALS.add()
def last_place(candidates: Candidates) -> Floats:
    latest = candidates.firsts[candidates.offsets + candidates.counts - 1]
    return (latest - candidates.text_starts) / candidates.text_lengths


@SIGNALS.add()
def word_rarity(candidates: Candidates) -> Floats:
    return _mean_over_terms(candidates, _rarities(candidates))


@SIGNALS.add()
def word_repeats(candidates: Candidates) -> Floats:
    return _mean_over_terms(candidates, np.log1p(candidates.corpus.frequencies))


@SIGNALS.add()
def word_weight(candidates: Candidates) -> Floats:
    """The sum of its words' tf-idf, against the best phrase's."""
    tf_idf = _rarities(candidates) * np.log1p(candidates.corpus.frequencies)
    return _against_best(candidates, candidates.sum_over_terms(tf_idf))


@SIGNALS.add()
def word_place(candidates: Candidates) -> Floats:
    """How far into the text its words first occur."""
    corpus = candidates.corpus
    earliest = np.full(corpus.vocabulary_size, len(corpus.terms))
    np.minimum.at(earliest, corpus.terms, corpus.token_groups.places)
    return _mean_over_terms(candidates, np.log1p(earliest))


@SIGNALS.add()
def text_names(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.NAME)


@SIGNALS.add()
def text_verbs(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.VERB)


@SIGNALS.add()
def text_adjectives(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.ADJECTIVE)


def _share_of_text(candidates: Candidates, tag: Tag) -> Floats:
    counts = candidates.corpus.token_groups.sum(candidates.words.tags == tag.value)
    return candidates.by_source.spread(counts) / candidates.text_lengths


@SIGNALS.add()
def first_word_rarity(candidates: Candidates) -> Floats:
    return _rarities(candidates)[candidates.outer_terms[0]]


@SIGNALS.add()
def last_word_rarity(candidates: Candidates) -> Floats:
    return _rarities(candidates)[candidates.outer_terms[1]]


def _rarities(candidates: Candidates) -> Floats:
    """Each term's IDF, over the highest in its source."""
    idf, terms = candidates.corpus.idf, candidates.corpus.term_groups
    return idf / terms.spread(terms.max(idf))


def _against_best(candidates: Candidates, values: Floats) -> Floats:
    """Each phrase's value, over the highest in its source."""
    sources = candidates.by_source
    return values / sources.spread(np.maximum(sources.max(values), 1e-9))


def _mean_over_terms(candidates: Candidates, term_values: Floats) -> Floats:
    return candidates.sum_over_terms(term_values) / candidates.lengths
