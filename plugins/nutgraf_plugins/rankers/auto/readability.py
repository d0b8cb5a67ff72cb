"""What a reader would mind in a summary, whatever its ROUGE. Each rule is a factor, at most 1."""

import re

import numpy as np

from nutgraf import characters, fold
from nutgraf.arrays import Floats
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

_REFERS_BACK = re.compile(
    r"\W*+(?:and |so,? |then,? )?(?:(?:in|on|at|by|after|during|later) [^,]{1,20}, (?:he|she|they) "
    r"|(?:he|she|they|his|her|their|its|them|these|those(?! who)|such|both (?:are|were|of)"
    r"|that|the (?:latter|former|same|other)|another"
    r"|this(?! (?:paper|article|work|study|report|document|book|chapter|post|guide|essay|note"
    r"|rfc|pep|proposal|specification|thesis|tutorial|talk|video|year|month|week"
    r"|morning|project)\b)"
    r"|it(?!(?:'s| is| was| has been| seems| would be| can be| will be)(?: \w+){1,3} (?:to|that)\b)"
    r"|however|but|yet|therefore|thus|hence|consequently|nevertheless|nonetheless|instead(?! of)"
    r"|moreover|furthermore|also|besides|otherwise|similarly|likewise|conversely|additionally"
    r"|as a result(?! of)|(?:in|by) contrast(?! to| with)|in addition(?! to)"
    r"|for (?:example|instance)"
    r"|on the other hand|in other words|in (?:this|that) (?:case|way)|because of this|or|nor)\b"
    r"|因此|因而|所以|于是|於是|但|可是|然而|不过|不過|而且|而|此外|另外|同时"
    r"|同時|否则|否則|其中|对此|對此|为此|為此"
    r"|例如|比如|随后|隨後|也就是|[他她它]|[这這](?!篇|本书|[次个個](?:会议|项目))|那[些个個样樣种種时時]"
    r"|上面|しかし|例えば|また|その|これ|それ)"
)
_CARRIES_ON = re.compile(
    r"\W*+(?:(?:and|so|then|still|meanwhile|finally|next|second(?:ly)?|third(?:ly)?|later|again"
    r"|specifically|in particular|indeed|in fact|to this end|well|yeah|uh|um)\b"
    r"|然后|然後|那么|那麼|其次|最后|最後|该|該|上述|还有|并且)"
)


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
    opening = fold([text[:60]])[0]
    return 0.1 if _REFERS_BACK.match(opening) else 0.7 if _CARRIES_ON.match(opening) else 1.0
