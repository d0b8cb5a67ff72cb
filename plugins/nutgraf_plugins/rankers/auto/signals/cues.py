"""Signals from the words themselves: those whose weights a scorer learned, and listed kinds."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints, ranges
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS
from nutgraf_plugins.rankers.auto.word_kinds import IN_HEADINGS, IN_SENTENCES

_MOST_BORROWED_WORDS = 16
_LINKS = IN_SENTENCES.numbers("pronoun this contrast consequence addition sequence example")[
    :, None
]


class Evidence(NamedTuple):
    """Each entry says that a term bears on a row, and how strongly."""

    rows: Ints
    terms: Ints
    strengths: Floats | float


_FindEvidence = Callable[[Facts], Evidence]
#: For each learned signal, the words that it weighs. Training fits a weight for each term.
EVIDENCE: dict[str, _FindEvidence] = {}


def learned(group: str) -> Callable[[_FindEvidence], Callable[[Facts], Floats]]:
    """Makes a signal of a function that finds words: the sum of the weights learned for them."""

    def register(find: _FindEvidence) -> Callable[[Facts], Floats]:
        @wraps(find)
        def weigh(text: Facts) -> Floats:
            rows, terms, strengths = find(text)
            return np.bincount(rows, text.word_weights[find.__name__][terms] * strengths, text.size)

        EVIDENCE[find.__name__] = find
        return SENTENCE_SIGNALS.add(group)(weigh)

    return register


@learned("cue words")
def cue_words(text: Facts) -> Evidence:
    rows = text.corpus.token_sentences
    return Evidence(rows, text.corpus.terms, (text.lengths**-0.5)[rows])


@SENTENCE_SIGNALS.add("cue words")
def cue_words_before(text: Facts) -> Floats:
    """The cue words of the row before."""
    weights = text.word_weights["cue_words"][text.corpus.terms]
    own = text.corpus.sum_by_sentence(weights) / np.sqrt(text.lengths)
    return own[text.rows - 1] * (text.sources.places > 0)


@learned("cue words")
def first_word(text: Facts) -> Evidence:
    return Evidence(text.rows, text.corpus.terms[text.first_tokens], 1.0)


@learned("its heading")
def heading_words(text: Facts) -> Evidence:
    captions = text.layout.captions
    return _words_of(text, captions, text.layout.is_caption[captions])


@learned("its heading")
def heading_words_right_above(text: Facts) -> Evidence:
    return _words_of(text, text.rows - 1, text.layout.of_row_before(text.layout.is_caption))


@SENTENCE_SIGNALS.add("cue words", rows=IN_SENTENCES.count)
def kinds_of_cue_words(text: Facts) -> Flags:
    """A row for each kind, such as words for a cause or for thanks."""
    return text.has_cue_kind


@SENTENCE_SIGNALS.add("cue words", rows=IN_SENTENCES.count)
def kinds_of_opening_words(text: Facts) -> Flags:
    tokens = text.opening_tokens
    return IN_SENTENCES.present(
        text.cue_kinds[tokens], text.corpus.token_sentences[tokens], text.size
    )


@SENTENCE_SIGNALS.add("cue words", rows=2 * len(_LINKS))
def links_back(text: Facts) -> Floats:
    """Which kind of link its first word is, if any, and then the same for the next row."""
    own = text.cue_kinds[text.first_tokens] == _LINKS
    return np.concatenate([own, text.layout.of_row_after(own)])


@SENTENCE_SIGNALS.add("its heading", rows=IN_HEADINGS.count)
def kinds_of_heading(text: Facts) -> Floats:
    """A row for each kind, such as "Summary" or "References"."""
    kinds, layout = text.caption_kinds, text.layout
    return np.maximum(kinds.take(layout.captions, 1), kinds.take(layout.section_starts, 1))


def _words_of(text: Facts, lenders: Ints, borrows: Flags) -> Evidence:
    """Each row that `borrows` gets the words of the row that `lenders` names for it."""
    rows = borrows.nonzero()[0]
    if not len(rows):
        return Evidence(rows, rows, 1.0)
    corpus, lenders = text.corpus, lenders[rows]
    counts = np.minimum(corpus.lengths[lenders], _MOST_BORROWED_WORDS)
    tokens = ranges(corpus.offsets[lenders], counts)
    return Evidence(rows.repeat(counts), corpus.terms[tokens], counts.repeat(counts) ** -0.5)
