"""What the default extractor does before and after its network. A model names its rules."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.selection import Overlaps, without_aliases
from nutgraf_plugins.extractors.auto.stretches import names_and_terms, noun_runs
from nutgraf_plugins.extractors.auto.words import Trait, Words
from nutgraf_plugins.extractors.phrases import Occurrence, Phrases, commonest_spelling
from nutgraf_plugins.language.tagging import of_classes

#: A keyword is expected about once in so many tokens.
_FIRST_RECURRENCE, _RECURRENCE = 3000, 5000
_IN_A_HEADING = 1.4
_UNFIT = 0.1
_UNLIKELY = 0.25
_DOUBTFUL = 0.5
_NEARLY_AS_GOOD = 0.65
_JUST_AHEAD = 1.01
_ONLY_IN_CODE = 0.75
#: A text of fewer tokens does not show whether its writer leans to the singular or the plural.
_SHORT_TEXT = 100
#: Chinese verbs, adjectives, adverbs, and words of time and direction.
_IS_NO_NOUN = of_classes("v", "short v", "a", "d", "t", "f")
#: A Chinese compound of more characters than this, seen only once, is more often a clause.
_WIDEST_GUESS = 6
_TOPIC_ENDINGS = ("s", "ing", "ion")
#: What a form with one of those endings counts for, beside any other.
_LEANING_OF_A_WORD, _LEANING_OF_A_PHRASE, _LEANING_IN_A_SHORT_TEXT = 2.1, 1.1, 0.3


class Rules(NamedTuple):
    find_phrases: Callable[[Words], Phrases]
    #: Makes scores of the network's odds, and adds what the training texts could not teach.
    score: Callable[[Candidates, Floats], Floats]
    overlaps: Overlaps
    #: Passes over the phrases that only spell an earlier one differently.
    without_repeats: Callable[[Phrases, Iterable[int]], Iterator[int]]
    #: Takes a phrase's number and its occurrences, and gives the one to show.
    spelling: Callable[[Candidates, int, list[Occurrence]], Occurrence]


def _recurring(candidates: Candidates, expected: Floats) -> Floats:
    """In a book, standing on the first page does not make a keyword. Nor is one character one."""
    factors = np.square(candidates.counts / (candidates.counts + expected))
    factors[candidates.widths == 1] *= _UNFIT
    return factors


def _recurring_or_in_heading(candidates: Candidates, odds: Floats) -> Floats:
    headings = candidates.heading_counts
    in_both = (headings > 0) & (candidates.counts > headings)
    factors = _recurring(candidates, candidates.text_lengths / _FIRST_RECURRENCE)
    return odds * factors * np.where(in_both, _IN_A_HEADING, 1)


def _fit_to_publish(candidates: Candidates, odds: Floats) -> Floats:
    # Where parts of speech are less sure than in English, repetition counts in a short text too.
    least = 0.05 if candidates.corpus.language == "en" else 0.2
    expected = np.maximum(candidates.text_lengths / _RECURRENCE, least)
    scores = odds / (1 + odds) * _recurring(candidates, expected)
    scores[_is_part_of_a_name(candidates)] *= _DOUBTFUL
    scores *= _unless_code(candidates) * _unless_verb(candidates)
    return _with_the_subject_first(candidates, scores)


def _with_the_subject_first(candidates: Candidates, scores: Floats) -> Floats:
    """A text that opens on "night ferry" says "ferry" for short, so the compound goes first."""
    is_word, heads = candidates.lengths == 1, candidates.last_term
    of_words = np.zeros(candidates.corpus.vocabulary_size)
    of_words[heads[is_word]] = scores[is_word]
    to_pass = of_words[heads] * _JUST_AHEAD
    is_subject = candidates.in_first_sentence & (candidates.counts > 1) & ~is_word
    is_close = (scores < to_pass) & (scores >= _NEARLY_AS_GOOD * to_pass)
    return np.where(is_subject & is_close, to_pass, scores)


def _is_part_of_a_name(candidates: Candidates) -> Flags:
    """Words such as "Museum of Natural", which never stand without the rest."""
    always_inside = candidates.times_in_longer == candidates.counts
    is_name = candidates.words.capitalized[candidates.last] & (candidates.lengths > 1)
    return always_inside & is_name


def _unless_code(candidates: Candidates) -> Floats | float:
    """Labels often accept a name from the code, but few writers would publish one as a tag."""
    factors = 1 - candidates.share_inside("placeholder")
    factors *= 1 - (1 - _ONLY_IN_CODE) * (candidates.share_inside("code") == 1)
    if "_" not in candidates.corpus.prose.text:
        return factors
    underscores = candidates.phrases.sum_over_words(candidates.words.has(Trait.UNDERSCORED))
    return factors * np.where(underscores > 0, _UNFIT, 1)


def _unless_verb(candidates: Candidates) -> Floats:
    language, lengths = candidates.corpus.language, candidates.lengths
    if language == "en":
        is_gerund = candidates.words.ends_like_gerund[candidates.last]
        return np.where((candidates.verb_shares == 1) & ~is_gerund, _DOUBTFUL, 1)
    if language == "zh":
        # A verb may name a topic (部署). One that does is in a heading, or was a tag elsewhere.
        is_topic = candidates.heading_counts + candidates.learned[experience.TIMES_CHOSEN] > 0
        is_verb = _IS_NO_NOUN[candidates.words.classes[candidates.last]]
        once = candidates.counts == 1
        is_loose = is_verb & (once | (lengths == 1))
        is_clause = once & (lengths > 1) & (candidates.widths > _WIDEST_GUESS)
        is_clause &= ~candidates.words.has(Trait.ASCII)[candidates.last]
        return np.where(
            is_topic, 1, np.where(is_loose, _UNLIKELY, np.where(is_clause, _DOUBTFUL, 1))
        )
    # Without parts of speech, only repetition shows that some words are a term and no clause.
    return np.where(candidates.counts > 1, 1, np.where(lengths > 1, _UNFIT, _DOUBTFUL))


def _commonest(candidates: Candidates, phrase: int, occurrences: list[Occurrence]) -> Occurrence:
    return commonest_spelling(occurrences)


def _as_a_tag(candidates: Candidates, phrase: int, occurrences: list[Occurrence]) -> Occurrence:
    """The form that names the topic: a noun, and "tests" or "testing" rather than "test"."""
    if len({text for text, _, _ in occurrences}) == 1:
        return occurrences[0]
    leaning = _LEANING_OF_A_WORD if candidates.lengths[phrase] == 1 else _LEANING_OF_A_PHRASE
    if candidates.text_lengths[phrase] < _SHORT_TEXT:
        leaning = _LEANING_IN_A_SHORT_TEXT
    votes: dict[str, float] = {}
    for text, _, last in occurrences:
        form, vote = text.lower(), 5.0 if candidates.words.noun[last] else 1.0
        votes[form] = votes.get(form, 0) + vote * (leaning if form.endswith(_TOPIC_ENDINGS) else 1)
    best = max(votes, key=votes.__getitem__)
    return _usual_capitals(candidates, [each for each in occurrences if each[0].lower() == best])


def _usual_capitals(candidates: Candidates, occurrences: list[Occurrence]) -> Occurrence:
    """A name keeps its capital, even if a path or a command has it in small letters."""
    words = candidates.words
    small = [each for each in occurrences if each[0].islower()]
    # Any word has a capital at the start of a sentence or in a heading.
    named = [
        (text, start, last)
        for text, start, last in occurrences
        if words.inner_capital[last] and not words.in_heading[last]
    ]
    return commonest_spelling(named if named and len(named) >= len(small) else occurrences)


#: A file of version 1 has the first of these.
RULES = {
    "noun phrases": Rules(
        noun_runs,
        _recurring_or_in_heading,
        Overlaps(0.25, 0.8, 0.7, 0.5),
        Phrases.distinct,
        _commonest,
    ),
    "tags": Rules(
        names_and_terms,
        _fit_to_publish,
        Overlaps(0.8, 0.75, 0.8, _NEARLY_AS_GOOD),
        without_aliases,
        _as_a_tag,
    ),
}
