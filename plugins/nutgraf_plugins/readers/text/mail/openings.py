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
    "Subject|Betreff|Objet|Sujet|Asunto|Assunto|Onderwerp|Oggetto|Ämne|Emne|Temat|Předmět|Aihe|Konu|Тема"
    "|主 *题|主旨|主題|件名|제목"
)
_SENT = (
    "Sent(?: Time)?|Gesendet|Envoyé|Enviad[oa](?: e[lm])?|Verzonden|Inviato|Skickat|Sendt|Wysłano"
    "|Odesláno|Lähetetty|Gönderildi|Отправлено|Надіслано"
    "|发送时间|发送日期|寄件日期|送信日時|보낸 ?날짜"
)
_DATE = "Date|Datum|Fecha|日期|时 *间"
_TO = "To|An|À|Para|Aan|A|Till?|Do|Komu|Кому|收件人|收件者|宛先|받는 ?사람"
_OTHER_FIELDS = (
    "Cc|Bcc|Reply-To|Organization|Importance|Attachments?|Копия|抄 *送|副本"
    "|Message-ID|In-Reply-To|References|Received|Return-Path|Delivered-To|MIME-Version"
    r"|(?:Content|X|List|DKIM)-[\w-]++"
)
_FIELD_NAME = (
    f"(?P<sender>{_FROM})|(?P<subject>{_SUBJECT})|(?P<sent>{_SENT})|(?P<date>{_DATE})"
    f"|(?P<to>{_TO})|(?P<other>{_OTHER_FIELDS})"
)
# Some programs turn a field's bold name into *From:*, and NetEase draws a table: | From | Ann |.
_FIELD = re.compile(rf"(?P<bar>\| )?\**+(?:{_FIELD_NAME}) ?(?(bar)\||[:：])\**+\s*+", re.IGNORECASE)
is_field_name = re.compile(rf"\s*+(?:{_FIELD_NAME})\s*+[:：]?\s*+", re.IGNORECASE).fullmatch
_SEPARATOR = re.compile(
    r"(?i)[-‐]{2,}+ ?(?:Original(?: Message)?|Replied Message|Ursprüngliche Nachricht"
    r"|Message d'origine|Mensaje original|原始[邮郵]件|邮件原件|回复的原邮件"
    r"|(?P<forward>Forward(?:ed|ing) messages?|Weitergeleitete Nachricht|Message transféré"
    r"|Mensaje reenviado|[转轉][发寄]的?[邮郵]件(?:信息|内容)?)) ?[-‐]{2,}+"
    r"|(?P<apple_forward>(?:Begin forwarded message|下面是被转发的邮件|開始轉寄郵件)[:：])"
)
#: Outlook on the web and QQ Mail put one of these above a header.
_ABOVE_HEADER = re.compile(r"_{10,}+|Original|原始[邮郵]件")
_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Op|Il|At|在|\d{4}[-/年])(?=.*(?:\d:\d\d|@|\d{4})).{5,250}"
    r"(?:wrote|schrieb.{0,99}|a écrit|escribió|schreef.{0,99}|ha scritto|写道|寫道) ?[:：]"
    r"|.{1,99}(?:<[^\s>]++>|[于於] ?\d{4}年).{0,99}(?:wrote|writes|写道|寫道)[:：]"
    r"|-{2,}+ ?(?:On|在) .{5,250}(?:wrote|写道) ?-{2,}+"
    # Gmail, in any language: a date and a time, and then the writer's address.
    r"|(?=.{0,40}\d{4})(?=.{0,60}\d:\d\d).{5,200}<[^\s<>@]++@[^\s<>]++>.{0,30}[:：]"
)
#: "Bo Li wrote:", but not "The inspector wrote:". Or else a date, a time or an address.
_LOOSE_ATTRIBUTION = re.compile(
    r"(?:(?:On [^,]{1,30}, )?(?!(?:The|Our|Their|His|Her|My|An?) )(?:\S+ ){1,4}"
    r"(?:wrote|writes|schrieb|schreef|skrev|a écrit ?|escribió|ha scritto)"
    r"|Quoting .{1,80}|.{1,30}(?:写道|寫道)"
    r"|(?=.{0,200}(?:\w@\w|\d{4}.{0,20}\d:\d\d)).{1,250})[:：]"
)
_MAY_WRAP = re.compile(r"^(?:On|Am|Le|El|Op|Il) |<$")
_TIME = re.compile(r"\d\d?[:.]\d\d|\d\d? ?[ap]m")
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|@")
#: In lines.
_LONGEST_HEADER = 60
_WIDEST_GAP = 9


