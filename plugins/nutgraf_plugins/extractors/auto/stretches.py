"""Which stretches of tokens could be keywords."""

from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Ints, edges_of_equals, offsets_of, ranges, span_keys
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.chinese import (
    is_a_unit,
    is_run_together,
    starts_a_persons_name,
    tokens_after_name_dots,
    with_titles,
)
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.furniture import furniture
from nutgraf_plugins.extractors.auto.words import Trait, Words
from nutgraf_plugins.language.tagging import Tag, of_classes
from nutgraf_plugins.language.word_kinds import Kind, of_kinds

LONGEST = 5
_LONGEST_CHINESE_GUESS = 3

# Chinese words change their part of speech freely, so there more of them may be in a phrase.
_IN_CHINESE_PHRASE = ~np.isin(np.arange(len(Tag)), [Tag.NUMBER, Tag.OTHER])
# Numbers, addresses, prepositions and conjunctions.
_NEVER_IN_A_TERM = of_classes("number", "address", "p", "c")
_VERB_OR_ADJECTIVE = np.isin(np.arange(len(Tag)), [Tag.ADJECTIVE, Tag.VERB])
_SUBJECTS = [Kind.TOPIC, Kind.CONCEPT, Kind.TERM, Kind.NAME]
#: Chinese words that are nouns whatever jieba says: 分页, 合同.
_IS_A_LISTED_NOUN = of_kinds(Kind.EVERYDAY, *_SUBJECTS)
#: For each `Kind` and `Tag`, whether an English word may be a noun after all: "Hotfixes", "iOS".
_MAY_BE_MISTAGGED = np.zeros((len(_IS_A_LISTED_NOUN), len(Tag)), bool)
_MAY_BE_MISTAGGED[_SUBJECTS, Tag.VERB] = True
_MAY_BE_MISTAGGED[np.ix_([Kind.UNLISTED, *_SUBJECTS], [Tag.ADJECTIVE, Tag.ADVERB])] = True
#: The classes that jieba gives to the last characters of compounds such as 接驳车 and 准点率.
_MAY_BE_A_SUFFIX = of_classes("z", "short v", "q", "m")


class _Roles(NamedTuple):
    """For each token, where in a phrase it may stand, and where it usually would."""

    may_open: Flags
    may_be_inside: Flags
    may_end: Flags
    usual_modifier: Flags
    usual_head: Flags


def names_and_terms(words: Words) -> Candidates:
    """Noun phrases and whole names, and less usual phrases if the writer repeats them.

    The tagger errs, and many a term is no noun phrase: "Code of Conduct", "Java 11", 无状态.
    """
    corpus, is_chinese = words.corpus, words.corpus.language == "zh"
    # A capital inside a sentence marks a name, even one that is spelt as a stop word: "Go".
    named = words.inner_capital & ~(words.in_heading | words.has(Trait.LINK | Trait.PRONOUN))
    version = words.is_number & corpus.joined
    version[1:] &= words.capitalized[:-1]
    roles = _chinese_roles(words, named) if is_chinese else _spaced_roles(words, named)
    joined, may_open, may_end = corpus.joined, roles.may_open, roles.may_end | version
    if is_chinese:
        joined = joined & ~starts_a_persons_name(words)
        if len(dots := tokens_after_name_dots(words)):
            # A phrase goes on past such a dot, and does not open or end at it.
            joined[dots], may_open[dots], may_end[dots - 1] = True, False, False
    # A text of stop words alone has no names either.
    has_content = corpus.token_groups.spread(corpus.token_groups.max(~corpus.stop))
    members = (roles.may_be_inside | version) & has_content & words.is_frequent
    if (is_furniture := furniture(words)) is not None:
        members &= ~is_furniture
    firsts, lasts = _stretches(members, joined, may_open, may_end)

    unusual_before = offsets_of(~roles.usual_modifier)
    usual = (unusual_before[lasts] == unusual_before[firsts]) & (roles.usual_head | version)[lasts]
    lengths = lasts - firsts + 1
    if is_chinese:
        # Three words with a verb among the first two are more often a clause than a compound.
        verbs_before = offsets_of(words.tags == Tag.ACTION.value)
        usual &= lengths + (verbs_before[lasts] > verbs_before[firsts]) <= _LONGEST_CHINESE_GUESS
    usual |= words.capitalized[firsts] & named[lasts]
    if "《" in corpus.prose.text:
        firsts, lengths, usual = with_titles(words, firsts, lengths, usual)
    return _grouped(words, firsts, lengths, usual)


