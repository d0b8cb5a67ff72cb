"""Which stretches of tokens could be keywords."""

import re
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Ints, code_table, first_places, offsets_of, ranges, span_keys
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.words import Trait, Words
from nutgraf_plugins.extractors.phrases import Phrases, ngrams
from nutgraf_plugins.language.tagging import CLASS_NUMBERS, Tag, of_classes

LONGEST = 5
_LONGEST_TITLE = 8
_LONGEST_CHINESE_GUESS = 3
_TITLE = re.compile("《[^《》\n]+》")
_NAME_DOT = re.compile("[·・‧•]")

# Chinese words change their part of speech freely, so there more of them may be in a phrase.
_IN_CHINESE_PHRASE = ~np.isin(np.arange(len(Tag)), [Tag.NUMBER, Tag.OTHER])
# Numbers, addresses, prepositions and conjunctions.
_NEVER_IN_A_TERM = of_classes("number", "address", "p", "c")
_OPENS_NO_WORD = code_table("我你他她它要很也就还還没沒先再")
_CLOSES_NO_WORD = code_table("到了着著")
_VERB_OR_ADJECTIVE = np.isin(np.arange(len(Tag)), [Tag.ADJECTIVE, Tag.VERB])


class _Roles(NamedTuple):
    """For each token, where in a phrase it may stand, and where it usually would."""

    may_open: Flags
    may_be_inside: Flags
    may_end: Flags
    usual_modifier: Flags
    usual_head: Flags


def names_and_terms(words: Words) -> Phrases:
    """Noun phrases and whole names, and less usual phrases if the writer repeats them.

    The tagger errs, and many a term is no noun phrase: "Code of Conduct", "Java 11", 无状态.
    """
    corpus, is_chinese = words.corpus, words.corpus.language == "zh"
    # A capital inside a sentence marks a name, even one that is spelt as a stop word: "Go".
    named = words.inner_capital & ~(words.in_heading | words.has(Trait.LINK | Trait.PRONOUN))
    version = words.is_number & corpus.joined
    version[1:] &= words.capitalized[:-1]
    roles = _chinese_roles(words, named) if is_chinese else _spaced_roles(words, named)
    joined, dots = corpus.joined, _tokens_after_name_dots(words) if is_chinese else ()
    if len(dots):
        joined = joined.copy()
        joined[dots] = True
    # A text of stop words alone has no names either.
    has_content = corpus.token_groups.spread(corpus.token_groups.max(~corpus.stop))
    members = (roles.may_be_inside | version) & has_content & words.is_frequent
    firsts, lengths = ngrams(members, joined, LONGEST)
    lasts = firsts + lengths - 1
    kept = roles.may_open[firsts] & (roles.may_end | version)[lasts]
    if len(dots):
        # A phrase does not open or end at such a dot.
        is_dotted = np.append(joined & ~corpus.joined, False)
        kept &= ~(is_dotted[firsts] | is_dotted[lasts + 1])
    rows = kept.nonzero()[0]
    firsts, lengths, lasts = firsts[rows], lengths[rows], lasts[rows]

    unusual_before = offsets_of(~roles.usual_modifier)
    usual = (unusual_before[lasts] == unusual_before[firsts]) & (roles.usual_head | version)[lasts]
    if is_chinese:
        # Three words with a verb among the first two are more often a clause than a compound.
        verbs_before = offsets_of(words.tags == Tag.ACTION.value)
        usual &= lengths + (verbs_before[lasts] > verbs_before[firsts]) <= _LONGEST_CHINESE_GUESS
    usual |= words.capitalized[firsts] & named[lasts]
    if "《" in corpus.prose.text:
        firsts, lengths, usual = _with_titles(words, firsts, lengths, usual)
    places = first_places(span_keys(corpus.terms, firsts, lengths))
    # One usual occurrence is enough, and so are any two.
    rows = (np.bincount(places, 1 + usual)[places] >= 2).nonzero()[0]
    return Phrases(corpus, firsts[rows], lengths[rows], places[rows])


