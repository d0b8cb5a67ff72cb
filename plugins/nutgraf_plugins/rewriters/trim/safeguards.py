"""What `trim` never deletes."""

import re

from nutgraf_plugins.language.negation import CHINESE_NEGATION, ENGLISH_NEGATION, IMPLIED_NEGATION

_CONDITION = (
    r"\b(?:if|unless|when(?:ever)?|where|while|until|once|provided|providing|assuming|subject to"
    r"|depend\w*|as long as|in case|except\w*|exclud\w+|only|but|(?:al)?though|however|otherwise"
    r"|pending|requir\w+|must|limited|optional\w*|conditional\w*|contingent|before|after|non-\w+)\b"
    r"|如果|如[有需遇未无無]|若|倘|假|除|只|仅|僅|但|前提|须|須|取决|取決|[时時][，,）)]"
)
_HEDGE = (
    r"\b(?:may|might|could|would|should|can|perhaps|maybe|possibl[ey]|probabl[ey]|likely|seem\w*"
    r"|appear\w*|apparently|arguably|presum\w+|suppos\w+|alleg\w+|reported\w*|roughly|about|around"
    r"|approx\w*|almost|nearly|at (?:least|most)|up to|estimat\w+|expect\w+|suspect\w*|potential\w*"
    r"|preliminary|provisional\w*|tentative\w*|usually|often|sometimes|mostly|typically|disputed"
    r"|un\w+(?:ed|en|ain|ear|own)|rough|guess\w*|hope\w*|draft|experimental|rumou?r\w*)\b|\?"
    r"|可能|也许|也許|或许|或許|大概|似乎|约|約|左右|预计|預計|估计|估計|初步|暂|暫|疑|通常|一般|？"
)
_ATTRIBUTION = (
    r"\b(?:sa(?:y|ys|id)|according|per|told|tells?|claim\w*|argu\w+|believ\w+|thinks?|thought"
    r"|wr(?:ote|ites)|reports?|stat(?:es|ed)|sources?|cit(?:ed|ing)|quot\w+|view|opinion|by)\b"
    r"|据|據|表示|[称稱说說]|认为|認為|指出|报道|報導|来源|來源"
)
_QUALIFIES = re.compile(
    "|".join(
        (ENGLISH_NEGATION, IMPLIED_NEGATION, CHINESE_NEGATION, _CONDITION, _HEDGE, _ATTRIBUTION)
    ),
    re.IGNORECASE,
)
_QUOTATION_MARK = re.compile(
    r"""(?P<opens>[“「『《«]|``|(?<![^\s(\[:—-])["‘'](?!(?:s|re|m|ll|ve|d)\b)(?=\S))"""
    r"""|[”」』》»"]|(?<=[^s\s])['’](?!\w)"""
)


def qualifies(aside: str) -> bool:
    """Whether it holds a negation, a condition, a hedge, or who said something."""
    return bool(_QUALIFIES.search(aside))


def quoted_part(sentence: str) -> range:
    """From its first quotation mark to its last. A quotation may run over from another sentence."""
    marks = list(_QUOTATION_MARK.finditer(sentence))
    if not marks:
        return range(0)
    start = marks[0].start() if marks[0]["opens"] else 0
    return range(start, len(sentence) if marks[-1]["opens"] else marks[-1].end())
