"""What the default extractor knows of each token, before it looks at phrases."""

from collections.abc import Sequence

import numpy as np

from nutgraf import Corpus, InlineKind, WordList
from nutgraf.arrays import Flags, Ints, lazy_property, ranges
from nutgraf_plugins.extractors.auto.descriptions import CLASS, DESCRIPTIONS, ENDING, KIND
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
    BINDS = 128  # changes the meaning of the next Chinese word, so that is not whole alone: 免运费


class Place:
    """A document's title is its first block, if that is a heading."""

    ALL = BODY, HEADING, TITLE = range(3)


class Markup:
    ALL = NONE, LINK, EMPHASIS, CODE, PLACEHOLDER = range(5)


#: Of two inlines around one word, the higher `Markup` counts.
_INLINES: dict[InlineKind, int] = {
    "link": Markup.LINK,
    "emphasis": Markup.EMPHASIS,
    "strong": Markup.EMPHASIS,
    "code": Markup.CODE,
    "placeholder": Markup.PLACEHOLDER,
}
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
    **dict.fromkeys("多可不前后中内外上下自", Trait.PREFIX),
    **dict.fromkeys("免反防抗跨超零", Trait.BINDS),
    **dict.fromkeys("无非未", Trait.PREFIX | Trait.BINDS),
    **dict.fromkeys("者性化", Trait.SUFFIX),
    **dict.fromkeys(["i", "i'm", "i'd", "i'll", "i've", "a", "mr", "mrs", "ms"], Trait.PRONOUN),
}

_WITH_TRAITS = WordList(list(_LISTED_TRAITS))
_TRAITS = np.array([*_LISTED_TRAITS.values(), 0], np.uint8)
_OPENS_CHINESE_CLAUSE = of_classes("v", "short v", "vn", "p", "d", "t")


class Words:
    """Columns with a value for each token of a corpus.

    `fewest` says for each source how often a word must occur there, to be in a phrase.
    """

    def __init__(self, corpus: Corpus, fewest: Sequence[int] = (1,)) -> None:
        self.corpus = corpus
        #: A count for each term. Unlike `corpus.frequencies`, this counts stop words too.
        self.term_counts: Ints = np.bincount(corpus.terms, minlength=corpus.vocabulary_size)
        self.is_frequent: Flags | bool = True
        tagged = None
        if max(fewest) > 1:
            are_frequent = self.term_counts >= corpus.term_groups.spread(np.array(fewest))
            self.is_frequent = are_frequent[corpus.terms]
            tagged = _with_neighbours(self.is_frequent & ~corpus.stop)
            rows = _described_if(corpus, are_frequent | corpus.tokens.stop_terms)
        else:
            rows = corpus.of_forms(DESCRIPTIONS)
        #: A row of `DESCRIPTIONS` for each form, not each token.
        self.descriptions = rows
        self.classes = tagger().classes(corpus, rows[:, CLASS].astype(np.intp))
        both = capitals(corpus)
        self.capitalized, self.tags = both[0], tagger().tags(corpus, self.classes, both, tagged)
        self.nominal, self.noun = is_noun_or_adjective(self.tags), is_noun(self.tags)
        #: A capital that does not follow punctuation.
        self.inner_capital = self.capitalized & corpus.joined
        self.in_heading: Flags = corpus.is_heading.repeat(corpus.lengths)
        self.is_number: Flags = self.classes == CLASS_NUMBERS["number"]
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
    def is_character(self) -> Flags:
        return np.equal(self.corpus.token_ends - self.corpus.token_starts, 1)

    @lazy_property
    def outer_characters(self) -> tuple[Ints, Ints]:
        """The code of each token's first character, and that of its last."""
        corpus = self.corpus
        codes = corpus.prose.codes.take([corpus.token_starts, corpus.token_ends - 1]).astype(
            np.intp
        )
        return codes[0], codes[1]

    def initials(self, tokens: Ints) -> Ints:
        """The code of the first character of each of these tokens."""
        return self.corpus.prose.codes[self.corpus.token_starts.take(tokens, mode="clip")]

    def are_ascii(self, tokens: Ints) -> Flags:
        return self.initials(tokens) < 128

    @lazy_property
    def endings(self) -> Ints:
        return self.descriptions[:, ENDING].take(self.corpus.forms)

    @lazy_property
    def kinds(self) -> Ints:
        return self.descriptions[:, KIND].take(self.corpus.forms)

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
    def places(self) -> Ints:
        """Each token's `Place`."""
        corpus = self.corpus
        if not corpus.prose.has_headings:
            return self.in_heading.view(np.uint8)
        opening_blocks = corpus.blocks[np.arange(len(corpus)) - corpus.positions]
        places = np.where(corpus.blocks == opening_blocks, Place.TITLE, Place.HEADING)
        return (places * corpus.is_heading).repeat(corpus.lengths)

    @property
    def markup(self) -> Ints:
        """Each token's `Markup`."""
        markup, prose = np.zeros(len(self), np.uint8), self.corpus.prose
        spans = [prose.inline_spans(kind) for kind in _INLINES]
        sizes = [len(starts) for starts, _ in spans]
        if any(sizes):
            firsts, stops = self.corpus.token_starts.searchsorted(np.concatenate(spans, axis=1))
            kinds = np.array(list(_INLINES.values()), np.uint8).repeat(sizes)
            np.maximum.at(markup, ranges(firsts, stops - firsts), kinds.repeat(stops - firsts))
        return markup

    @lazy_property
    def _traits(self) -> Ints:
        return _TRAITS[self.corpus.of_terms(_WITH_TRAITS)].take(self.corpus.terms)


def _described_if(corpus: Corpus, terms: Flags) -> Ints:
    """Describing rare words is most of the work in a long text, so they pass for plain nouns."""
    forms = terms[corpus.tokens.form_terms].nonzero()[0]
    found = corpus.of_forms(DESCRIPTIONS, forms)
    rows = np.zeros((len(corpus.tokens.form_terms), found.shape[1]), found.dtype)
    rows[:, CLASS] = CLASS_NUMBERS["unknown"]
    rows[forms] = found
    return rows


def _with_neighbours(tokens: Flags) -> Flags:
    wider = tokens.copy()
    wider[1:] |= tokens[:-1]
    wider[:-1] |= tokens[1:]
    return wider
