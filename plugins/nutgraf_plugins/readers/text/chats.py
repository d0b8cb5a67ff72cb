"""Chat exports and transcripts that give each message a time: what stands before the words."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from nutgraf import Replacement
from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.readers.text.speakers import is_a_speaker, is_only_a_name

_CLOCK = (
    r"(?:[上下中]午 ?|晚上 ?|凌晨 ?)?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
    r"(?:[ \u202f\xa0]?[AaPp]\.? ?[Mm]\b\.?+)?+"
)
_DATE = (
    r"(?:\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?|\d{1,2}[-/月]\d{1,2}日?|Today|Yesterday|[今昨]天"
    r"|(?:[A-Z][a-z]+,? )?[A-Z][a-z]{2,8} \d{1,2}(?:st|nd|rd|th)?(?:,? \d{4})?|[A-Z][a-z]+day)"
)
_DATE_AND_CLOCK = rf"{_DATE}(?:,? | at |T){_CLOCK}"
_WHEN = rf"(?:{_DATE_AND_CLOCK}|{_CLOCK})"
_NAME = r"(?P<name>[^\s:：\[\]<>][^\n\t:：!?。，]{0,59}?)"
_LINE_END = r"(?=[ \t\r]*+$)"
#: The ways in which programs write who spoke and when.
_HEADERS = (
    # Zoom's chat
    rf"{_WHEN}[ \t]++From ++{_NAME}(?: ++[Tt]o ++[^\n:]{{1,60}}?)? *+:[ \t]*+",
    # WhatsApp, whose own notices have no name
    rf"(?:{_DATE_AND_CLOCK} [-–]|\[(?:{_DATE_AND_CLOCK}|{_CLOCK}, {_DATE})\]) (?:{_NAME}: |.*)",
    # IRC
    rf"\[?{_WHEN}\]? (?:<[ @+%]?{_NAME}> |(?:-!-|\*\*\*|-->|<--) .*)",
    # LINE
    rf"{_CLOCK}\t{_NAME}\t",
    # Rev, Sonix and other transcribers, and Zoom's captions
    rf"{_NAME} [\[(]{_WHEN}[\])]:[ \t]*+",
    rf"\[{_NAME}\] {_WHEN}{_LINE_END}",
    # Slack, Discord, Telegram, Teams, Otter and WeChat
    rf"{_NAME}(?:,| [-–—])?[ \t]++[\[(]?{_WHEN}[\])]?{_LINE_END}",
    # QQ, and Discord's and Teams' exports
    rf"(?:{_DATE_AND_CLOCK}|\[{_WHEN}\]|\d\d:\d\d:\d\d) ++{_NAME}(?:\(\d++\)"
    rf"|<[^\s>]++>)?:?{_LINE_END}",
    rf"[\[(]?{_DATE_AND_CLOCK}[\])]? ++{_NAME}(?:: |：)",
)
_PLACEHOLDER = (
    r"<(?:[\w ]{1,30} (?:omitted|omitido|ausgeschlossen|omis)|This message was edited"
    r"|attached: [^>\n]{1,200})>"
    r"|^\u200e.*|^(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|^(?:This message was deleted|You deleted this message|Missed (?:voice|video) call"
    r"|null)\.?\r?$"
    r"|^\S{1,100} \(file attached\)| ?\(edited\)"
    r"|\[(?:Photo|Sticker|Video|Image|File|Voice message|GIF|Emoji|OK)\]"
    rf"|\[[{HAN_RANGES}]{{1,4}}\]|(?<!\S):[a-z][a-z_\d+-]{{1,30}}:(?!\S)"
    r"|^\d{1,4} repl(?:y|ies)\b.{0,60}$|^.{1,30}撤回了一条消息"
)
_SAMPLED_LINES = 100
_LONGEST_MEAN_MESSAGE = 2500
_MOST_WORDS_IN_NAME = 5


class Message(NamedTuple):
    """A message's header lies at `start:end`, and its words follow."""

    start: int
    end: int
    speaker: str


def messages_of(text: str, timed_lines: list[int]) -> list[Message]:
    """Empty unless the text is a chat. `timed_lines` are the starts of the lines with a time."""
    sample = timed_lines[:_SAMPLED_LINES]
    header = max(_headers(), key=lambda header: _named(_messages(header, text, sample)))
    messages = _messages(header, text, timed_lines)
    return messages if _is_chat(messages, text) else []


def placeholders(text: str, spans: Iterable[tuple[int, int]]) -> list[Replacement]:
    """What a program wrote into messages in place of a picture, a sticker or deleted words."""
    pattern = re.compile(_PLACEHOLDER, re.MULTILINE)
    return [
        Replacement(start + found.start(), start + found.end(), " ")
        for start, end in spans
        for found in pattern.finditer(text[start:end])
    ]


@cache
def _headers() -> list[re.Pattern[str]]:
    return [re.compile(rf"^[ \u200e]?{each}", re.MULTILINE) for each in _HEADERS]


def _named(messages: list[Message]) -> int:
    return sum(is_a_speaker(message.speaker) for message in messages)


def _messages(header: re.Pattern[str], text: str, lines: list[int]) -> list[Message]:
    messages = []
    for found in filter(None, (header.match(text, start) for start in lines)):
        name = (found["name"] or "").strip(" ~\u202a\u202c\u202f")
        # Where a colon or bracket marks the name off, it can be anything.
        if found[0].rstrip().endswith((":", "：", ">")) or _may_be_a_name(name):
            messages.append(Message(*found.span(), name))
    return messages


def _may_be_a_name(name: str) -> bool:
    """Unlike the first words of "We meet at 9:30" or "Doors open 9:30"."""
    words = name.partition("(")[0].split()
    is_sentence = len(words) > 1 and words[-1].islower() and not words[0].islower()
    is_sentence |= len(words) > 2 and words[-1].islower()
    return len(words) <= _MOST_WORDS_IN_NAME and not is_sentence


def _is_chat(messages: list[Message], text: str) -> bool:
    """In a chat people speak again, and say something. In an agenda or a log they do not."""
    turns = Counter(each.speaker for each in messages if is_a_speaker(each.speaker))
    if len(turns) < 2 or turns.total() < max(len(text) / _LONGEST_MEAN_MESSAGE, len(messages) / 2):
        return False
    ends = [*(message.start for message in messages[1:]), len(text)]
    silent = sum(
        not text[message.end : end].strip()
        for message, end in zip(messages, ends, strict=True)
        if message.speaker
    )
    if 3 * silent >= turns.total():
        return False
    # In a short exchange nobody may speak twice, but then the times come with dates.
    return turns.total() >= 1.3 * len(turns) or all(
        is_only_a_name(name) and re.search(_DATE_AND_CLOCK, text[start:end])
        for start, end, name in messages
        if name
    )
