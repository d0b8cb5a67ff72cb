"""What a reader would mind in a sentence's wording. Only sentences about to be picked are read."""

import re

from nutgraf import Corpus
from nutgraf_plugins.rankers.auto.reasons import Reason

# A short paragraph that opens like this is a caption or a line of the contents, to its very end.
_NUMBERED_LABEL = re.compile(
    r"\W*+(?:fig(?:ure|\.)?|table|listing|exhibit|plate|chapter) ?[\divx]++(?:\.\d+)*+ ?[.:|—–-]",
    re.IGNORECASE,
)
_LONGEST_CAPTION = 300
_LABEL_OPENING = re.compile(
    r"\W*+(?:(?:photo(?:graph)?|image|picture|illustration|video|caption|credit|source"
    r"|editor's note)s?"
    r" ?(?:[:|]|by |courtesy|credit|caption|copyright)"
    r"|(?:written|posted|published|updated|last updated|edited|reporting)"
    r"(?::|(?: by| on \w+ \d| at \d)(?!.*, (?:the|an?|this|it) ))"
    r"|(?:attendees|attending|participants|present|absent|in attendance|apologies|regrets"
    r"|(?:short|running) title|key ?words|corresponding authors?|affiliations?) ?:"
    r"|present were |apologies (?:for absence )?were "
    r"|(?:the )?meeting (?:was )?(?:adjourned|closed at)"
    r"|(?:the )?minutes (?:of|from|for) .{0,60}(?:approved|accepted|confirmed|agreed)"
    r"|copyright (?:\(c\)|\d|notice)|©|advertisement\W*$"
    r"|(?:(?:subscribe to|sign up for) (?:our|my)|follow us|read more|see also|scroll down)\b"
    # "Thanks to the new cache, builds are faster" gives a cause.
    r"|(?:many |special |a big )?thanks? (?:you )?"
    r"(?:for |to (?![^,]*, (?:(?:the|we|it|you) |(?!.* for ))))"
    r"|we (?:would like to )?thank"
    r"|[图圖表] ?[\d一二三四五六七八九十]+[ ：:.]|[图圖][为為]|本文(?:来自|来源|转载)|免责声明"
    r"|(?:编辑|来源|來源|作者|摄影|原标题)[：:].{0,30}$"
    r"|(?:参会|与会|出席|列席|缺席|主持|记录)人?员? ?[：:]"
    r"|(?:会议)?(?:时间|地点) ?[：:].{0,30}$|扫码关注|欢迎关注)"
)
# Capitals tell "By Ana Roe, Harwick" from "By noon all ferries had left".
_BYLINE = re.compile(r"\W*+(?:By|BY|by)(?: (?:[A-Z][\w.'’-]*+|and|of|for|in),?){1,7}\W*$")
_NOTICE_PHRASES = (
    *("all rights reserved", "© 1", "© 2", "our newsletter", "click here", "enable javascript"),
    *("contributed to this report", "contributed to this article", "contributed to this story"),
    *("getty images", "(photo", " is pictured", "may not be published", "respective owners"),
    "was called to order",
    *("permission is granted", "permission is hereby", "without warranty", "public domain or"),
)
_NOTICE_IN_CHINESE = re.compile("版[权權]所有(?![者人])|不得转载|转载请|责任编辑|记者 摄|供图")
# These are small print only where the text speaks of itself, and is about something else.
_SMALL_PRINT_WORDS = "licen", "under", "privacy", "terms of", "cookies", "trademark"
_SMALL_PRINT = re.compile(
    r"(?:^\W*|\b(?:is|are) )(?:licensed|released|distributed|available) under\b.*"
    r"\b(licen[sc]e|creative commons|mit|apache|bsd|[al]?gpl|cc)\b"
    r"|\b(?:read|see|view|review|accept|agree to) (?:our|the) (privacy policy|terms of \w+)"
    r"|\b(?:we|site|website) uses? (cookies)|\b(?:is a|are) registered (trademark)"
)
_USES_OF_A_SUBJECT = 4

_POINTS_ELSEWHERE = re.compile(
    r" (?:(?:fig(?:ure|\.)|table|equation|section) \(?\d|as follows|(?:shown|see) (?:above|below)"
    r"|(?:previous|last|next) (?:chapter|section)"
    r"|the (?:following|preceding)(?! (?:day|morning|night|week|month|year|season)))"
)
_POINTS_ELSEWHERE_IN_CHINESE = re.compile("如[下图表]|见[图表]|下[图表]|上[图式]")
_LATIN = re.compile("[a-z©]")
_SYMBOLS = re.compile(r"[\\{}|=<>^~@_/](?:(?<![_/])|(?<=\W_)|(?<=:/))")
_ASIDE = re.compile(r"[(（\[].*[)）\]]\W?")
_QUOTED_CRIES = tuple(mark + quote for mark in "?!？！…" for quote in '"”」')
_QUOTES = ("“", "”"), ("(", ")"), ("「", "」"), ("（", "）"), ("»", "«")
_PAIRED_MARKS = re.compile(r'["“”()「」（）»«]')
_STOPPED = re.compile(r"[.!?…。！？．｡।؟:：]\W*$")
_FEWEST_WORDS = 5
_THIS_IS = re.compile("this is (?:an?|the|our) |[这這]是一", re.IGNORECASE)
_OPENING_SENTENCES = 4