class Opening(NamedTuple):
    """The lines `first:end` introduce a message."""

    first: int
    end: int
    subject: Line | None = None
    is_forward: bool = False
    #: False of "On Monday, Ann wrote:".
    is_header: bool = True
    #: The words that name its writer, perhaps among others.
    sender: str = ""


def openings(lines: list[Line]) -> Iterator[Opening]:
    number = 0
    while number < len(lines):
        opening = _opening_at(lines, number) if lines[number].words else None
        if opening:
            yield opening
        number = opening.end if opening else number + 1


def is_attribution(words: str) -> bool:
    """Whether a line says who wrote the quotation below it. Elsewhere it may be a sentence."""
    return bool(_LOOSE_ATTRIBUTION.fullmatch(words))


def depth_above(lines: list[Line], number: int) -> int:
    """How deeply the last words before that line are quoted."""
    above = reversed(lines[max(number - _WIDEST_GAP, 0) : number])
    return next((line.depth for line in above if line.words), 0)


def depth_below(lines: list[Line], number: int) -> int:
    """How deeply the first words from that line on are quoted."""
    return next((line.depth for line in lines[number : number + _WIDEST_GAP] if line.words), 0)


def _opening_at(lines: list[Line], first: int) -> Opening | None:
    words = lines[first].words
    if separator := _SEPARATOR.fullmatch(words):
        header = _header_below(lines, first) or Opening(first, first + 1)
        return header._replace(is_forward=bool(separator.lastgroup))
    if _ABOVE_HEADER.fullmatch(words):
        return _header_below(lines, first)
    # An attribution may be wrapped.
    for end in (first + 1, first + 2) if _MAY_WRAP.search(words) else (first + 1,):
        joined = " ".join(line.words for line in lines[first:end])
        # Without these signs, "On 3 May 2019 the inspector wrote:" is somebody's own sentence.
        if _ATTRIBUTION.fullmatch(joined) and (
            _TIME_OR_ADDRESS.search(joined) or depth_below(lines, end) > lines[first].depth
        ):
            return Opening(first, end, is_header=False, sender=joined)
    return _header_at(lines, first)


def _header_below(lines: list[Line], separator: int) -> Opening | None:
    below = range(separator + 1, min(separator + _WIDEST_GAP, len(lines)))
    header = _header_at(lines, next((each for each in below if lines[each].words), len(lines)))
    return header._replace(first=separator) if header else None


def _header_at(lines: list[Line], first: int) -> Opening | None:
    #: The value of each kind of field.
    fields: dict[str, Line] = {}
    end = first
    has_gaps = False
    for number in range(first, min(first + _LONGEST_HEADER, len(lines))):
        line = lines[number]
        if fields and not line.words:
            continue
        follows_gap = number > first and not lines[number - 1].words
        field = _FIELD.match(line.words)
        if not field:
            if not fields or follows_gap or number > end + 5:
                break
            continue  # a field may be wrapped
        kind = str(field.lastgroup)
        if kind == "sender" and _TIME.match(line.words, field.end()):
            kind = "other"  # as on an agenda
        # From HTML, each field is a paragraph. But the body may open with "Date:" too.
        is_new = kind == "other" or not (kind in fields or (kind == "date" and "sent" in fields))
        is_complete = "subject" in fields and "sender" in fields
        if follows_gap and is_complete and not (has_gaps and is_new):
            break
        fields[kind] = line._replace(words=line.words[field.end() :])
        end, has_gaps = number + 1, has_gaps or follows_gap
    # An itinerary has "From:", "To:" and "Date:" too, but no subject and no address.
    has_address = any("@" in line.words for line in lines[first:end])
    is_of_mail = "subject" in fields or "sent" in fields or has_address
    if "sender" in fields and len(fields) > 1 and is_of_mail:
        return Opening(first, end, fields.get("subject"), sender=fields["sender"].words)
    return None
