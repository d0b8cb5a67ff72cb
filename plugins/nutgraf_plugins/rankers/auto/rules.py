"""Factors on a score, for what a scorer's labels could not teach it. A model names its rules."""

import re

import numpy as np

from nutgraf import WordColumn, characters
from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.learning.signals import SignalRegistry
from nutgraf_plugins.rankers.auto.endings import Ending
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.releases import newer_releases
from nutgraf_plugins.rankers.auto.side_sections import housekeeping, set_aside
from nutgraf_plugins.rankers.auto.taglines import tagline_of
from nutgraf_plugins.rankers.auto.word_kinds import IN_HEADINGS, IN_SENTENCES

RULES = SignalRegistry[Facts]()

_BY_ENDING = np.ones(Ending.COUNT)
_BY_ENDING[[Ending.NONE, Ending.QUESTION, Ending.COLON, Ending.UNSTOPPED]] = 0.05, 0.6, 0.15, 0.5
_TOKENS = np.arange(400)
_BY_LENGTH = np.minimum(1, (_TOKENS / 6) ** 3 + 1e-3) * np.minimum(1, 70 / (_TOKENS + 1)) ** 2

_LONGEST_IN_TRAINING = 800
_LONGEST_ABSTRACT = 15
_VERDICT = 2.0
_VERDICT_PHRASE = re.compile(
    r"(?:we|we have|was) (?:decided|agreed)|root cause|in (?:conclusion|summary)"
    r"|(?:会议|我们)决定|总之|综上"
)
# Only a sentence with one of these terms can hold such a phrase.
_CLUES = frozenset("decid agre root conclus summari 决定 会议决定 总之 综上 综上所述".split())
_IS_CLUE = WordColumn(lambda terms: list(map(_CLUES.__contains__, terms)), bool)
_DECIDING = IN_SENTENCES.numbers("deciding").item()
_SET_UP = IN_HEADINGS.numbers("setup").item()
_TAGLINE = 1000.0
_OLDER_RELEASE, _MOST_RELEASES_TOLD_APART = 0.3, 20
_DEFINITION = re.compile(
    r"(?!it |this |there |that )(?:[^ .,(]+ ){1,5}(?:\([^)]*\) )?(?:is|are|was) (?:an?|the) "
    r"|[^，。这]{2,15}是(?:一[种个门项位]|指)"
)


@RULES.add("readability")
def form_factors(text: Facts) -> Floats:
    """Lower for what is not a whole sentence, of a length that can be read."""
    corpus = text.corpus
    factors = _BY_ENDING[text.endings] * _BY_LENGTH.take(corpus.lengths, mode="clip")
    if corpus.language != "zh":
        starts_small = text.initials[text.first_tokens] == characters.LETTER
        factors[starts_small & (text.mean(starts_small) < 0.2)] *= 0.3
    return factors


@RULES.add("readability")
def formula_factors(text: Facts) -> Floats | float:
    starts = text.corpus.prose.inline_spans("math")[0]
    return np.where(_holds_any(text, starts), 0.05, 1) if len(starts) else 1.0


@RULES.add("readability")
def placeholder_factors(text: Facts) -> Floats | float:
    """Lower where a template's variable or an unresolved reference stands in for the real words."""
    starts = text.corpus.prose.inline_spans("placeholder")[0]
    return np.where(_holds_any(text, starts), 0.05, 1) if len(starts) else 1.0


@RULES.add("cue words")
def verdict_factors(text: Facts) -> Floats:
    """Higher where the writer announces a decision or a conclusion, or opens on a definition."""
    corpus = text.corpus
    factors = np.ones(text.size)
    for row in set(corpus.token_sentences[corpus.of_terms(_IS_CLUE)[corpus.terms]].tolist()):
        if _VERDICT_PHRASE.search(corpus.text_at(row).lower()):
            factors[row] = _VERDICT
    for start, size in zip(
        text.sources.offsets.tolist(), text.sources.sizes.tolist(), strict=False
    ):
        labels = int(text.is_label[start : start + size].argmin()) if size else 0
        # A short text that opens on a definition is more often an abstract, setting the scene.
        is_entry = labels > 0 or size > _LONGEST_ABSTRACT
        if is_entry and _DEFINITION.match(corpus.text_at(start + labels).lower()):
            factors[start + labels] = _VERDICT
    return factors


@RULES.add("its heading")
def set_aside_factors(text: Facts) -> Floats:
    """Lower under "Alternatives" or "Non-goals": alone, such a sentence would pass for the plan."""
    # The choice among the alternatives may be announced in the same section.
    return np.where(set_aside(text) & ~text.has_cue_kind[_DECIDING], 0.01, 1)


@RULES.add("its heading")
def housekeeping_factors(text: Facts) -> Floats:
    """Lower for how to install a project or to contribute, which says nothing of what it is."""
    return np.where(housekeeping(text), 0.1, 1)


@RULES.add("its heading")
def old_release_factors(text: Facts) -> Floats:
    """In a changelog, each release counts for less than the one above it."""
    return _OLDER_RELEASE ** np.minimum(newer_releases(text), _MOST_RELEASES_TOLD_APART)


@RULES.add("position")
def tagline_factors(text: Facts) -> Floats:
    """Higher for the line under a README's title, which is often too terse to score well."""
    layout, factors = text.layout, np.ones(text.size)
    is_on_set_up = (text.caption_kinds[_SET_UP] > 0) & ~layout.opens_document
    for first in set(layout.document_starts[is_on_set_up].tolist()):
        if (row := tagline_of(text.corpus, first)) is not None:
            factors[row] = _TAGLINE
    return factors


@RULES.add("centrality")
def topic_factors(text: Facts) -> Floats | float:
    """In a book, a sentence must be about the book's main subject, and say enough of it."""
    if text.size <= _LONGEST_IN_TRAINING:
        return 1.0
    excess = np.log10(np.maximum(text.sources.sizes / _LONGEST_IN_TRAINING, 1))
    strength = text.sources.spread(2 * np.minimum(1, excess))
    centrality = text.share_of_highest(text.centrality)
    return ((centrality + 0.01) * np.clip(text.corpus.content_lengths / 10, 0.1, 1)) ** strength


def _holds_any(text: Facts, places: Ints) -> Flags:
    """For each row, whether one of these sorted places in the prose lies in it."""
    corpus = text.corpus
    return np.greater(
        places.searchsorted(corpus.prose_ends), places.searchsorted(corpus.prose_starts)
    )