def _spaced_roles(words: Words, named: Flags) -> _Roles:
    corpus = words.corpus
    members, heads = members_and_heads(words)
    # A verb or an adjective may be a noun if it is one elsewhere, or is frequent.
    perhaps_noun = words.term_counts > 2
    perhaps_noun[corpus.terms.compress(heads)] = True
    may_end = heads | named | (perhaps_noun[corpus.terms] & _VERB_OR_ADJECTIVE[words.tags])
    may_open, modifiers = may_end | members, members | named
    if corpus.language == "en":
        # English modifiers are singular. In "storage cuts costs", the plural must be a verb.
        modifiers &= words.capitalized | (words.endings != Ending.PLURAL)
        heads = (
            heads & (modifiers | ~words.amid_nouns) & ~(words.opens_a_clause & words.after_nominal)
        )
    return _Roles(may_open, may_open | words.has(Trait.LINK), may_end, modifiers, heads | named)


def _chinese_roles(words: Words, named: Flags) -> _Roles:
    members, heads = members_and_heads(words)
    is_word = ~words.corpus.stop & ~_NEVER_IN_A_TERM[words.classes]
    is_word |= members | named
    is_word &= ~_is_run_together(words)
    may_open = is_word | words.has(Trait.PREFIX)
    is_light = words.has(Trait.LIGHT_VERB)
    modifiers = (words.nominal | named) & ~is_light
    heads = (heads & ~_VERB_OR_ADJECTIVE[words.tags]) | named
    is_suffix = words.has(Trait.SUFFIX)
    may_end = (is_word & ~is_light) | is_suffix
    return _Roles(may_open, may_open | is_suffix, may_end, modifiers, heads)


def _is_run_together(words: Words) -> Flags:
    """The segmenter only guessed these words, and they are really two: 我来, 搬到."""
    corpus, codes = words.corpus, words.codes
    opens = _OPENS_NO_WORD.take(codes[corpus.token_starts], mode="clip")
    closes = _CLOSES_NO_WORD.take(codes[corpus.token_ends - 1], mode="clip")
    return (opens | closes) & (words.classes == CLASS_NUMBERS["unknown"])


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


def _tokens_after_name_dots(words: Words) -> Ints:
    """A dot joins the parts of a foreign name in Chinese: 艾琳·沃克曼."""
    corpus = words.corpus
    dots = np.array([each.start() for each in _NAME_DOT.finditer(corpus.prose.text)], np.intp)
    if not len(dots):
        return dots
    tokens = np.minimum(corpus.token_starts.searchsorted(dots), len(words) - 1)
    return tokens[
        (corpus.token_ends[tokens - 1] == dots) & (corpus.token_starts[tokens] == dots + 1)
    ]


def _with_titles(
    words: Words, firsts: Ints, lengths: Ints, usual: Flags
) -> tuple[Ints, Ints, Flags]:
    """Each short title in 《》 takes the place of the stretches inside it."""
    corpus = words.corpus
    spans = np.array([found.span() for found in _TITLE.finditer(corpus.prose.text)], np.intp)
    starts, stops = corpus.token_starts.searchsorted(spans.reshape(-1, 2)).T
    is_short = (stops > starts) & (stops - starts <= _LONGEST_TITLE)
    starts, sizes = starts[is_short], (stops - starts)[is_short]
    is_inside = np.zeros(len(words), bool)
    is_inside[ranges(starts, sizes)] = True
    outside = (~is_inside[firsts]).nonzero()[0]
    firsts = np.concatenate([firsts[outside], starts])
    lengths = np.concatenate([lengths[outside], sizes])
    usual = np.concatenate([usual[outside], np.ones(len(starts), bool)])
    order = firsts.argsort(kind="stable")
    return firsts[order], lengths[order], usual[order]
