"""Where Chinese phrases start and end, beyond what their words' parts of speech say."""

import re

import numpy as np

from nutgraf.arrays import Flags, Ints, code_table, ranges
from nutgraf_plugins.extractors.auto.bylines import MAY_BE_A_NAME, SURNAMES
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.language.tagging import CLASS_NUMBERS

_LONGEST_TITLE = 8
_TITLE = re.compile("《[^《》\n]+》")
_NAME_DOT = re.compile("[·・‧•]")
_OPENS_NO_WORD = code_table("我你他她它要很也就还還没沒先再本该該此据據之其继繼为為系係原兼")
_CLOSES_NO_WORD = code_table("到了着著")
#: The last characters of words such as 董事长, 被告人, 书记 and 律师.
_ENDS_A_TITLE = code_table("长長人员員者记記任席理师師授告民生官")
_OPENS_A_UNIT = code_table("年月日号號楼樓栋棟层層届屆")
_IS_SURNAME = code_table(SURNAMES)


def is_run_together(words: Words) -> Flags:
    """The segmenter only guessed these words, and they are really two: 我来, 搬到, 据市.

    The characters that open them are in no keyword as words of their own either: 原, 该.
    """
    first, last = words.outer_characters
    is_guess = words.classes == CLASS_NUMBERS["unknown"]
    opens = _OPENS_NO_WORD.take(first, mode="clip") & (is_guess | words.is_character)
    return opens | (_CLOSES_NO_WORD.take(last, mode="clip") & is_guess)


def is_a_unit(words: Words) -> Flags:
    """It belongs with the digits before it, so it is in no phrase: 3号楼电梯, 5月工资."""
    flags: Flags = _OPENS_A_UNIT.take(words.outer_characters[0], mode="clip")
    flags[1:] &= words.is_number[:-1]
    return flags & words.corpus.joined


def starts_a_persons_name(words: Words) -> Flags:
    """A name is no part of a phrase with the title or verb before it: 董事长王芳, 逮捕王芳."""
    first, last = words.outer_characters
    is_character, is_verb = words.is_character, words.classes == CLASS_NUMBERS["v"]
    flags: Flags = _IS_SURNAME.take(first, mode="clip") & (
        MAY_BE_A_NAME[words.classes] | is_character
    )
    is_title = _ENDS_A_TITLE.take(last, mode="clip") & ~is_character
    flags[1:] &= is_title[:-1] | (is_verb[:-1] & ~is_character[1:])
    return flags


def tokens_after_name_dots(words: Words) -> Ints:
    """A dot joins the parts of a foreign name in Chinese: 艾琳·沃克曼."""
    corpus = words.corpus
    dots = np.array([each.start() for each in _NAME_DOT.finditer(corpus.prose.text)], np.intp)
    if not len(dots):
        return dots
    tokens = np.minimum(corpus.token_starts.searchsorted(dots), len(words) - 1)
    return tokens[
        (corpus.token_ends[tokens - 1] == dots) & (corpus.token_starts[tokens] == dots + 1)
    ]


def with_titles(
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
    # In a chunk, phrases must come out source by source.
    order = firsts.argsort(kind="stable")
    return firsts[order], lengths[order], usual[order]
