"""What stands around the words of a message: its greeting, its signature and its notices."""

import re
from collections.abc import Iterator
from itertools import takewhile

from nutgraf_plugins.readers.text.mail.lines import Line, paragraphs_of
from nutgraf_plugins.readers.text.mail.notices import notice_start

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
    r"(?:Sent (?:from|via|with) (?:my |Mail |Outlook|Yahoo|Proton)|Get Outlook for "
    r"|发自我的|从我的.*发送).{0,60}"
)
# Names, posts and addresses are in capitals, but for their small words.
_SAYS_SOMETHING = re.compile(
    r"\b[a-z']++,? \S+[.?!]$|(?<!\S)(?:(?!of |and |the |for |de )[a-z']++,?(?: |$)){2}"
    r"|[。？！，]|[:：?]$|^P\.? ?S\b|^(?:[-*•]|\d[.)]) "
    r"|\b(?:is|are|was|will|must|not|now|due|moved|cancell?ed|[Pp]lease)\b"
    r"|[请請务務]必?[于在把将]|[今明后後昨]天|[周週][一二三四五六日]|改[到为為]|取消|不[要用能]|\d月\d"
)
# "Budget: $500" says something, and "Tel: 555 0100" does not.
_STATES_A_VALUE = re.compile(
    r"(?i)(?!tel|phone|mob|cell|fax|e-?mail|web|addr|office|direct|main|skype|linkedin|pronouns"
    r"|http|电话|手机|传真|邮[箱编]|地址|网址|微信)[^\W\d][\w ]{1,20}[:：]"
)
# Foxmail signs with the bare address.
_ADDRESS = re.compile(r"[\w.+-]++@[\w.-]++")
#: In lines.
_LONGEST_SIGNATURE = 15


def is_one_message(lines: list[Line]) -> bool:
    """Whether lines that have no header open or close as a message does."""
    paragraphs = list(paragraphs_of(lines))
    if not paragraphs:
        return False
    first, last = paragraphs[0][0].words, paragraphs[-1]
    greets = first.endswith((",", ":", "，", "：")) and _GREETING.fullmatch(first)
    return bool(greets or _SENT_FROM.fullmatch(last[-1].words) or notice_start(last) < len(last))


def unsaid(message: list[Line], writer: str = "") -> Iterator[Line]:
    """The lines of one message that are no part of what it says."""
    said: list[Line] = []
    follows_footer = False
    for paragraph in paragraphs_of(message):
        notice = notice_start(paragraph, follows_footer)
        follows_footer = bool(said) and notice < len(paragraph)
        said += paragraph[:notice]
        yield from paragraph[notice:]
    if said and _GREETING.fullmatch(said[0].words):
        yield said.pop(0)
    yield from (line for line in said if _SENT_FROM.fullmatch(line.words))
    said = [line for line in said if not _SENT_FROM.fullmatch(line.words)]
    if len(said) > 1 and _ADDRESS.fullmatch(said[-1].words) and said[-2].words[-1] in "。！.!":
        yield said.pop()
    if signature := _signature(said, writer):
        # Answers may follow, between quoted lines.
        top = signature[0]
        quoted = [
            line.start for line in message if line.start > top.start and line.depth > top.depth
        ]
        yield from (line for line in signature if not quoted or line.start < quoted[0])


def _signature(said: list[Line], writer: str) -> list[Line]:
    """What follows a line of two dashes, or the scraps after "Regards" or the writer's name."""
    tail = said[-_LONGEST_SIGNATURE:]
    for number, line in enumerate(tail):
        below = [each for each in tail[number + 1 :] if each.depth == line.depth]
        scraps = list(takewhile(_is_scrap, below))
        # The standard mark ends in a space. Without that, the dashes may be only a rule.
        if line.words == "--" and "-- " in line.typed:
            return [line, *below]
        # Above more sentences or below a colon, the name is an answer or an entry of a list.
        is_name = (
            line.words == writer and scraps == below and tail[number - 1].words[-1] in ".!。！"
        )
        signs_off = is_name or _SIGN_OFF.fullmatch(line.words)
        if line.words == "--" or (signs_off and line is not said[0]):
            return [line, *scraps, *_signature(below[len(scraps) :], writer)]
    return []


def _is_scrap(line: Line) -> bool:
    """Whether a line may be a name, a post or an address."""
    return not (_SAYS_SOMETHING.search(line.words) or _STATES_A_VALUE.match(line.words))
