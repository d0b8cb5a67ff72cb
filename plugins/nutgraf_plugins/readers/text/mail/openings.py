"""Where a message begins inside another: at a header, or at "On Monday, Ann wrote:"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nutgraf_plugins.readers.text.mail.lines import Line

# The names of a header's fields, in the languages of the common mail programs.
_FROM = (
    "From|Von|De|Van|Da|Från|Fra|Od|Lähettäjä|Kimden|От|Від"
    "|发件人|寄件者|寄件人|發件人|差出人|보낸 ?사람"
)
_SUBJECT = (
    "Subject|Betreff|Objet|Asunto|Assunto|Onderwerp|Oggetto|Ämne|Emne|Temat|Předmět|Aihe|Konu|Тема"
    "|主 *题|主旨|主題|件名|제목"
)
_SENT = (
    "Sent|Gesendet|Envoyé|Enviad[oa](?: e[lm])?|Verzonden|Inviato|Skickat|Sendt|Wysłano|Odesláno"
    "|Lähetetty|Gönderildi|Отправлено|Надіслано|发送时间|发送日期|寄件日期|送信日時|보낸 ?날짜"
)
_OTHER_FIELDS = (
    "Date|To|Cc|Bcc|Reply-To|Importance|Attachments?|Datum|An|À|Para|Fecha|Aan|A"
    "|Till?|Do|Komu|Кому|Копия|日期|时 *间|收件人|抄 *送|收件者|副本|宛先|받는 ?사람"
    "|Message-ID|In-Reply-To|References|Received|Return-Path|Delivered-To|MIME-Version"
    r"|(?:Content|X|List|DKIM)-[\w-]++"
)
# Some programs turn a field's bold name into *From:*.
_FIELD = re.compile(
    rf"\**+(?:(?P<sender>{_FROM})|(?P<subject>{_SUBJECT})|(?P<sent>{_SENT})|{_OTHER_FIELDS})"
    r" ?[:：]\**+\s*+",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(
    r"(?i)-{2,}+ ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original"
    r"|原始[邮郵]件|邮件原件|回复的原邮件"
    r"|(?P<forward>Forwarded message|转发的?邮件(?:信息)?)) ?-{2,}+"
    r"|(?P<apple_forward>Begin forwarded message:)"
)
_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Op|Il|At|在|\d{4}[-/年])(?=.*(?:\d:\d\d|@|\d{4})).{5,250}"
    r"(?:wrote|schrieb.{0,99}|a écrit|escribió|schreef.{0,99}|ha scritto|写道|寫道) ?[:：]"
    r"|.{1,99}(?:<[^\s>]++>|于 ?\d{4}年).{0,99}(?:wrote|writes|写道|寫道)[:：]"
    r"|-{2,}+ ?(?:On|在) .{5,250}(?:wrote|写道) ?-{2,}+"
    # Gmail, in any language: a date and a time, and then the writer's address.
    r"|(?=.{0,40}\d{4})(?=.{0,60}\d:\d\d).{5,200}<[^\s<>@]++@[^\s<>]++>.{0,30}[:：]"
)
#: It needs a quotation below it, in a reply, to be more than somebody's own sentence.
SHORT_ATTRIBUTION = re.compile(r".{1,80}(?: wrote| writes|写道|寫道)[:：]")
_MAY_WRAP = re.compile(r"^(?:On|Am|Le|El|Op|Il) |<$")
_TIME = re.compile(r"\d\d?[:.]\d\d|\d\d? ?[ap]m")
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|@")
#: In lines.
_LONGEST_HEADER = 60


class Opening(NamedTuple):
    """The lines `first:end` introduce a message."""

    first: int
    end: int
    subject: Line | None = None
    is_forward: bool = False


def openings(lines: list[Line]) -> Iterator[Opening]:
    number = 0
    while number < len(lines):
        opening = _opening_at(lines, number) if lines[number].words else None
        if opening:
            yield opening
        number = opening.end if opening else number + 1


def depth_below(lines: list[Line], number: int) -> int:
    """How deeply the first words from that line on are quoted."""
    return next((line.depth for line in lines[number : number + 9] if line.words), 0)


def _opening_at(lines: list[Line], first: int) -> Opening | None:
    words = lines[first].words
    if separator := _SEPARATOR.fullmatch(words):
        below = first + 1 + (first + 1 < len(lines) and not lines[first + 1].words)
        header = _header_at(lines, below) or Opening(first, first + 1)
        return header._replace(first=first, is_forward=bool(separator.lastgroup))
    # An attribution may be wrapped.
    for end in (first + 1, first + 2) if _MAY_WRAP.search(words) else (first + 1,):
        joined = " ".join(line.words for line in lines[first:end])
        # Without these signs, "On 3 May 2019 the inspector wrote:" is somebody's own sentence.
        if _ATTRIBUTION.fullmatch(joined) and (
            _TIME_OR_ADDRESS.search(joined) or depth_below(lines, end) > lines[first].depth
        ):
            return Opening(first, end)
    return _header_at(lines, first)


def _header_at(lines: list[Line], first: int) -> Opening | None:
    fields: set[str | None] = set()
    subject: Line | None = None
    end = first
    for number in range(first, min(first + _LONGEST_HEADER, len(lines))):
        line = lines[number]
        # From HTML, each field is a paragraph. But the body may open with "Date:" too.
        follows_gap = number > first and not lines[number - 1].words
        if not (subject and follows_gap) and (field := _FIELD.match(line.words)):
            if not (field["sender"] and _TIME.match(line.words, field.end())):  # as on an agenda
                fields.add(field.lastgroup)
            end = number + 1
            if field["subject"]:
                subject = line._replace(words=line.words[field.end() :])
        elif not fields or follows_gap or number > end + 5:
            break
    # An itinerary has "From:", "To:" and "Date:" too, but no subject and no address.
    is_of_mail = fields & {"subject", "sent"} or any("@" in line.words for line in lines[first:end])
    is_header = "sender" in fields and len(fields) > 1 and is_of_mail
    return Opening(first, end, subject) if is_header else None