# The source of a quotation: a dash and a name, after its end or on a line of its own.
_ATTRIBUTION = re.compile(
    r"(?:[.!?…][\"”] |[。！？][”」] ?)(?:—+|--|―) ?[^\sa-z]"
    r"|(?:[.!?。！？] |[\"”」] ?|\n)(?:—+|--|―) ?[^\sa-z][^\n]{0,100}\n"
)
_LONGEST_EPIGRAPH = 1200


def wording_flaws(corpus: Corpus, row: int, written: str) -> dict[Reason, float]:
    """Each flaw of a sentence, with the factor by which it lowers the sentence's worth."""
    text = written.lower()
    # Each language's phrases are looked for only where they could be.
    english, chinese = _LATIN.search(text), not text.isascii()
    flaws = {}
    if (
        _LABEL_OPENING.match(text)
        or (english and (_BYLINE.match(written) or _is_notice(corpus, row, text)))
        or (chinese and _NOTICE_IN_CHINESE.search(text))
    ):
        flaws[Reason.BOILERPLATE] = 0.01
    if _is_epigraph(corpus, row):
        flaws[Reason.EPIGRAPH] = 0.05
    if corpus.lengths.item(row) < _FEWEST_WORDS and not _STOPPED.search(text):
        flaws[Reason.FRAGMENT] = 0.15
    if (english and _POINTS_ELSEWHERE.search(f" {text}")) or (
        chinese and _POINTS_ELSEWHERE_IN_CHINESE.search(text)
    ):
        flaws[Reason.POINTS_ELSEWHERE] = 0.3
    if _is_torn(text):
        flaws[Reason.TORN] = 0.4
    if _is_aside(text):
        flaws[Reason.ASIDE] = 0.5
    if symbols := _SYMBOLS.findall(text):
        flaws[Reason.SYMBOLS] = 0.7 ** min(len(symbols), 8)
    return flaws


def introduces_its_text(corpus: Corpus, row: int) -> bool:
    """Near the top, "This is a library for ..." points at the text itself, and not back."""
    is_early = corpus.positions.item(row) < _OPENING_SENTENCES
    opens_paragraph = corpus.prose_starts.item(row) == _paragraph_of(corpus, row)[0]
    return is_early and opens_paragraph and bool(_THIS_IS.match(corpus.text_at(row)))


def _is_notice(corpus: Corpus, row: int, text: str) -> bool:
    if _has_any(text, _NOTICE_PHRASES):
        return True
    start, end = _paragraph_of(corpus, row)
    start = start if end - start <= _LONGEST_CAPTION else corpus.prose_starts.item(row)
    if _NUMBERED_LABEL.match(corpus.prose.text, start, end):
        return True
    found = _has_any(text, _SMALL_PRINT_WORDS) and _SMALL_PRINT.search(text)
    if not found:
        return False
    subject = corpus.prose_starts.item(row) + found.start(found.lastindex or 0)
    term = corpus.terms[corpus.token_starts.searchsorted(subject, "right") - 1]
    return bool(corpus.with_headings.frequencies[term] < _USES_OF_A_SUBJECT)


def _has_any(text: str, phrases: tuple[str, ...]) -> bool:
    for phrase in phrases:  # noqa: SIM110 - a plain loop is twice as fast as any()
        if phrase in text:
            return True
    return False


def _is_epigraph(corpus: Corpus, row: int) -> bool:
    """Whether its paragraph is a quotation that stands apart, with its source named after it."""
    prose, block = corpus.prose, corpus.blocks.item(row)
    start = prose.block_starts.item(block)
    if prose.text[start] not in '"“‘「' and prose.blocks[block].kind != "quotation":
        return False
    end = prose.block_starts.item(block + 1)
    if end - start > _LONGEST_EPIGRAPH:
        return False
    found = _ATTRIBUTION.search(prose.text, start, end + 110)
    return found is not None and found.start() < end


def _paragraph_of(corpus: Corpus, row: int) -> tuple[int, int]:
    """Its span in the prose."""
    starts, block = corpus.prose.block_starts, corpus.blocks.item(row)
    return starts.item(block), starts.item(block + 1)


def _is_torn(text: str) -> bool:
    marks = _PAIRED_MARKS.findall(text)
    if not marks:
        return False
    unpaired = (marks.count(left) != marks.count(right) for left, right in _QUOTES)
    return marks.count('"') % 2 == 1 or any(unpaired)


def _is_aside(text: str) -> bool:
    trails = text.startswith(("—", "…", "..")) or text.endswith(_QUOTED_CRIES)
    return trails or _ASIDE.fullmatch(text) is not None
