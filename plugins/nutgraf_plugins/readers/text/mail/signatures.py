"""How a writer ends a message: a sign-off, a name, and the post and address below it."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from nutgraf_plugins.readers.text.mail.corrections import MONTH
from nutgraf_plugins.readers.text.mail.lines import Line

#: What may follow a name in a signature: "Ann Ross, PhD", "Ann Ross | Sales" or "王芳 敬上".
_AFTER_NAME = re.compile(r" ?(?:[,|(（]|敬上).*")
_SIGN_OFF = re.compile(
    r"(?i)(?:(?:best|kind|warm|with kind|with best|warmest|many) )?"
    r"(?:regards|wishes|thanks(?: again| (?:and|&) regards)?|thank you|best|cheers|all the best"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|br|rgds|thx|talk soon|respectfully|warmly"
    r"|mit freundlichen grüßen|viele grüße|cordialement|saludos"
    r"|此致|敬[礼禮]|此致\s*敬[礼禮]|祝好|[顺順][颂頌][商时時]祺|祝工作[顺順]利|[谢謝]{2}"
    r"|敬祝 ?\w{2,4}"
    r"|特此(?:通知|通告|公告|函告))[,.!，。！]?"
)
_SENT_FROM = re.compile(
    r"(?:Sent (?:from|via|with) (?:my |Mail |Outlook|Yahoo|Proton)|Get Outlook for "
    r"|发自我的|[从從]我的.*(?:发送|傳送)|(?:获取|取得) ?Outlook|发自网易).{0,60}"
)
# Names, posts and addresses are in capitals, but for their small words.
_SAYS_SOMETHING = re.compile(
    r"\b[a-z']++,? \S+[.?!]$|(?<!\S)(?:(?!of |and |the |for |de )[a-z']++,?(?: |$)){2}"
    r"|[。？！，]|[:：?]$|^(?:[-*•]|\d[.)]) |[$£€¥]\d"
    r"|\b(?:is|are|was|will|must|not|now|due|moved|cancell?ed|[Pp]lease)\b"
    r"|[请請务務]必?[于在把将]|[今明后後昨]天|[周週][一二三四五六日]|改[到为為]|取消|不[要用能]|\d月\d"
    rf"|\b\d\d? {MONTH}|\b{MONTH} \d\d?\b"
)
# "Budget: $500" says something, and "Tel: 555 0100" does not.
_STATES_A_VALUE = re.compile(
    r"(?i)(?!tel|phone|mob|cell|fax|e-?mail|web|addr|office|direct|main|skype|linkedin|pronouns"
    r"|http|电话|手机|传真|邮[箱编]|地址|网址|微信)[^\W\d][\w ]{1,20}[:：]"
)
#: The writer goes on below their signature.
_AFTERTHOUGHT = re.compile(
    r"(?i:p\.? ?(?:p\.? ?)?s\b|n\.?b\b|btw\b|by the way|one more thing|also\b|(?:edit|update):"
    r"|(?:nearly |almost )?forgot\b)"
    r"|I(?: |['’])|又及|另[外：:，]|[补補]充|附言"
)
#: In lines.
LONGEST_SIGNATURE = 15


def is_sign_off(words: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(words))


def is_afterthought(words: str) -> bool:
    """True of "P.S. ..." and whatever else a writer adds below their own signature."""
    return bool(_AFTERTHOUGHT.match(words))


def is_device_note(words: str) -> bool:
    """True of "Sent from my phone"."""
    return bool(_SENT_FROM.fullmatch(words))


def is_name(line: Line, names: Sequence[str]) -> bool:
    return line.words.lstrip("-–— ").casefold() in names


def below_signature(message: list[Line], names: Sequence[str]) -> list[Line]:
    """What follows the first signature in these lines, and nothing if there is none."""
    filled = [line for line in message if line.words]
    for line, following in pairwise(filled[1:]):
        signs_off = is_sign_off(line.words) and is_scrap(following)
        if signs_off or is_name(line, names) or is_device_note(line.words):
            rest = message[message.index(line) + 1 :]
            return list(dropwhile(lambda each: not each.words or is_scrap(each), rest))
    return []


def signature_in(said: list[Line], names: Sequence[str]) -> list[Line]:
    """What follows a line of two dashes, or the scraps after "Regards" or the writer's name."""
    tail = said[-LONGEST_SIGNATURE:]
    for number, line in enumerate(tail):
        below = [each for each in tail[number + 1 :] if each.depth == line.depth]
        scraps = _card(below)
        # The standard mark ends in a space. Without that, the dashes may be only a rule.
        if line.words == "--" and "-- " in line.typed:
            return [line, *takewhile(lambda each: not is_afterthought(each.words), below)]
        # Above more sentences or below a colon, the name is an answer or an entry of a list.
        is_last = scraps == below or is_afterthought(below[len(scraps)].words)
        is_own_name = signs_as(line, names) and is_last and tail[number - 1].words[-1] in ".!。！"
        signs_off = is_own_name or is_sign_off(line.words)
        if line.words == "--" or (signs_off and line is not said[0]):
            return [line, *scraps, *signature_in(below[len(scraps) :], names)]
    return []


def signing_lines(message: list[Line], names: Sequence[str]) -> set[Line]:
    """The lines that end what a writer says, such as their name or any name below a sign-off."""
    return {
        line
        for above, line in pairwise(line for line in message if line.words)
        if line.words == "--"
        or is_device_note(line.words)
        or signs_as(line, names)
        or ((is_sign_off(above.words) or _has_full_name(line, names)) and is_scrap(line))
    }


def _has_full_name(line: Line, names: Sequence[str]) -> bool:
    return bool(names) and names[0] in line.words.casefold()


def signs_as(line: Line, names: Sequence[str]) -> bool:
    """Whether it is the writer's name, perhaps after a sign-off or before a title."""
    sign_off = _SIGN_OFF.match(line.words)
    if sign_off and is_name(line._replace(words=line.words[sign_off.end() :]), names):
        return True
    return is_name(line._replace(words=_AFTER_NAME.sub("", line.words)), names) and is_scrap(line)


def _card(lines: list[Line]) -> list[Line]:
    """The scraps that open these lines, with any slogan that follows a few without a gap."""
    card = list(takewhile(is_scrap, lines))
    if len(card) > 2:
        for line in lines[len(card) :]:
            if line.start > card[-1].start + len(card[-1].typed) + 1:
                break
            if is_afterthought(line.words):
                break
            card.append(line)
    return card


def is_scrap(line: Line) -> bool:
    """Whether a line may be a name, a post or an address."""
    words = line.words
    return not (
        _SAYS_SOMETHING.search(words) or _STATES_A_VALUE.match(words) or is_afterthought(words)
    )
