"""The parts of an e-mail that its writer did not say: headers, signatures and legal footers."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

from nutgraf_plugins.readers.text.lines import with_line_feeds

_FROM = r"From|Von|De|Van|Da|发件人|寄件者|寄件人|發件人"
_SUBJECT = r"Subject|Betreff|Objet|Asunto|Onderwerp|Oggetto|主 *题|主旨|主題"
_OTHER_FIELDS = (
    r"Sent|Date|To|Cc|Bcc|Reply-To|Importance|Attachments?|Gesendet|Datum|An|Envoyé|À"
    r"|Enviado(?: el)?"
    r"|Para|Fecha|Verzonden|Aan|Inviato|A|发送时间|发送日期|日期|时间|收件人|抄送|收件者|副本"
    r"|寄件日期"
    r"|Message-ID|In-Reply-To|References|Received|Return-Path|Delivered-To|MIME-Version"
    r"|(?:Content|X|List|DKIM)-[\w-]++"
)
_FIELD = re.compile(
    rf"\*{{0,2}}(?:(?P<sender>{_FROM})|(?P<subject>{_SUBJECT})"
    rf"|{_OTHER_FIELDS}) ?[:：]\*{{0,2}}\s*+",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(
    r"(?i)-{2,}+ ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original"
    r"|原始邮件|原始郵件|回复的原邮件|(?P<forward>Forwarded message|转发的?邮件"
    r"|转发邮件信息)) ?-{2,}+"
    r"|(?P<apple>Begin forwarded message:)"
)
_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Op|Il|At|在|\d{4}[-/年])(?=.*(?:\d:\d\d|@|\d{4})).{5,250}"
    r"(?:wrote|schrieb.{0,99}|a écrit|escribió|schreef.{0,99}|ha scritto|写道|寫道) ?[:：]"
    r"|.{1,99}(?:<[^\s>]++>|于 ?\d{4}年).{0,99}(?:wrote|writes|写道|寫道)[:：]"
)
_GREETING = re.compile(
    r"(?:Hi|Hello|Hey|Dear|Good (?:morning|afternoon|evening))"
    r"(?: (?:[A-Z][\w.'’-]*+,?|all|both|team|everyone|folks|there|and|colleagues)){0,5}+[,:!]?"
    r"|(?:.{1,12}[，,：:]? ?)?(?:您好|你好|大家好|各位好)[！!，,：:。]?"
)
_SIGN_OFF = re.compile(
    r"(?i)(?:(?:best|kind|warm|with kind|with best|warmest|many) )?"
    r"(?:regards|wishes|thanks(?: again| (?:and|&) regards)?|thank you|best|cheers|all the best"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|br|rgds|thx|talk soon"
    r"|mit freundlichen grüßen|viele grüße|cordialement|saludos"
    r"|此致|敬礼|祝好|顺颂商祺|祝工作顺利|谢谢)[,.!，。！]?"
)
_SENT_FROM = re.compile(
    r"(?:Sent (?:from|via|with) (?:my |Mail |Outlook|Yahoo|Proton)|Get Outlook for |发自我的"
    r"|从我的.*发送)"
    r".{0,60}"
)
#: Each is a thing that legal footers and notices say. A paragraph with two of them is one.
_NOTICE_CUES = [
    re.compile(cue, re.IGNORECASE)
    for cue in (
        r"\b(?:this|the) (?:e-?mail|message|communication|transmission)\b.{0,160}"
        r"\b(?:is|are|be|contains?)\b.{0,60}\b(?:confidential|privileged)"
        r"|^\W*(?:confidentiality|legal) not(?:ice|e)|^\W*disclaimer",
        r"\bintended (?:recipient|addressee|(?:solely|only|exclusively) for|for the (?:sole"
        r"|use|named))",
        r"\breceived? (?:this|it)\b.{0,40}\b(?:in error|by mistake)",
        r"\b(?:notify|contact|inform|advise) the sender|\b(?:delete|destroy) (?:it|this"
        r"|all copies)",
        r"\b(?:disclosure|distribution|dissemination|copying)\b.{0,160}\b(?:prohibited|unlawful)",
        r"\b(?:views|opinions) (?:\w+ ){0,3}(?:expressed|presented)",
        r"\b(?:do|does) not necessarily (?:represent|reflect)|\baccepts? no (?:liability"
        r"|responsib)",
        r"\b(?:scanned|checked) for (?:\w+ ){0,3}(?:viruses|malware)|\bvirus-free",
        r"^this (?:e-?mail|message) (?:has been|was) (?:scanned|checked|sent to)",
        r"\bregistered in (?:England|Scotland|Ireland|Wales)",
        r"\bregistered (?:office|number|address)|\bcompany (?:no\b|number|registration)",
        r"\bconsider the environment|\bthink (?:green|before)",
        r"\bbefore printing|\bbefore you print",
        r"\bunsubscribe\b",
        r"\byou (?:are receiving|received) this|\bmanage (?:your )?(?:\w+ )?preferences",
        r"\boriginated (?:from )?outside|^\W*(?:caution|external)\b",
        r"\bdo not (?:click|open)\b.{0,40}\b(?:links?|attachments?)",
        r"[本此该該](?:电子|電子)?[邮郵]件.{0,60}(?:保密|机密|機密)|^\W*(?:免责|保密|免責)[声聲]明",
        r"[误誤错錯]收|(?:非|不是)(?:指定|预期|預期)的?收件|仅限?(?:于|供).{0,20}(?:收件人"
        r"|个人或群组)",
        r"通知(?:发件人|寄件|發件人)|[删刪]除(?:本|此|该)[邮郵]件",
    )
]
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?] |[。！？]")
# Names, posts and addresses are in capitals, but for their small words.
_SAYS_SOMETHING = re.compile(
    r"\b[a-z']++,? \S+[.?!]$|(?<!\S)(?:(?!of |and |the |for |de )[a-z']++,?(?: |$)){2}"
    r"|[。？！，]|[:：?]$|^P\.? ?S\b|^(?:[-*•]|\d[.)]) "
)
#: These two are in lines.
_LONGEST_HEADER = 60
_LONGEST_SIGNATURE = 15
_LONGEST_NOTICE = 3000


class Line(NamedTuple):
    """`words` have neither indent nor quotation marks, and end at `end`."""

    start: int
    end: int
    words: str
    typed: str
    #: How many times it is quoted.
    depth: int


class Opening(NamedTuple):
    """The lines `first:end` introduce a message: its header, or "On Monday, Ann wrote:"."""

    first: int
    end: int
    subject: Line | None = None
    is_forward: bool = False


def lines_of(text: str) -> list[Line]:
    lines, start = [], 0
    for typed in text.split("\n"):
        words = typed.lstrip("> \t").rstrip()
        depth = typed.count(">", 0, len(typed) - len(typed.lstrip("> \t")))
        lines.append(Line(start, start + len(typed.rstrip()), words, typed, depth))
        start += len(typed) + 1
    return lines


def openings(lines: list[Line]) -> Iterator[Opening]:
    number = 0
    while number < len(lines):
        opening = _opening_at(lines, number) if lines[number].words else None
        if opening:
            yield opening
        number = opening.end if opening else number + 1


def furniture(lines: list[Line], found: list[Opening]) -> Iterator[Line]:
    """The lines that open the messages, and each message's greeting, signature and footers."""
    first = 0
    for opening in [*found, Opening(len(lines), len(lines))]:
        yield from _unsaid(lines[first : opening.first])
        yield from lines[opening.first : opening.end]
        first = opening.end


