"""What the default extractor knows of each token, before it looks at phrases."""

from itertools import repeat

import numpy as np

from nutgraf import Corpus, InlineKind, WordColumn
from nutgraf.arrays import Flags, Ints, lazy_property
from nutgraf.characters import Codes
from nutgraf_plugins.extractors.auto.endings import endings_of
from nutgraf_plugins.extractors.phrases import is_noun, is_noun_or_adjective
from nutgraf_plugins.language.tagging import CLASS_NUMBERS, capitals, of_classes, tagger


class Trait:
    """Bit flags for the few words that have a part of their own in or around a phrase."""

    LINK = 1  # may stand inside a name or a term: Bank of England
    PREFIX = 2  # a Chinese stop word that opens compounds: 无状态
    SUFFIX = 4  # one that closes them: 报告者
    PRONOUN = 8  # has a capital without being a name
    TAKES_CLAUSE = 16  # a noun, or a verb before a clause: doubt, 建议
    LIGHT_VERB = 32  # says nothing without its object, so it ends no keyword
    THAT = 64


LINKS = frozenset(["of", "and", "for", "the"])
# Chinese verbs of saying, knowing, seeing and feeling, and those that only carry a sentence.
_LIGHT_VERBS = """
    表示 指出 强调 介绍 透露 声称 宣称 告诉 说道 提到 谈到 回答 表明 显示 看到 看见 看出 听到 听说
    知道 得知 明白 记得 忘记 相信 希望 打算 感到 感觉 喜欢 担心 想到 以为 使用 采用 利用 包括
    包含 属于 导致 造成 带来 出现 存在 发生 开始 继续 成立 达到 获得 取得 给予 加以 予以
""".split()
# The English ones are stems.
_TAKE_CLAUSES = """
    doubt fear hope claim report state note suspect worri promis wish demand request estim rule
    show mean find guarante stress comment remark reason vote bet guess regret charg signal
    计划 建议 要求 决定 承诺 呼吁 预计 报道 规定
""".split()
_LISTED_TRAITS = {
    "that": Trait.THAT,
    **dict.fromkeys(_TAKE_CLAUSES, Trait.TAKES_CLAUSE),
    **dict.fromkeys(_LIGHT_VERBS, Trait.LIGHT_VERB),
    **dict.fromkeys(LINKS, Trait.LINK),
    **dict.fromkeys("多无非可未不前后中内外上下自", Trait.PREFIX),
    **dict.fromkeys("者性化", Trait.SUFFIX),
    **dict.fromkeys(["i", "i'm", "i'd", "i'll", "i've", "a", "mr", "mrs", "ms"], Trait.PRONOUN),
}

_TRAITS = WordColumn(lambda terms: list(map(_LISTED_TRAITS.get, terms, repeat(0))), np.uint8)
_OPENS_CHINESE_CLAUSE = of_classes("v", "short v", "vn", "p", "d", "t")


class Words:
    """Columns with a value for each token of a corpus.

    `fewest` says for each source how often a word must occur there, to be in a phrase.
    """

    def __init__(self, corpus: Corpus, fewest: Ints | None = None) -> None:
        self.corpus = corpus
        #: A count for each term. Unlike `corpus.frequencies`, this counts stop words too.
        self.term_counts: Ints = np.bincount(corpus.terms, minlength=corpus.vocabulary_size)
        self.is_frequent: Flags | bool = True
        tagged = classed = None
        if fewest is not None and np.count_nonzero(fewest > 1):
            self.is_frequent = (self.term_counts >= corpus.term_groups.spread(fewest))[corpus.terms]
            # Looking up rare words is most of the work in a long text, and few of them matter.
            tagged = _with_neighbours(corpus, self.is_frequent & ~corpus.stop)
            classed = _with_neighbours(corpus, tagged & ~corpus.stop) | corpus.stop
        self.classes = tagger().classes(corpus, classed)
        self.capitalized, self.all_capitals = both = capitals(corpus)
        self.tags = tagger().tags(corpus, self.classes, both, tagged)
        self.nominal, self.noun = is_noun_or_adjective(self.tags), is_noun(self.tags)
        #: A capital that does not follow punctuation.
        self.inner_capital = self.capitalized & corpus.joined
        self.in_heading: Flags = corpus.is_heading.repeat(corpus.lengths)
        self.is_number: Flags = self.classes == CLASS_NUMBERS["number"]
        self.codes: Codes = corpus.prose.codes
        #: Whether the next token follows with no punctuation between.
        self.joined_to_next: Flags = np.zeros(len(self.tags), bool)
        self.joined_to_next[:-1] = corpus.joined[1:]

    def __len__(self) -> int:
        return len(self.tags)

    def has(self, traits: int) -> Flags:
        return (self._traits & traits).astype(bool)

    @property
    def opens_a_clause(self) -> Flags:
        """Whether it is the verb in "they doubt that the ship…" or 农户计划扩大…."""
        corpus, flags = self.corpus, self.has(Trait.TAKES_CLAUSE) & self.joined_to_next
        if corpus.language == "zh":
            flags[:-1] &= _OPENS_CHINESE_CLAUSE[self.classes[1:]]
        else:
            flags[:-1] &= self.has(Trait.THAT)[1:]
        return flags

    @lazy_property
    def widths(self) -> Ints:
        return self.corpus.token_ends - self.corpus.token_starts

    @lazy_property
    def is_ascii(self) -> Flags:
        return self.codes[self.corpus.token_starts] < 128

    @lazy_property
    def endings(self) -> Ints:
        return endings_of(self.corpus)

    @lazy_property
    def after_nominal(self) -> Flags:
        """Whether it follows a noun or an adjective, with no punctuation between."""
        flags = self.corpus.joined.copy()
        flags[1:] &= self.nominal[:-1]
        return flags

    @lazy_property
    def before_noun(self) -> Flags:
        flags = self.joined_to_next.copy()
        flags[:-1] &= self.noun[1:]
        return flags

    @property
    def amid_nouns(self) -> Flags:
        """Whether it has a noun before it, and a noun or an adjective after it."""
        flags = self.corpus.joined & self.joined_to_next
        flags[1:-1] &= self.noun[:-2] & self.nominal[2:]
        return flags

    @lazy_property
    def in_title(self) -> Flags:
        """A document's title is its first block, if that is a heading."""
        corpus = self.corpus
        if not corpus.prose.has_headings:
            return self.in_heading
        opening_blocks = corpus.blocks[np.arange(len(corpus)) - corpus.positions]
        return (corpus.is_heading & (corpus.blocks == opening_blocks)).repeat(corpus.lengths)

    def inlines(self, kind: InlineKind) -> tuple[Ints, Ints]:
        """The first token of each inline of a kind, and how many tokens it has."""
        starts, ends = self.corpus.prose.inline_spans(kind)
        if not len(starts):
            return starts, ends
        firsts = self.corpus.token_starts.searchsorted(starts)
        return firsts, self.corpus.token_starts.searchsorted(ends) - firsts

    @lazy_property
    def _traits(self) -> Ints:
        return self.corpus.of_terms(_TRAITS)[self.corpus.terms]


def _with_neighbours(corpus: Corpus, tokens: Flags) -> Flags:
    """These tokens, and those next to them with no punctuation between."""
    wider, joined = tokens.copy(), corpus.joined[1:]
    wider[1:] |= tokens[:-1] & joined
    wider[:-1] |= tokens[1:] & joined
    return wider
