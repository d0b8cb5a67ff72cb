"""The cheap signals, which every candidate gets."""

import numpy as np

from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.phrases import is_noun
from nutgraf_plugins.language.tagging import Tag
from nutgraf_plugins.language.word_kinds import Kind
from nutgraf_plugins.learning.signals import SignalRegistry

SIEVE_SIGNALS = SignalRegistry[Candidates]()

_LONG_TEXT = 8000
#: About how often a word of each `Kind` is a tag. The other kinds hardly ever are.
_MERITS = {
    Kind.GENERIC: 0.1,
    Kind.EVERYDAY: 0.3,
    **dict.fromkeys([Kind.UNLISTED, Kind.TOPIC, Kind.PLACE, Kind.PERSON], 0.6),
    **dict.fromkeys([Kind.CONCEPT, Kind.NAME], 0.8),
    Kind.TERM: 1.0,
}
_OF_KINDS = np.array(
    [(_MERITS.get(kind, 0), kind == Kind.UNLISTED) for kind in (Kind.UNLISTED, *Kind.ALL)],
    np.float32,
).T
_OF_TAGS = np.array([is_noun(np.array(list(Tag))), [tag == Tag.NAME for tag in Tag]], np.float32)


@SIEVE_SIGNALS.add()
def repeats(candidates: Candidates) -> Floats:
    return np.log1p(candidates.counts)


@SIEVE_SIGNALS.add()
def times_whole(candidates: Candidates) -> Floats:
    return np.log1p(candidates.whole_counts)


@SIEVE_SIGNALS.add(rows=2)
def shares_of_words(candidates: Candidates) -> Floats:
    """For its first word and its last: the share of their occurrences that are in this phrase."""
    return candidates.counts / candidates.words.term_counts[candidates.outer_terms]


@SIEVE_SIGNALS.add()
def words(candidates: Candidates) -> Ints:
    return candidates.lengths


@SIEVE_SIGNALS.add()
def characters(candidates: Candidates) -> Floats:
    return np.log(candidates.widths)


@SIEVE_SIGNALS.add()
def share_capitalized(candidates: Candidates) -> Floats:
    """A capital counts only where it does not follow punctuation."""
    is_capitalized = candidates.words.inner_capital[candidates.firsts]
    return candidates.count_where(is_capitalized) / candidates.counts


@SIEVE_SIGNALS.add()
def words_before(candidates: Candidates) -> Floats:
    return np.log1p(candidates.first - candidates.text_starts)


@SIEVE_SIGNALS.add()
def times_in_headings(candidates: Candidates) -> Floats | float:
    if not candidates.corpus.prose.has_headings:
        return 0.0
    return np.log1p(candidates.count_where(candidates.words.in_heading[candidates.firsts]))


@SIEVE_SIGNALS.add(rows=2)
def word_rarities(candidates: Candidates) -> Floats:
    """The IDF of its first word and of its last, over that of a word that is nowhere."""
    corpus, terms = candidates.corpus, candidates.outer_terms
    if corpus.background is None:
        sentences = candidates.by_source.spread(corpus.sentence_groups.sizes)
        return corpus.idf[terms] / (np.log1p(sentences) + 1)
    idf = corpus.of_terms(corpus.background.idf_column, terms.ravel())
    return idf.reshape(2, -1) / (np.log1p(corpus.background.documents) + 1)


@SIEVE_SIGNALS.add(rows=4)
def merits_of_words(candidates: Candidates) -> Floats:
    """For its first word and its last: how good a tag its `Kind` makes, and whether it has none."""
    return _OF_KINDS.take(candidates.kinds, axis=1).reshape(4, -1)


@SIEVE_SIGNALS.add(rows=4)
def nouns_and_names(candidates: Candidates) -> Floats:
    """For its first word and its last: whether it is a noun, and whether a name."""
    return _OF_TAGS.take(candidates.words.tags[candidates.outer_tokens], axis=1).reshape(4, -1)


@SIEVE_SIGNALS.add()
def text_length(candidates: Candidates) -> Floats:
    return np.log(np.minimum(candidates.text_lengths, _LONG_TEXT))


@SIEVE_SIGNALS.add()
def text_is_chinese(candidates: Candidates) -> bool:
    return candidates.corpus.language == "zh"
