"""Sentences that come with a kind of document, whatever it says: captions, greetings, notices."""

import re

from nutgraf import Corpus


def _opening(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\W*+(?:{'|'.join(patterns)})")


_OPENING = _opening(
    # Captions, credits and dates
    r"(?:photo(?:graph)?|image|picture|illustration|video|caption|credit|source|editor's note)s?"
    r" ?(?:[:|]|by |courtesy|credit|caption|copyright)",
    r"(?:written|posted|published|updated|last updated|edited|reporting)"
    r"(?::|(?: by| on \w+ \d| at \d)(?!.*, (?:the|an?|this|it) ))",
    r"(?:(?:short|running) title|key ?words|corresponding authors?|affiliations?) ?:",
    r"[¹²³⁴-⁹]++ ?\w.*,.*,|\d? ?(?:department|faculty|school|institute) of (?:[^,.]{1,60},){2}",
    r"copyright (?:\(c\)|\d|notice)|©|advertisement\W*$",
    r"(?:date: )?(?:\d{4}-\d\d-\d\d|(?:\d\d? \w++|\w++ \d\d?,) \d{4})$",
    # The formalities of a meeting
    r"(?:attendees|attending|participants|(?:\w++ )?present|absent|in attendance) ?:",
    r"(?:apologies|regrets) ?:|present were |apologies (?:for absence )?were ",
    r"(?:the )?meeting (?:was )?(?:adjourned|closed at)",
    r"(?:the )?minutes (?:of|from|for) .{0,60}(?:approved|accepted|confirmed|agreed| held )",
    # Greetings and thanks. "Thanks to the new cache, builds are faster" gives a cause, and
    # "Thank you for applying, but" a verdict.
    r"(?:hi|hello|hey|dear)\b[^,:!]{0,30}[,:!]?$|(?:best|kind|warm) (?:regards|wishes)",
    r"(?:many |special |a (?:big|huge|special) )?thanks? (?:you )?(?!.*\b(?:but|unfortunately)\b)"
    r"(?:for |to (?![^,]*, (?:(?:the|we|it|you) |(?!.* for ))))",
    r"we (?:would like to )?thank",
    r"(?:we apologi[sz]e|sorry|apologies) for (?:any|the) inconvenience",
    # Appeals to the reader
    r"(?:(?:subscribe to|sign up for) (?:our|my)|follow us|read more|see also|scroll down)\b",
    r"(?:contributions|pull requests|prs)(?: and \w+)? (?:are )?(?:\w+ )?welcome",
    r"(?:if|should) you have (?:any )?(?:\w+ )?questions",
    # The stock sentences of a changelog, a post-mortem and a standard
    r"(?:this is a blameless|this (?:\S+ ){1,2}is blameless)",
    r"(?:its|our|the) (?:purpose|goal|aim) .{0,80} not (?:to )?(?:\w+ )?(?:blame|fault)",
    r"all notable changes |the format is based on keep a changelog|this project adheres to ",
    r"the key ?words \W?must|this memo (?:provides information|does not specify)",
)
_OPENING_IN_CHINESE = _opening(
    # Captions, credits and dates
    r"[图圖表] ?[\d一二三四五六七八九十]+[ ：:.]|[图圖][为為]|本文(?:来自|来源|转载)|免责声明",
    r"(?:编辑|来源|來源|作者|摄影|原标题)[：:].{0,30}$",
    r"(?:日期[：:] ?)?\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d? ?日?$",
    # The formalities of a meeting
    r"(?:[参參与與][会會]|出席|列席|缺席|主持|[记記紀][录錄])人?[员員]? ?[：:]",
    r"(?:[会會][议議])?(?:[时時][间間]|地[点點]) ?[：:].{0,30}$|散[会會][：:。]|主席致[词詞辞辭]",
    # Greetings and thanks
    r"(?:[亲親][爱愛]的|尊敬的|各位)[^，。]{0,12}[：:！!]$|(?:大家|您|你[们們]?)好[！!：:。]$",
    r"(?:特[别別]|再次|非常|衷心)?感[谢謝](?!.*(?:但|不[过過]|遗憾|遺憾))|特此|此致",
    r".{0,8}不便.{0,12}[谅諒歉]",
    # The stock sentence of a post-mortem
    r"(?:本次)?[复復][盘盤].{0,8}(?:不是|而非|不[为為]|不做).{0,4}[追问問][责責]",
    # Appeals to the reader
    r"如有(?:任何)?(?:疑[问問]|[问問][题題])|[扫掃][码碼](?:关注|關注|加)|[欢歡]迎(?:关注|關注)",
)
# A short paragraph that opens like this is a caption or a line of the contents, to its very end.
_NUMBERED_LABEL = re.compile(
    r"\W*+(?:fig(?:ure|\.)?|table|listing|exhibit|plate|chapter) ?[\divx]++(?:\.\d+)*+ ?[.:|—–-]",
    re.IGNORECASE,
)
_LONGEST_CAPTION = 300
# Capitals tell "By Ana Roe, Harwick" from "By noon all ferries had left".
_BYLINE = re.compile(r"\W*+(?:By|BY|by)(?: (?:[A-Z][\w.'’-]*+|and|of|for|in),?){1,7}\W*$")
_NOTICE_PHRASES = (
    *("all rights reserved", "© 1", "© 2", "our newsletter", "click here", "enable javascript"),
    *("contributed to this report", "contributed to this article", "contributed to this story"),
    *("getty images", "(photo", "is pictured", "may not be published", "respective owners"),
    *("called to order", "meeting to order"),
    *("permission is granted", "permission is hereby", "without warranty", "public domain or"),
    *("without any warranty", "is free software; you", "is free software: you"),
    *("should have received a copy of the", "may not use this file except"),
)
_NOTICE_IN_CHINESE = re.compile(
    r"版[权權]所有(?![者人])|不得转载|转载请|责任编辑|记者 摄|供图|[点點给給][一个個]* ?(?:star|⭐)"
    r"|未[经經].{0,12}授[权權].{0,24}[转轉][载載]|保留追究侵[权權]"
    r"|[采採遵基][用循于於] ?(?:mit|apache|[al]?gpl|bsd)[-. \dv]*"
    r"(?:[开開]源|[许許]可|[协協][议議]|授[权權])"
)
# These are small print only where the text speaks of itself, and is about something else.
_SMALL_PRINT_WORDS = "licen", "under", "privacy", "terms of", "cookies", "trademark"
_SMALL_PRINT = re.compile(
    r"(?:^\W*|\b(?:is|are) )(?:licensed|released|distributed|available) under\b.*"
    r"\b(licen[sc]e|creative commons|mit|apache|bsd|[al]?gpl|cc)\b"
    r"|\b(?:read|see|view|review|accept|agree to) (?:our|the) (privacy policy|terms of \w+)"
    r"|\b(?:we|site|website) uses? (cookies)|\b(?:is a|are) registered (trademark)"
)
_USES_OF_A_SUBJECT = 4
# One search that stops only at spaces is quicker than a search for each phrase.
_TELLING_PHRASE = re.compile(
    " (?:" + "|".join(map(re.escape, _NOTICE_PHRASES + _SMALL_PRINT_WORDS)) + ")"
)


def is_boilerplate_in_english(corpus: Corpus, row: int, written: str, text: str) -> bool:
    """`text` is the sentence in lower case."""
    if _OPENING.match(text) or _BYLINE.match(written) or _is_numbered_caption(corpus, row):
        return True
    if not _TELLING_PHRASE.search(f" {text}"):
        return False
    return any(phrase in text for phrase in _NOTICE_PHRASES) or _is_small_print(corpus, row, text)


def is_boilerplate_in_chinese(lower_case: str) -> bool:
    return bool(_OPENING_IN_CHINESE.match(lower_case) or _NOTICE_IN_CHINESE.search(lower_case))


def _is_numbered_caption(corpus: Corpus, row: int) -> bool:
    starts, block = corpus.prose.block_starts, corpus.blocks.item(row)
    start, end = starts.item(block), starts.item(block + 1)
    if end - start > _LONGEST_CAPTION:
        start = corpus.prose_starts.item(row)
    return _NUMBERED_LABEL.match(corpus.prose.text, start, end) is not None


def _is_small_print(corpus: Corpus, row: int, text: str) -> bool:
    found = _SMALL_PRINT.search(text)
    if not found:
        return False
    subject = corpus.prose_starts.item(row) + found.start(found.lastindex or 0)
    term = corpus.terms[corpus.token_starts.searchsorted(subject, "right") - 1]
    return bool(corpus.with_headings.frequencies[term] < _USES_OF_A_SUBJECT)
