"""Candidates that nobody would publish as tags, however often the text has them."""

from string import ascii_lowercase, digits

import numpy as np

from nutgraf.arrays import Flags, code_table
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.descriptions import IS_VERB, LOOK
from nutgraf_plugins.extractors.auto.identifiers import Look
from nutgraf_plugins.extractors.auto.marks import Mark
from nutgraf_plugins.extractors.auto.shortlist import Shortlist
from nutgraf_plugins.extractors.auto.words import Markup, Place, Trait
from nutgraf_plugins.language.tagging import CLASS_NUMBERS, Tag, of_classes
from nutgraf_plugins.language.word_kinds import Kind, of_kinds

#: A word in mixed case is code if this share of its occurrences are marked as code.
_OFTEN_IN_CODE = 0.3
#: A generic noun may be a term of the text if it occurs so often, and more in a longer text.
_OFTEN, _ONE_IN = 4, 500
_DIGITS, _SMALL_LETTERS = code_table(digits), code_table(ascii_lowercase)
_PREFIXES = Trait.PREFIX | Trait.BINDS
_QUOTE = len(Tag) + Mark.QUOTE
_ORDINARY = [Kind.BOILERPLATE, Kind.GENERIC, Kind.EVERYDAY]
_IS_ORDINARY = of_kinds(*_ORDINARY)
_IS_NO_NOUN = of_kinds(Kind.EMPTY, Kind.VERB, Kind.MODIFIER)
_IS_PLAIN = _IS_ORDINARY | _IS_NO_NOUN
_IS_A_TERM = of_kinds(Kind.CONCEPT, Kind.TERM, Kind.NAME)
#: jieba's adverbs, numerals, measure words, pronouns, and words of time and direction.
_IS_FUNCTION_WORD = of_classes("d", "m", "q", "r", "t", "f")


def is_unfit(shortlist: Shortlist) -> Flags:
    language, (first_kinds, last_kinds) = shortlist.corpus.language, shortlist.kinds.tolist()
    rules = [_is_identifier] if np.count_nonzero(shortlist.described[LOOK]) else []
    if language in ("en", "zh"):
        # Most rules concern one kind of word, which most shortlists lack.
        kinds = {*first_kinds, *last_kinds}
        rules += [rule for rule, its_kinds in _RULES_FOR_KINDS if not kinds.isdisjoint(its_kinds)]
    if language == "zh":
        rules += [_is_piece_of_a_clause, _is_left_in_english]
    if "()" in shortlist.corpus.prose.text:
        rules.append(_is_called)
    unfit = np.zeros(len(shortlist), bool)
    for rule in rules:
        unfit |= rule(shortlist)
    return unfit


def _is_the_subject(shortlist: Shortlist) -> Flags:
    return (shortlist.times("place", Place.TITLE) > 0) & (shortlist.counts > 2)


def _is_identifier(shortlist: Shortlist) -> Flags:
    """A project may be named like a class, so the title's subject is spared."""
    looks, in_code = shortlist.described[LOOK], shortlist.times("markup", Markup.CODE)
    is_marked = (looks == Look.MIXED_CASE) & (in_code >= _OFTEN_IN_CODE * shortlist.counts)
    is_code = is_marked | (looks == Look.IDENTIFIER)
    return (is_code & ~_is_the_subject(shortlist)) | (looks == Look.NO_WORD)


def _is_called(shortlist: Shortlist) -> Flags:
    """A word that the text once writes as a function, as in "render()", is one everywhere."""
    codes, ends = shortlist.corpus.prose.codes, shortlist.ends
    is_call = (codes[ends] == ord("(")) & (codes.take(ends + 1, mode="clip") == ord(")"))
    is_function = (shortlist.count_where(is_call) > 0) & (shortlist.lengths == 1)
    return is_function & ~(_IS_A_TERM[shortlist.kinds[0]] | _is_the_subject(shortlist))


def _is_left_in_english(shortlist: Shortlist) -> Flags:
    """A plain English word in small letters, in a Chinese text, is a name from code: "options"."""
    flags: Flags = _SMALL_LETTERS.take(shortlist.words.initials(shortlist.first), mode="clip")
    if np.count_nonzero(flags):
        flags &= _IS_PLAIN[shortlist.kinds[0]] & (shortlist.lengths == 1)
        flags &= ~_is_the_subject(shortlist)
    return flags


def _is_boilerplate(shortlist: Shortlist) -> Flags:
    """Such as "Copyright", unless the prose discusses copyright."""
    words = shortlist.words
    opens_on_it = shortlist.kinds[0] == Kind.BOILERPLATE
    in_prose = ~(words.capitalized[shortlist.lasts] | words.before_noun[shortlist.lasts])
    is_subject = _is_the_subject(shortlist)
    # Chinese has no capitals to tell a label from prose.
    is_discussed = np.where(
        words.are_ascii(shortlist.first),
        is_subject | (shortlist.count_where(in_prose) > 1),
        is_subject & (shortlist.counts > _OFTEN),
    )
    return opens_on_it & ~is_discussed & (shortlist.lengths == 1)


