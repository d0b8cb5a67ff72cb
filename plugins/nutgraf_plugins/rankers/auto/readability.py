"""What a reader would mind in a summary, whatever its ROUGE. Each rule is a factor, at most 1."""

import re

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Floats
from nutgraf_plugins.language.referring_back import link_back
from nutgraf_plugins.rankers.auto.endings import Ending
from nutgraf_plugins.rankers.auto.facts import Facts

#: A sentence whose factor is this low is better left out than used to fill a budget.
FLAWED = 0.15

_BY_ENDING = np.ones(len(Ending))
_BY_ENDING[[Ending.NONE, Ending.QUESTION, Ending.COLON, Ending.UNSTOPPED]] = 0.05, 0.6, 0.15, 0.5
_TOKENS = np.arange(400)
_BY_LENGTH = np.minimum(1, (_TOKENS / 6) ** 3 + 1e-3) * np.minimum(1, 70 / (_TOKENS + 1)) ** 2

_FURNITURE_OPENING = re.compile(
    r"\W*+(?:(?:fig(?:ure|\.)?|table|listing|exhibit|plate|chapter) ?[\divx]+(?:\.\d+)*\b ?[.:|—–-]"
    r"|(?:photo(?:graph)?|image|picture|illustration|video|caption|credit|source|editor's note)s?"
    r" ?(?:[:|]|by |courtesy|credit|caption|copyright)"
    r"|(?:written|posted|published|updated|last updated|edited|reporting)"
    r"(?: by|:| on \w+ \d| at \d)"
    r"|by(?: [\w.'-]++,?){1,7}\W*$|copyright (?:\(c\)|\d|notice)"
    r"|(?:subscribe to|sign up for|follow us|read more|see also|advertisement|scroll down)\b"
    r"|thanks? (?:you )?(?:for (?:reading|watching)|to )|we (?:would like to )?thank"
    r"|[图圖表] ?[\d一二三四五六七八九十]+[ ：:.]|[图圖][为為]|本文(?:来自|来源|转载)|免责声明"
    r"|(?:编辑|来源|來源|作者|摄影|原标题)[：:].{0,30}$|扫码|欢迎关注)"
)
_FURNITURE_PHRASES = (
    *("rights reserved", "licensed under", "released under the", "creative commons", "©"),
    *("permission is ", "without warranty", "public domain or", "terms of use", "privacy policy"),
    *("uses cookies", "use cookies", "our newsletter", "click here", "contributed to this"),
    *("getty images", "(photo", " is pictured", "may not be published", "enable javascript"),
    *("respective owners", "registered trademark"),
    *("版权所有", "版權所有", "不得转载", "转载请", "责任编辑", "记者 摄", "供图"),
)
_POINTS_ELSEWHERE = re.compile(
    r" (?:(?:fig(?:ure|\.)|table|equation|section) \(?\d|as follows|the following|preceding"
    r"|(?:shown|see) (?:above|below))"
)
_POINTS_ELSEWHERE_IN_CHINESE = "如下 如图 如表 见图 见表 下图 上图 下表 上式".split()
_SYMBOLS = re.compile(r"[\\{}|=<>^~@_/](?:(?<![_/])|(?<=\W_)|(?<=:/))")
_ASIDE = re.compile(r"[(（\[].*[)）\]]\W?")
_QUOTED_CRIES = tuple(mark + quote for mark in "?!？！…" for quote in '"”」')
_QUOTES = ("“", "”"), ("(", ")"), ("「", "」"), ("（", "）"), ("»", "«")


def form_factors(text: Facts) -> Floats:
    """For each row: is it a whole sentence, of a length that can be read, with no formula?"""
    corpus = text.corpus
    factors = _BY_ENDING[text.endings]
    factors *= _BY_LENGTH.take(corpus.lengths, mode="clip")
    starts_small = text.initials.take(corpus.offsets[:-1], mode="clip") == characters.LETTER
    if corpus.language != "zh" and np.count_nonzero(starts_small) < 0.2 * len(corpus):
        factors[starts_small] *= 0.3
    if formulas := corpus.prose.literals.get("math"):
        before_end, before_start = (
            formulas[0].searchsorted(edges) for edges in (corpus.prose_ends, corpus.prose_starts)
        )
        factors[before_end > before_start] *= 0.05
    return factors


def wording_factor(text: str) -> float:
    """Low for captions, bylines and notices; lower than 1 for what is torn from its context."""
    text = text.lower()
    if _FURNITURE_OPENING.match(text) or any(map(text.__contains__, _FURNITURE_PHRASES)):
        return 0.01
    points = _POINTS_ELSEWHERE.search(f" {text}")
    factor = 0.3 if points or any(map(text.__contains__, _POINTS_ELSEWHERE_IN_CHINESE)) else 1.0
    if text.endswith(_QUOTED_CRIES) or text.startswith(("—", "…", ".")) or _ASIDE.fullmatch(text):
        factor *= 0.5
    if text.count('"') % 2 or any(text.count(left) != text.count(right) for left, right in _QUOTES):
        factor *= 0.4
    return factor * 0.6 ** len(_SYMBOLS.findall(text)[:8])


def alone_factor(text: str) -> float:
    """Below 1 for a sentence that leans on the one before it: "He ...", "However, ...", "因此"."""
    link = link_back(text)
    return 1.0 if link is None else 0.7 if link == "continuation" else 0.1