def latest_message(body: str, is_reply: bool, is_forward: bool) -> str:
    """What a message's own writer said, with what they forward, but nothing that they quote."""
    lines = lines_of(with_line_feeds(body))
    found = list(openings(lines))
    quotes_history = is_reply or bool(found)
    kept: list[str] = []
    first, depth = 0, 0
    for opening in [*found, Opening(len(lines), len(lines))]:
        if opening.first < len(lines) and lines[opening.first].depth > depth + opening.is_forward:
            continue  # it is a part of what is quoted
        own = [
            line if line.depth == depth or not quotes_history else line._replace(words="", typed="")
            for line in lines[first : opening.first]
        ]
        unsaid = set(_unsaid(own))
        kept += ["" if line in unsaid else _unquoted(line.typed, depth) for line in own]
        first = opening.end
        below = next((line.depth for line in lines[first : first + 9] if line.words), depth)
        if opening.is_forward or is_forward:
            depth, is_forward = below, False
        elif below <= depth:
            break  # nothing marks the end of the history, so it is all the rest
    return "\n".join(kept)


def _unquoted(typed: str, depth: int) -> str:
    return typed.lstrip("> ") if depth else typed


def is_one_message(lines: list[Line]) -> bool:
    """Whether lines that have no header open or close as a message does."""
    paragraphs = list(_paragraphs(lines))
    if not paragraphs:
        return False
    first, last = paragraphs[0][0].words, paragraphs[-1]
    greets = first.endswith((",", ":", "，", "：")) and _GREETING.fullmatch(first)
    return bool(greets or _SENT_FROM.fullmatch(last[-1].words) or _notice_start(last) < len(last))


