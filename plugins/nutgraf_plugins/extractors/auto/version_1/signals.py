"""The signals of version 1. Those that the shipped model does not use are defined here."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.language.tagging import Tag

#: A file of version 1 lists no signals: it has these.
NAMES = """
    tags_before tags_after wording share_whole times_whole repeats relative_repeats one_word
    two_words words characters words_before first_place last_place in_first_sentence word_rarity
    first_word_rarity last_word_rarity word_repeats word_weight word_place share_of_first_word
    share_of_last_word share_capitalized ends_on_acronym ends_on_name opens_on_adjective
    text_length text_is_chinese text_names text_verbs text_adjectives
""".split()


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
    occurrences = candidates.occurrences
    latest = candidates.first.copy()
    np.maximum.at(latest, occurrences.groups, occurrences.firsts)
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
    return candidates.against_best(candidates.phrases.sum_over_terms(tf_idf))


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
    return _rarities(candidates)[candidates.first_term]


@SIGNALS.add()
def last_word_rarity(candidates: Candidates) -> Floats:
    return _rarities(candidates)[candidates.last_term]


def _rarities(candidates: Candidates) -> Floats:
    """Each term's IDF, over the highest in its source."""
    idf, terms = candidates.corpus.idf, candidates.corpus.term_groups
    return idf / terms.spread(terms.max(idf))


def _mean_over_terms(candidates: Candidates, term_values: Floats) -> Floats:
    return candidates.phrases.sum_over_terms(term_values) / candidates.lengths
