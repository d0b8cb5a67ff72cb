"""Signals of how a sentence is worded, whatever its subject."""

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.rankers.auto.endings import Ending
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

signal = SENTENCE_SIGNALS.add

_UNFINISHED = np.array([[Ending.NONE], [Ending.COLON], [Ending.UNSTOPPED]])
_MARKS = ":：", "(（", ",，", "、;；", '"“「', "_=/{}<>|@#\\", "%", "!！"
_KIND_OF_MARK = np.zeros(0xFF70, np.uint8)
for _kind, _marks in enumerate(_MARKS, 1):
    _KIND_OF_MARK[characters.to_codes(_marks)] = _kind


@signal("cue words")
def kept_words(text: Facts) -> Floats:
    """How far its words are of the sort that summaries keep."""
    return text.kept_words


@signal("numbers and punctuation")
def numbers(text: Facts) -> Floats:
    return text.corpus.sum_by_sentence(text.initials == characters.DIGIT) / text.lengths


@signal("numbers and punctuation")
def punctuation(text: Facts) -> Floats:
    """The share of its tokens that are followed by more than a space."""
    corpus = text.corpus
    gaps = corpus.token_starts[1:] - corpus.token_ends[:-1] > (corpus.language != "zh")
    if len(text.sources) > 1:
        gaps &= corpus.token_groups.places[1:] > 0
    return np.bincount(corpus.token_sentences[:-1], gaps, text.size) / text.lengths


@signal("numbers and punctuation")
def is_question(text: Facts) -> Flags:
    return text.is_question


@signal("numbers and punctuation")
def is_quotation(text: Facts) -> Flags:
    return text.is_quotation


@signal("numbers and punctuation", rows=len(_UNFINISHED))
def unfinished(text: Facts) -> Flags:
    """Whether it is a label, a lead-in, or a sentence without its stop."""
    return np.equal(text.endings, _UNFINISHED)


@signal("numbers and punctuation", rows=len(_MARKS))
def marks(text: Facts) -> Floats:
    """How many colons it has, how many brackets, commas, and so on."""
    corpus = text.corpus
    first, end = corpus.prose_starts.item(0), corpus.prose_ends.item(-1)
    kinds = _KIND_OF_MARK.take(text.codes[first:end], mode="clip")
    places = (kinds > 0).nonzero()[0]
    rows = corpus.prose_starts.searchsorted(places + first, "right") - 1
    if len(text.sources) > 1:
        last_rows = text.sources.spread(text.sources.offsets[1:] - 1)
        is_in_source = places + first < corpus.prose_ends[last_rows[rows]]
        places, rows = places[is_in_source], rows[is_in_source]
    counts = np.bincount(rows * len(_MARKS) + kinds[places] - 1, minlength=text.size * len(_MARKS))
    return np.log1p(counts.reshape(text.size, -1).T, dtype=np.float32)


@signal("length")
def length(text: Facts) -> Floats:
    return text.log_lengths


@signal("length")
def content_density(text: Facts) -> Floats:
    return text.distinct_terms / text.lengths


@signal("length")
def length_after(text: Facts) -> Floats:
    return text.layout.of_row_after(text.log_lengths * ~text.corpus.is_heading)


@signal("length")
def shortness(text: Facts) -> Floats:
    """0 from ten tokens on."""
    return np.maximum(np.log(10) - text.log_lengths, 0)