def _stretches(members: Flags, joined: Flags, may_open: Flags, may_end: Flags) -> tuple[Ints, Ints]:
    """The first and the last token of each stretch of members that opens and ends as it may."""
    goes_on = np.zeros(len(members) + 1, bool)
    goes_on[:-1] = members & joined
    openers, breaks = (members & may_open).nonzero()[0], (~goes_on).nonzero()[0]
    room = np.minimum(breaks[breaks.searchsorted(openers, "right")] - openers, LONGEST)
    lasts = ranges(openers, room)
    rows = may_end[lasts].nonzero()[0]
    return openers.repeat(room)[rows], lasts[rows]


def _grouped(words: Words, firsts: Ints, lengths: Ints, usual: Flags) -> Candidates:
    """Stretches with the same terms are one phrase. It needs one usual occurrence, or any two."""
    keys = span_keys(words.corpus.terms, firsts, lengths)
    order = keys.argsort()
    edges = edges_of_equals(keys[order])
    counts, samples = edges[1:] - edges[:-1], order[edges[:-1]]
    kept = (counts > 1) | usual[samples]
    firsts, counts = firsts[order[kept.repeat(counts)]], counts[kept]
    # This puts each phrase's occurrences in reading order. High bits keep the phrases apart.
    apart = np.arange(0, len(counts) << 32, 1 << 32).repeat(counts)
    firsts += apart
    firsts.sort()
    return Candidates(words, firsts - apart, counts, lengths[samples[kept]])


def _spaced_roles(words: Words, named: Flags) -> _Roles:
    corpus = words.corpus
    members, heads = members_and_heads(words)
    # A verb or an adjective may be a noun if it is one elsewhere, or is frequent.
    perhaps_noun = words.term_counts > 2
    perhaps_noun[corpus.terms.compress(heads)] = True
    may_end = heads | named | (perhaps_noun[corpus.terms] & _VERB_OR_ADJECTIVE[words.tags])
    modifiers = members
    if corpus.language == "en":
        is_mistagged = _MAY_BE_MISTAGGED.take(words.kinds * len(Tag) + words.tags)
        is_mistagged &= words.endings != Ending.PAST
        may_end |= is_mistagged
        # English modifiers are singular. In "storage cuts costs", the plural must be a verb.
        is_name = named | (words.capitalized & words.in_heading) | (words.kinds == Kind.NAME)
        modifiers = (members | is_mistagged) & (is_name | (words.endings != Ending.PLURAL))
        heads = heads | (is_mistagged & (words.kinds != Kind.UNLISTED))
        heads &= (modifiers | ~words.amid_nouns) & ~(words.opens_a_clause & words.after_nominal)
    may_open, modifiers = may_end | members, modifiers | named
    return _Roles(may_open, may_open | words.has(Trait.LINK), may_end, modifiers, heads | named)


def _chinese_roles(words: Words, named: Flags) -> _Roles:
    members, heads = members_and_heads(words)
    is_word = ~words.corpus.stop & ~_NEVER_IN_A_TERM[words.classes]
    is_word |= members | named
    is_word &= ~(is_run_together(words) | is_a_unit(words))
    may_open = is_word | words.has(Trait.PREFIX | Trait.BINDS)
    is_light = words.has(Trait.LIGHT_VERB)
    nouns = named | _IS_A_LISTED_NOUN[words.kinds]
    modifiers = (words.nominal | nouns | words.has(Trait.BINDS)) & ~is_light
    heads = (heads & ~_VERB_OR_ADJECTIVE[words.tags]) | nouns
    heads |= words.is_character & _MAY_BE_A_SUFFIX[words.classes] & words.after_nominal
    is_suffix = words.has(Trait.SUFFIX)
    may_end = (is_word & ~is_light) | is_suffix
    return _Roles(may_open, may_open | is_suffix, may_end, modifiers, heads)


def members_and_heads(words: Words) -> tuple[Flags, Flags]:
    """The tokens that may be in a noun phrase, and those that may end one."""
    corpus, tags = words.corpus, words.tags
    if corpus.language == "zh":
        members = _IN_CHINESE_PHRASE[tags]
        heads = members & (tags != Tag.ADVERB.value)
    else:
        members, heads = words.nominal, words.noun
    has_heads = corpus.token_groups.max(heads)
    if np.count_nonzero(has_heads) == len(has_heads):
        return members, heads
    # A text without nouns makes do with any words.
    any_word = ~corpus.stop & (tags != Tag.NUMBER.value) & corpus.token_groups.spread(~has_heads)
    return members | any_word, heads | any_word