def _is_date(shortlist: Shortlist) -> Flags:
    """Such as "Friday", "next Friday" and "May 2020", but not "Black Friday" or "Theresa May"."""
    words, first = shortlist.words, shortlist.first
    opens, ends = shortlist.kinds[0] == Kind.CALENDAR, shortlist.kinds[1] == Kind.CALENDAR
    is_name = words.inner_capital[first] & words.capitalized[shortlist.last]
    once = shortlist.counts == 1
    is_loose = (once | (shortlist.kinds[0] == Kind.MODIFIER)) & ~is_name
    return (opens & (ends | words.is_number[shortlist.last] | once)) | (ends & is_loose)


def _is_numbered_item(shortlist: Shortlist) -> Flags:
    """Such as "Rule" and "Rule 3" among many rules, but not "Java 11" or a lone "Section 508"."""
    words, firsts, kinds = shortlist.words, shortlist.firsts, shortlist.kinds[0]
    # In a long text a rare number has no class, so this goes by its first character.
    is_numbered = _DIGITS.take(words.initials(firsts + 1), mode="clip")
    if not np.count_nonzero(is_numbered):
        return np.zeros(len(shortlist), bool)
    is_numbered &= words.capitalized[firsts] & words.joined_to_next[firsts]
    flags = _IS_ORDINARY[kinds] & (2 * shortlist.count_where(is_numbered) > shortlist.counts)
    is_one_of_many = 2 * shortlist.counts <= words.term_counts[shortlist.outer_terms[0]]
    return flags & ((shortlist.lengths == 1) | is_one_of_many | (kinds == Kind.BOILERPLATE))


def _names_no_topic(shortlist: Shortlist) -> Flags:
    """A word such as "thing" or 情况, a Chinese verb or adjective, or a verb that is only that."""
    kinds, counts = shortlist.kinds[1], shortlist.counts
    is_vague = (kinds == Kind.GENERIC) & (counts < _OFTEN + shortlist.text_lengths // _ONE_IN)
    is_vague |= _IS_NO_NOUN[kinds] if shortlist.corpus.language == "zh" else kinds == Kind.EMPTY
    is_vague &= (shortlist.lengths == 1) & (shortlist.learned[experience.TIMES_CHOSEN] == 0)
    is_verb = (kinds == Kind.VERB) & (shortlist.times("last_tag", Tag.VERB) == counts)
    return is_verb | (is_vague & ~_is_the_subject(shortlist))


def _is_piece_of_a_clause(shortlist: Shortlist) -> Flags:
    """A rare Chinese phrase with a verb or a stray character, or a function word: 一回."""
    words, outer, counts = shortlist.words, shortlist.outer_tokens, shortlist.counts
    last, kinds, is_longer = shortlist.last, shortlist.kinds[1], shortlist.lengths > 1
    classes = words.classes[last]
    is_character = (words.is_character & ~words.has(_PREFIXES))[outer] & ~words.are_ascii(outer)
    # A character before a numeral belongs with that: 头三天, 近两年.
    before_numeral = words.classes.take(last + 1, mode="clip") == CLASS_NUMBERS["m"]
    ends_astray = is_character[1] & words.joined_to_next[last] & before_numeral
    # jieba's "vn" is a verb that often serves as a noun: 管理.
    is_no_compound = classes != CLASS_NUMBERS["vn"]
    is_torn = words.has(Trait.BINDS)[shortlist.first - 1] & words.corpus.joined[shortlist.first]
    if_once = (_IS_NO_NOUN[kinds] & is_no_compound) | words.opens_a_clause[last] | is_torn
    if_once |= is_longer & (is_character[0] | ends_astray | (classes == CLASS_NUMBERS["v"]))
    # A news item says again what its headline said, so two occurrences prove little.
    if_twice = is_longer & is_no_compound & (shortlist.described[IS_VERB] > 0)
    is_function_word = (kinds == Kind.UNLISTED) & _IS_FUNCTION_WORD[classes] & ~is_longer
    is_quoted = (shortlist.times("before", _QUOTE) > 0) & (shortlist.times("after", _QUOTE) > 0)
    is_known = (shortlist.learned[experience.TIMES_CHOSEN] > 0) | words.in_heading[last] | is_quoted
    return ((if_once & (counts == 1)) | (if_twice & (counts <= 2)) | is_function_word) & ~is_known


_RULES_FOR_KINDS = [
    (_is_boilerplate, [Kind.BOILERPLATE]),
    (_is_date, [Kind.CALENDAR]),
    (_is_numbered_item, _ORDINARY),
    (_names_no_topic, [Kind.EMPTY, Kind.VERB, Kind.MODIFIER, Kind.GENERIC]),
]
