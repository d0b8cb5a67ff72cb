"""Signals for the length of a phrase, its capitals and its parts of speech."""

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.identifiers import Look
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS
from nutgraf_plugins.language.tagging import Tag

_TAGS = np.arange(len(Tag))[:, None]


@SIGNALS.add()
def one_word(candidates: Candidates) -> Flags:
    return candidates.lengths == 1


@SIGNALS.add()
def words(candidates: Candidates) -> Ints:
    return candidates.lengths


@SIGNALS.add()
def characters(candidates: Candidates) -> Floats:
    return np.log(candidates.widths)


@SIGNALS.add()
def share_capitalized(candidates: Candidates) -> Floats:
    """A capital counts only where it does not follow punctuation."""
    return candidates.share_where(candidates.words.inner_capital[candidates.occurrences.firsts])


@SIGNALS.add()
def share_all_capitalized(candidates: Candidates) -> Floats:
    return candidates.share_all_capitalized


@SIGNALS.add()
def ends_on_acronym(candidates: Candidates) -> Flags:
    return candidates.words.all_capitals[candidates.last]


@SIGNALS.add(rows=2)
def latin_words(candidates: Candidates) -> Flags:
    """Whether its first word is in ASCII, and whether its last is."""
    return candidates.words.is_ascii[candidates.outer_words]


@SIGNALS.add(rows=2)
def single_characters(candidates: Candidates) -> Flags:
    """Whether its first word has only one character, and whether its last has."""
    return np.equal(candidates.words.widths[candidates.outer_words], 1)


@SIGNALS.add(rows=3)
def signs(candidates: Candidates) -> Ints:
    """Whether it has a digit, a hyphen, and a dot."""
    return candidates.highest_descriptions[2:]


@SIGNALS.add()
def share_small(candidates: Candidates) -> Floats:
    """The share of its occurrences that open without a capital."""
    return candidates.share_where(~candidates.words.capitalized[candidates.occurrences.firsts])


@SIGNALS.add(rows=len(Tag))
def last_tags(candidates: Candidates) -> Floats:
    return candidates.last_tags


@SIGNALS.add(rows=len(Tag))
def first_tag(candidates: Candidates) -> Flags:
    """A single word has none."""
    return (candidates.words.tags[candidates.first] == _TAGS) & (candidates.lengths > 1)


@SIGNALS.add(rows=len(Ending.ALL))
def endings(candidates: Candidates) -> Floats:
    """The share of its occurrences that are plurals, gerunds and so on."""
    return candidates.tally(candidates.occurrences.endings, len(Ending.ALL)) / candidates.counts


@SIGNALS.add()
def ends_like_code(candidates: Candidates) -> Flags:
    return candidates.looks > Look.PLAIN


@SIGNALS.add()
def share_nouns(candidates: Candidates) -> Floats:
    return candidates.share_where(candidates.words.noun[candidates.occurrences.lasts])
