"""The labels that say who is speaking in a transcript."""

import re
from collections import Counter

from nutgraf.characters import HAN_RANGES, KANA_RANGES
from nutgraf.patterns import compile_on_first_use

_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?[\])]?"
_WORD = r"[A-ZÀ-ÞА-Я][\w.'’-]{0,24}+"
_NAME = (
    rf"{_WORD}(?: (?:{_WORD}|\d{{1,3}}|(?:de|van|von|der|of|the)\b|d'\w++)){{0,5}}+"
    rf"|[{HAN_RANGES}{KANA_RANGES}·]{{1,7}}+(?<![说說道问問是为為下有称稱曰云了]) ?[A-Z\d]{{0,2}}"
)
_LABEL = (
    rf"(?:{_TIME} +)?(?P<name>(?:{_NAME})(?: ?[(（](?!\d)[^:：\n]{{1,100}}[)）])?)"
    rf"(?: {_TIME})?(?::(?!\S)|：|:(?=[{HAN_RANGES}]))"
)
_WHOLE_NAME = compile_on_first_use(rf"(?:{_WORD}, )?(?:{_NAME})(?: ?[(（][^()]{{1,60}}[)）])?")
_LABEL_AND_GAP = compile_on_first_use(rf"{_LABEL}\s*+")
_LABELLED_LINE = re.compile(rf"\n[^\S\n]*+{_LABEL}")
_NOT_A_SPEAKER = compile_on_first_use(
    r"(?:note|nb|n\.b\.|ps|p\.s\.|warning|caution|important|tip|hint|example|update|edit|step|rule"
    r"|figure|fig\.|table|source|photo|image|video|credit|related|read|see|watch|summary|abstract"
    r"|keywords|proof|theorem|lemma|definition|case|input|output|result|problem|solution|reason"
    r"|error|usage|pros|cons|title|author|date|subject|from|to|cc|re|chapter|section|part|day"
    r"|email|phone|dear|scenario|todo|remark|conclusion|method|background|objective"
    r"|sent|info|debug|warn|trace|fatal|when|time|start|end"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?\b"
    r"|注|备注|说明|提示|警告|例|比如|来源|摘要|关键词|原标题|图|表|步骤|第|首先|其次|总之"
    r"|优点|缺点|原因|结[果论]",
    re.IGNORECASE,
)
_LONGEST_MEAN_TURN = 2500


def is_a_speaker(name: str) -> bool:
    """Whether a label may be somebody's name, unlike "Note" or "Step 2"."""
    return bool(name) and not _NOT_A_SPEAKER.match(name)


def is_only_a_name(line: str) -> bool:
    return bool(_WHOLE_NAME.fullmatch(line)) and not line.endswith(".")


def speaker_at(text: str, start: int, end: int) -> re.Match[str] | None:
    label = _LABEL_AND_GAP.match(text, start, end)
    return label if label and is_a_speaker(label["name"]) else None


def regular_speakers(text: str) -> set[str]:
    """Those who speak more than once. Empty unless the text is a transcript."""
    # With three turns or more, one kind of colon occurs twice.
    if text.find(":") == text.rfind(":") and text.find("：") == text.rfind("："):
        return set()
    names = _LABELLED_LINE.findall("\n" + text)
    if len(names) < 3:
        return set()
    turns = Counter(name for name in names if is_a_speaker(name))
    regulars = {name for name, count in turns.items() if count > 1}
    taken = sum(turns[name] for name in regulars)
    is_transcript = len(turns) > 1 and taken >= max(len(text) / _LONGEST_MEAN_TURN, len(turns) / 2)
    return regulars if is_transcript else set()