def _opening_at(lines: list[Line], first: int) -> Opening | None:
    words = lines[first].words
    if separator := _SEPARATOR.fullmatch(words):
        below = first + 1 + (first + 1 < len(lines) and not lines[first + 1].words)
        header = _header_at(lines, below) or Opening(first, first + 1)
        return header._replace(first=first, is_forward=bool(separator.lastgroup))
    if _ATTRIBUTION.fullmatch(words):
        return Opening(first, first + 1)
    wrapped = " ".join(line.words for line in lines[first : first + 2])
    if words.startswith("On ") and _ATTRIBUTION.fullmatch(wrapped):
        return Opening(first, first + 2)
    return _header_at(lines, first)


def _header_at(lines: list[Line], first: int) -> Opening | None:
    """Fields that name the sender, and the subject or two things more."""
    fields, subject, end = [], None, first
    for number in range(first, min(first + _LONGEST_HEADER, len(lines))):
        line = lines[number]
        # From HTML, each field is a paragraph. The body may open with a date or a time too.
        is_in_body = subject and number and not lines[number - 1].words
        if not is_in_body and (field := _FIELD.match(line.words)):
            fields.append(field.lastgroup)
            end = number + 1
            if field["subject"]:
                subject = line._replace(words=line.words[field.end() :])
        elif not fields or number > end + 5 or (number > end and not lines[number - 1].words):
            break
    is_header = "sender" in fields and (len(fields) > 2 or "subject" in fields)
    return Opening(first, end, subject) if is_header else None


def _unsaid(message: list[Line]) -> Iterator[Line]:
    said: list[Line] = []
    for paragraph in _paragraphs(message):
        notice = _notice_start(paragraph)
        said += paragraph[:notice]
        yield from paragraph[notice:]
    if said and _GREETING.fullmatch(said[0].words):
        yield said.pop(0)
    yield from (line for line in said if _SENT_FROM.fullmatch(line.words))
    yield from _signature([line for line in said if not _SENT_FROM.fullmatch(line.words)])


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    return (list(run) for filled, run in groupby(lines, lambda line: bool(line.words)) if filled)


def _notice_start(paragraph: list[Line]) -> int:
    """The number of the line at which a notice starts, or else the number of lines."""
    text = " ".join(line.words for line in paragraph)
    if len(text) > _LONGEST_NOTICE or " I " in f" {text}":
        return len(paragraph)
    cues = [found.start() for cue in _NOTICE_CUES if (found := cue.search(text))]
    if len(cues) < 2:
        return len(paragraph)
    starts = list(accumulate((len(line.words) + 1 for line in paragraph), initial=0))
    number = bisect_right(starts, min(cues)) - 1
    while number and paragraph[number].words[0].islower():
        number -= 1
    # A line in which the writer says something else first is theirs.
    is_theirs = _SENTENCE_END.search(text, starts[number], min(cues))
    return len(paragraph) if is_theirs else number


def _signature(said: list[Line]) -> list[Line]:
    """What follows a line of two dashes, or the scraps after a last word such as "Regards"."""
    tail = said[-_LONGEST_SIGNATURE:]
    for number, line in enumerate(tail):
        below = [each for each in tail[number + 1 :] if each.depth == line.depth]
        scraps = list(takewhile(lambda each: not _SAYS_SOMETHING.search(each.words), below))
        if line.words == "--":
            # The standard mark ends in a space. Without that, the dashes may be only a rule.
            return [line, *(below if "-- " in line.typed else scraps)]
        if _SIGN_OFF.fullmatch(line.words) and line is not said[0]:
            return [line, *scraps, *_signature(below[len(scraps) :])]
    return []
