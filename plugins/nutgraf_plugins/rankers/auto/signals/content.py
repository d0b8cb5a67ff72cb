"""Signals of what a sentence is about, beside the rest of its text."""

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

signal = SENTENCE_SIGNALS.add


@signal("salient words")
def salience(text: Facts) -> Floats:
    return np.log1p(text.salience)


@signal("salient words")
def salience_per_token(text: Facts) -> Floats:
    return text.salience / text.lengths


@signal("salient words")
def relative_salience(text: Facts) -> Floats:
    return text.share_of_highest(text.salience)


@signal("salient words")
def relative_salience_per_token(text: Facts) -> Floats:
    return text.share_of_highest(text.salience / (text.lengths + 8))


@signal("new words")
def new_terms(text: Facts) -> Floats:
    """The share of its terms that it is the first to use."""
    return text.sum_of_entries(text.introduces) / text.distinct_terms


@signal("new words")
def new_terms_taken_up(text: Facts) -> Floats:
    """How much the text goes on about the terms that it introduces."""
    later = np.log(text.corpus.sentence_frequencies[text.corpus.entries.terms])
    return text.share_of_highest(text.sum_of_entries(text.introduces * later))


@signal("centrality")
def relative_centrality(text: Facts) -> Floats:
    return text.share_of_highest(text.centrality)


@signal("centrality")
def commonness(text: Facts) -> Floats:
    return text.commonness


@signal("resemblance to the opening")
def likeness_to_opening(text: Facts) -> Floats:
    return text.likeness_to_opening


@signal("rare words")
def rare_terms(text: Facts) -> Floats:
    return text.sum_of_terms(text.rarity) / text.distinct_terms


@signal("repeated phrases")
def repeated_phrases(text: Facts) -> Floats:
    return text.phrase_repeats


@signal("repeated phrases")
def relative_repeated_phrases(text: Facts) -> Floats:
    return text.share_of_highest(text.phrase_repeats)


@signal("salient words")
def relative_main_terms(text: Facts) -> Floats:
    return text.share_of_highest(text.main_terms)


@signal("salient words")
def main_terms(text: Facts) -> Floats:
    """The share of its text's likeliest terms that it has."""
    sources = text.corpus.term_groups
    whole = sources.sum(text.term_chances**2 * (text.corpus.frequencies > 0)) + 1e-9
    return text.main_terms / text.sources.spread(whole)


@signal("salient words")
def main_term_as_subject(text: Facts) -> Floats:
    corpus, tokens = text.corpus, text.opening_tokens
    chances = text.term_chances[corpus.terms[tokens]] * ~corpus.stop[tokens]
    return np.bincount(corpus.token_sentences[tokens], chances, text.size)


@signal("new words")
def new_main_terms(text: Facts) -> Floats:
    """The salience of the terms that it is the first sentence to use. Labels use up none."""
    sentences, terms, _ = text.corpus.entries
    first_sentences = np.full(text.corpus.vocabulary_size, text.size)
    np.minimum.at(first_sentences, terms, np.where(text.is_label, text.size, text.rows)[sentences])
    brought = np.bincount(first_sentences, text.term_chances, text.size + 1)[:-1]
    return brought / text.sources.spread(text.sources.sum(brought) + 1e-9)


@signal("words of the title and headings")
def title_terms(text: Facts) -> Floats:
    """How much of the title it repeats, with rare words counting for more."""
    return text.share_of_highest(text.sum_of_terms(text.in_title * text.rarity))


@signal("words of the title and headings")
def heading_terms(text: Facts) -> Floats:
    """The share of its terms that some heading has."""
    return text.sum_of_terms(np.minimum(text.in_headings, 1)) / text.distinct_terms


@signal("words of the title and headings")
def own_heading_terms(text: Facts) -> Floats | int:
    """The share of its own heading's terms that it repeats."""
    corpus, starts = text.corpus, text.layout.section_starts
    if not corpus.prose.has_headings:
        return 0
    sentences, terms, _ = corpus.entries
    # Entries are sorted by row and term, so each can be looked for in its heading's row.
    cells = sentences * corpus.vocabulary_size + terms
    wanted = starts[sentences] * corpus.vocabulary_size + terms
    shared = text.sum_of_entries(cells[cells.searchsorted(wanted)] == wanted)
    return shared * (corpus.is_heading / text.distinct_terms)[starts]


@signal("centrality")
def section_centrality(text: Facts) -> Floats:
    starts = text.layout.section_starts
    means = np.bincount(starts, text.centrality)[starts] / (text.layout.section_ends - starts)
    return text.share_of_highest(means)
