"""Signals for what is known of the words of a phrase."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.kinds import Kind
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS

_KINDS = np.array(Kind.ALL, np.uint8)[:, None]


@SIGNALS.add(rows=2)
def word_rarities(candidates: Candidates) -> Floats:
    """The IDF of its first word and of its last, over that of a word that is nowhere."""
    corpus, terms = candidates.corpus, np.concatenate([candidates.first_term, candidates.last_term])
    if corpus.background is None:
        sentences = candidates.by_source.spread(corpus.sentence_groups.sizes)
        return corpus.idf[terms].reshape(2, -1) / (np.log1p(sentences) + 1)
    idf = corpus.of_terms(corpus.background.idf_column, terms)
    return idf.reshape(2, -1) / (np.log1p(corpus.background.documents) + 1)


@SIGNALS.add(rows=3 * len(_KINDS))
def kinds_of_words(candidates: Candidates) -> Flags:
    """A row for each `Kind`: of its only word, or else of its first and of its last."""
    first, last, is_longer = candidates.first_kinds, candidates.last_kinds, candidates.lengths > 1
    kinds = np.array([last * ~is_longer, first * is_longer, last * is_longer])
    return np.equal(kinds[:, None], _KINDS).reshape(-1, len(candidates))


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
