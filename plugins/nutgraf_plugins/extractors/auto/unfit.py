"""Candidates that nobody would publish as tags, however often the text has them."""

import numpy as np

from nutgraf.arrays import Flags
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.identifiers import Look
from nutgraf_plugins.extractors.auto.kinds import Kind, of_kinds
from nutgraf_plugins.extractors.auto.words import Trait
from nutgraf_plugins.language.tagging import CLASS_NUMBERS, Tag, of_classes

#: A word in mixed case is code if this share of its occurrences are marked as code.
_OFTEN_IN_CODE = 0.3
_IS_ORDINARY = of_kinds(Kind.BOILERPLATE, Kind.GENERIC, Kind.EVERYDAY)
_IS_NO_NOUN = of_kinds(Kind.EMPTY, Kind.VERB, Kind.MODIFIER)
#: jieba's adverbs, numerals, measure words, pronouns, and words of time and direction.
_IS_FUNCTION_WORD = of_classes("d", "m", "q", "r", "t", "f")


def is_unfit(candidates: Candidates) -> Flags:
    unfit, language = _is_identifier(candidates), candidates.corpus.language
    if language in ("en", "zh"):
        unfit |= _is_boilerplate(candidates) | _is_date(candidates) | _is_numbered_item(candidates)
    if language == "en":
        unfit |= _is_subject_and_verb(candidates) | _is_only_a_verb(candidates)
    elif language == "zh":
        unfit |= _is_piece_of_a_clause(candidates) | _names_no_topic(candidates)
    return unfit


def _is_the_subject(candidates: Candidates) -> Flags:
    return candidates.in_title & (candidates.counts > 2)


def _is_identifier(candidates: Candidates) -> Flags:
    """A project may be named like a class, so the title's subject is spared."""
    looks = candidates.looks
    is_marked = (looks == Look.MIXED_CASE) & (candidates.share_in_code >= _OFTEN_IN_CODE)
    is_code = is_marked | (looks == Look.IDENTIFIER)
    return (is_code & ~_is_the_subject(candidates)) | (looks == Look.UNDERSCORED)


def _is_boilerplate(candidates: Candidates) -> Flags:
    """Such as "Copyright", unless the prose discusses copyright."""
    words = candidates.words
    opens_on_it = candidates.first_kinds == Kind.BOILERPLATE
    if not np.count_nonzero(opens_on_it):
        return opens_on_it
    in_prose = ~words.capitalized & words.is_ascii & ~words.before_noun
    is_discussed = candidates.count_where(in_prose[candidates.occurrences.lasts]) > 1
    is_discussed |= _is_the_subject(candidates) & words.is_ascii[candidates.first]
    return opens_on_it & ~is_discussed & (candidates.lengths == 1)


def _is_date(candidates: Candidates) -> Flags:
    """Such as "Friday", "next Friday" and "May 2020", but not "Black Friday" or "Theresa May"."""
    words, first = candidates.words, candidates.first
    opens, ends = candidates.first_kinds == Kind.CALENDAR, candidates.last_kinds == Kind.CALENDAR
    if not np.count_nonzero(opens | ends):
        return opens
    is_name = words.inner_capital[first] & words.capitalized[candidates.last]
    once = candidates.counts == 1
    is_loose = (once | (candidates.first_kinds == Kind.MODIFIER)) & ~is_name
    return (opens & (ends | words.is_number[candidates.last] | once)) | (ends & is_loose)


def _is_numbered_item(candidates: Candidates) -> Flags:
    """Such as "Rule" and "Rule 3" among many rules, but not "Java 11" or a lone "Section 508"."""
    words, firsts, kinds = candidates.words, candidates.occurrences.firsts, candidates.first_kinds
    is_numbered = words.is_number.take(firsts + 1, mode="clip")
    is_numbered &= words.capitalized[firsts] & words.joined_to_next[firsts]
    flags = _IS_ORDINARY[kinds] & (candidates.share_where(is_numbered) > 0.5)
    if not np.count_nonzero(flags):
        return flags
    is_one_of_many = 2 * candidates.counts <= words.term_counts[candidates.first_term]
    return flags & ((candidates.lengths == 1) | is_one_of_many | (kinds == Kind.BOILERPLATE))


def _is_only_a_verb(candidates: Candidates) -> Flags:
    """An English word that is listed as a verb, and is one wherever it stands here."""
    return (candidates.last_kinds == Kind.VERB) & (candidates.last_tags[Tag.VERB] == 1)


def _names_no_topic(candidates: Candidates) -> Flags:
    """A Chinese verb, adjective or function word on its own: 使用, 有用, 可惜, 一回."""
    kinds, classes = candidates.last_kinds, candidates.words.classes[candidates.last]
    is_no_noun = _IS_NO_NOUN[kinds] | ((kinds == Kind.UNLISTED) & _IS_FUNCTION_WORD[classes])
    was_a_tag = candidates.learned[experience.TIMES_CHOSEN] > 0
    return is_no_noun & (candidates.lengths == 1) & ~was_a_tag & ~_is_the_subject(candidates)


def _is_subject_and_verb(candidates: Candidates) -> Flags:
    """English modifiers are singular, so "Cabins cost" is no compound, for all its capital."""
    words, first, last = candidates.words, candidates.first, candidates.last
    is_plural = (words.endings[first] == Ending.PLURAL) & (candidates.first_kinds != Kind.NAME)
    is_named = words.inner_capital[first] | words.capitalized[last] | words.in_heading[first]
    return is_plural & ~is_named & (candidates.lengths == 2) & (candidates.counts == 1)


def _is_piece_of_a_clause(candidates: Candidates) -> Flags:
    """A Chinese phrase that occurs once, and ends on a verb or has a stray character."""
    words, last, kinds = candidates.words, candidates.last, candidates.last_kinds
    classes, is_longer = words.classes[last], candidates.lengths > 1
    # jieba's "vn" is a verb that often serves as a noun: 管理.
    is_no_noun = _IS_NO_NOUN[kinds] & (classes != CLASS_NUMBERS["vn"])
    is_no_noun |= is_longer & (classes == CLASS_NUMBERS["v"])
    is_character = (words.widths == 1) & ~words.has(Trait.PREFIX) & ~words.is_ascii
    # A character before a numeral belongs with that: 头三天, 近两年.
    before_numeral = words.classes.take(last + 1, mode="clip") == CLASS_NUMBERS["m"]
    ends_astray = is_character[last] & words.joined_to_next[last] & before_numeral
    is_stray = is_longer & (is_character[candidates.first] | ends_astray)
    is_known = candidates.heading_counts + candidates.learned[experience.TIMES_CHOSEN] > 0
    is_guess = (candidates.counts == 1) & ~is_known & ~candidates.quoted
    return is_guess & (is_no_noun | is_stray | words.opens_a_clause[last])
