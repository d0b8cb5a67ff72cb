"""Tells a citation that is an aside from one that the sentence cannot do without."""

import re

_LEADS_UP = re.compile(
    r"(?:\b(?i:in|of|by|see|from|to|with|following|unlike|cf\.|ref\.|refs\.)|[在见見据據]|文献|文獻|参考)[\s~]*+\Z"
)
_OPENS_A_SENTENCE = re.compile(r"(?:\A|[.!?]\s|\n\s*?\n)\s*+\Z")
_GOES_ON = re.compile(r"\s++[a-z]")


def is_needed(text: str, start: int, end: int) -> bool:
    """True of "as shown in [3]" and "[3] shows that", where to drop it would leave a hole."""
    before = text[max(start - 16, 0) : start]
    return bool(
        _LEADS_UP.search(before) or (_GOES_ON.match(text, end) and _OPENS_A_SENTENCE.search(before))
    )
