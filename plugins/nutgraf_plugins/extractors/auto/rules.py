"""What the default extractor does before and after its network. A model names its rules."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.selection import Overlaps, without_aliases
from nutgraf_plugins.extractors.auto.stretches import names_and_terms, noun_runs
from nutgraf_plugins.extractors.auto.unfit import is_unfit
from nutgraf_plugins.extractors.auto.words import Trait, Words
from nutgraf_plugins.extractors.phrases import Occurrence, Phrases, commonest_spelling
from nutgraf_plugins.language.tagging import of_classes

#: A keyword is expected about once in so many tokens.
_FIRST_RECURRENCE, _RECURRENCE = 3000, 5000
_IN_A_HEADING = 1.4
_WORD_OF_THE_TITLE = 2.0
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
#: What a form's nouns count for, by its ending, and if it comes first or is in the title.
_LEANINGS = {"ing": 1.55, "ion": 1.4, "ent": 1.4, "ity": 1.4, "nce": 1.4}
_PLURAL, _PLURAL_IN_A_SHORT_TEXT, _PROMINENT = 1.1, 0.3, 1.35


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
    if candidates.corpus.language == "en":
        # Writers tag their own pages with single words of the title more than the labels do.
        is_title_word = candidates.in_title & (candidates.lengths == 1)
        odds = np.where(is_title_word, odds * _WORD_OF_THE_TITLE, odds)
    # Where parts of speech are less sure than in English, repetition counts in a short text too.
    least = 0.05 if candidates.corpus.language == "en" else 0.2
    expected = np.maximum(candidates.text_lengths / _RECURRENCE, least)
    scores = odds / (1 + odds) * _recurring(candidates, expected)
    scores[_is_part_of_a_name(candidates)] *= _DOUBTFUL
    scores *= _unless_code(candidates) * _unless_verb(candidates)
    scores[is_unfit(candidates)] = 0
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
    return factors * (1 - (1 - _ONLY_IN_CODE) * (candidates.share_in_code == 1))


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
    """The form that most often ends a noun phrase, with a leaning to "testing" over "test"."""
    if len({text for text, _, _ in occurrences}) == 1:
        return occurrences[0]
    words = candidates.words
    lasts_of: dict[str, list[int]] = {}
    for text, _, last in occurrences:
        lasts_of.setdefault(text.lower(), []).append(last)
    wants_singular = candidates.text_lengths[phrase] < _SHORT_TEXT and any(
        words.noun[last] and not words.ends_like_plural[last] for _, _, last in occurrences
    )
    plural = _PLURAL_IN_A_SHORT_TEXT if wants_singular else _PLURAL

    def merit(form: str) -> float:
        lasts = lasts_of[form]
        votes: float = 1 + sum(map(words.ends_noun_phrase.item, lasts))
        if form.endswith("ed") and not form.endswith("eed"):
            votes *= _DOUBTFUL
        prominence = (lasts[0] == occurrences[0][2]) + words.in_title.item(lasts[0])
        leaning = plural if words.ends_like_plural[lasts[0]] else _LEANINGS.get(form[-3:], 1)
        return float(votes * leaning * _PROMINENT**prominence)

    best = max(lasts_of, key=merit) if len(lasts_of) > 1 else next(iter(lasts_of))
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
