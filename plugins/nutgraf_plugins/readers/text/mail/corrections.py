"""Whether one passage gives a new date or figure in place of another's."""

import re

from nutgraf.characters import HAN_RANGES

_CORRECTS = re.compile(
    r"(?i)^(?:no|nope|not|yes|actually|correction|sorry|wrong|agreed|ok|okay)\b"
    r"|\b(?:now|moved|instead|changed|no longer|postponed|pushed|slipped|rescheduled)\b"
    r"|\b(?:raised|lowered|cut|increased|reduced|revised|updated|delayed|extended) (?:to|until)\b"
    r"|^(?:不|是的|同意|好的)|改[到为為在成]|推迟|延期|提前|调整"
)
_VERDICT = re.compile(
    r"(?i)(?:yes|no|nope|not yet|ok|okay|sure|agreed|correct|done)[,.!]"
    r"|(?:是的|不是|不行|不用|可以|同意|好的|没有|没问题)[，。！]"
)
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b(?:{_DAY} {MONTH}|{MONTH}\.? {_DAY}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b"
    r"|[\d一二三四五六七八九十]{1,3}[月日号號]|(?:[周週]|星期)[一二三四五六日]"
)
_WORD = re.compile(rf"[{HAN_RANGES}]|\w+")
_SMALL_WORDS = frozenset("a an the is are be will on at for to in set 在 是 于 定 的".split())


def is_correction(passage: str) -> bool:
    """True of "No, ..." and "It has moved to ..."."""
    return bool(_CORRECTS.search(passage))


def is_verdict(passage: str) -> bool:
    """True of "No, it is full." and not of "No cars are taken."."""
    return bool(_VERDICT.match(passage))


def may_be_superseded(passage: str, newer: str) -> bool:
    """Whether it has a date or a figure, and the newer words have one too or tell of a change."""
    return _has_figure(passage) and (_has_figure(newer) or is_correction(newer))


def is_corrected(passage: str, following: str) -> bool:
    if is_correction(passage) or not (_has_figure(passage) and _has_figure(following)):
        return False
    return is_correction(following) or is_redated(passage, following)


def is_redated(passage: str, other: str) -> bool:
    """Whether the other says all that the passage does, but with another date."""
    dates, other_dates = set(_DATE.findall(passage)), set(_DATE.findall(other))
    if not (dates and other_dates) or dates <= other_dates:
        return False
    words = _undated_words(passage)
    return bool(words) and words <= _undated_words(other)


def _has_figure(passage: str) -> bool:
    return bool(re.search(r"\d", passage) or _DATE.search(passage))


def _undated_words(passage: str) -> set[str]:
    return set(_WORD.findall(_DATE.sub(" ", passage).lower())) - _SMALL_WORDS
