"""What stands around the words of a message: its greeting, its signature and its notices."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from nutgraf_plugins.readers.text.lines import is_closed
from nutgraf_plugins.readers.text.mail.lines import Line, paragraphs_of
from nutgraf_plugins.readers.text.mail.notices import is_about_mail, notice_start

_HELLO = r"(?:Hi|Hello|Hey|Dear|Good (?:morning|afternoon|evening))"
_GREETING = re.compile(
    rf"{_HELLO}"
    r"(?: (?:[A-Z][\w.'’-]*+,?|all|both|team|everyone|folks|there|and|colleagues)){0,5}+[,:!]?"
    r"|(?:.{1,12}[，,：:]? ?)?(?:您好|你好|你[们們]好|大家好|各位好)[！!，,：:。]?"
    r"|(?:尊敬的|敬[爱愛]的|[亲親][爱愛]的|各位|全[体體])[\w、]{0,12}[，：:]"
    r"|\w{1,3}(?:[总總]|[经經]理|老[师師]|先生|女士|小姐|主任)[，：:]"
)
#: The first sentence follows on the same line: "Hi Bo, I am late", or "王总，您好！船已到港。"
_OPENING_GREETING = re.compile(
    rf"{_HELLO}"
    r"(?: (?:(?:Mrs?|Ms|Dr|Prof)\.|[A-Z][\w'’-]*+|all|both|team|everyone|folks|there|and)){0,4}+"
    r"(?:[,!:]| [-–—]) ++(?=[^\W\d])(?![A-Z]\w*+(?:[,:!]| and\b))"
    r"|(?:\w{1,8}[，,：:] ?|\w{0,3}(?:[总總]|[经經]理|老[师師]|先生|女士))?"
    r"(?:[您你]好|大家好|各位好)[！!，,：:。] ?(?=\w)"
)
_SECOND_GREETING = re.compile(r"(?:您|你[们們]?|大家|各位)好[！!，,。]?")
_ADDRESSEE = re.compile(r"(?!(?:Yes|No|Agreed|Approved|Done|Okay|Ok|Sure|Sorry),)[A-Z][a-z]++,")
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
#: A Chinese letter or notice ends with who sends it, and then the date.
_DATE = re.compile(r"(?:中華民國 ?)?[\d〇○零一二三四五六七八九]{3,4} ?年.{1,4}月.{1,5}日")
_SENT_FROM = re.compile(
    r"(?:Sent (?:from|via|with) (?:my |Mail |Outlook|Yahoo|Proton)|Get Outlook for "
    r"|发自我的|[从從]我的.*(?:发送|傳送)|(?:获取|取得) ?Outlook|发自网易).{0,60}"
)
_MONTH = r"(?:January|February|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber)\b"
# Names, posts and addresses are in capitals, but for their small words.
_SAYS_SOMETHING = re.compile(
    r"\b[a-z']++,? \S+[.?!]$|(?<!\S)(?:(?!of |and |the |for |de )[a-z']++,?(?: |$)){2}"
    r"|[。？！，]|[:：?]$|^(?:[-*•]|\d[.)]) |[$£€¥]\d"
    r"|\b(?:is|are|was|will|must|not|now|due|moved|cancell?ed|[Pp]lease)\b"
    r"|[请請务務]必?[于在把将]|[今明后後昨]天|[周週][一二三四五六日]|改[到为為]|取消|不[要用能]|\d月\d"
    rf"|\b\d\d? {_MONTH}|\b{_MONTH} \d\d?\b"
)
# "Budget: $500" says something, and "Tel: 555 0100" does not.
_STATES_A_VALUE = re.compile(
    r"(?i)(?!tel|phone|mob|cell|fax|e-?mail|web|addr|office|direct|main|skype|linkedin|pronouns"
    r"|http|电话|手机|传真|邮[箱编]|地址|网址|微信)[^\W\d][\w ]{1,20}[:：]"
)
# Foxmail signs with the bare address.
_ADDRESS = re.compile(r"[\w.+-]++@[\w.-]++")
#: The writer goes on below their signature.
_AFTERTHOUGHT = re.compile(
    r"(?i:p\.? ?(?:p\.? ?)?s\b|n\.?b\b|btw\b|by the way|one more thing|also\b|(?:edit|update):)"
    r"|I(?: |['’])|又及|另[外：:，]|[补補]充|附言"
)
#: In lines.
_LONGEST_SIGNATURE = 15


def is_one_message(lines: list[Line]) -> bool:
    """Whether lines that have no header open or close as a message does."""
    paragraphs = list(paragraphs_of(lines))
    if not paragraphs:
        return False
    first, last = paragraphs[0][0].words, paragraphs[-1]
    greets = is_salutation(first)
    return bool(greets or _SENT_FROM.fullmatch(last[-1].words) or notice_start(last) < len(last))


def is_salutation(words: str) -> bool:
    """Whether it is a greeting that only a letter would open with."""
    is_addressed = words.endswith((",", ":", "，", "：")) or (len(words) > 4 and "您好" in words)
    return is_addressed and bool(_GREETING.fullmatch(words))


def greeting_length(words: str) -> int:
    """How much of a message's first line is a greeting that stands before its first sentence."""
    greeting = _OPENING_GREETING.match(words)
    return greeting.end() if greeting else 0


def is_greeting(words: str) -> bool:
    """Also true of a bare name, as in "Bo:"."""
    return bool(_GREETING.fullmatch(words) or re.fullmatch(r"[A-Z][a-z]++[,:]", words))


def is_sign_off(words: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(words))


def is_afterthought(words: str) -> bool:
    """True of "P.S. ..." and whatever else a writer adds below their own signature."""
    return bool(_AFTERTHOUGHT.match(words))


def said_in(message: list[Line], names: Sequence[str] = ()) -> list[Line]:
    """The lines of one message that say something. Its writer goes by `names`, in lower case."""
    hidden = set(unsaid(message, names))
    return [line for line in message if line.words and line not in hidden]


def is_signed(message: list[Line], names: Sequence[str]) -> bool:
    """Whether a message has a sign-off or a signature, and does not go on to lead into more."""
    last = next((line.words for line in reversed(message) if line.words), "")
    return not last.endswith((":", "：")) and any(
        line.words == "--" or _SIGN_OFF.fullmatch(line.words) or is_name(line, names)
        for line in unsaid(message, names)
    )


def is_name(line: Line, names: Sequence[str]) -> bool:
    return line.words.lstrip("-–— ").casefold() in names


def below_signature(message: list[Line], names: Sequence[str]) -> list[Line]:
    """What follows the first signature in these lines, and nothing if there is none."""
    filled = [line for line in message if line.words]
    for line, following in pairwise(filled[1:]):
        signs_off = _SIGN_OFF.fullmatch(line.words) and _is_scrap(following)
        if signs_off or is_name(line, names) or _SENT_FROM.fullmatch(line.words):
            rest = message[message.index(line) + 1 :]
            return list(dropwhile(lambda each: not each.words or _is_scrap(each), rest))
    return []


def unsaid(message: list[Line], names: Sequence[str] = ()) -> Iterator[Line]:
    """The lines of one message that are no part of what it says."""
    said: list[Line] = []
    follows_footer = False
    for paragraph, below in pairwise([*paragraphs_of(message), []]):
        notice = notice_start(paragraph, follows_footer)
        if notice < len(paragraph) and not follows_footer and _is_said(paragraph, said, below):
            notice = len(paragraph)
        follows_footer = bool(said) and notice < len(paragraph)
        said += paragraph[:notice]
        yield from paragraph[notice:]
    if said and (_GREETING.fullmatch(said[0].words) or _is_addressee(said)):
        yield said.pop(0)
        # In Chinese, the greeting has a line of its own below the addressee.
        if said and _SECOND_GREETING.fullmatch(said[0].words):
            yield said.pop(0)
    yield from (line for line in said if _SENT_FROM.fullmatch(line.words))
    said = [line for line in said if not _SENT_FROM.fullmatch(line.words)]
    if len(said) > 1 and _ADDRESS.fullmatch(said[-1].words) and said[-2].words[-1] in "。！.!":
        yield said.pop()
    if len(said) > 2 and _DATE.fullmatch(said[-1].words) and _is_sender(said[-2], said[-3]):
        yield from (said.pop(), said.pop())
    if signature := _signature(said, names):
        # Answers may follow, between quoted lines.
        top = signature[0]
        quoted = [
            line.start for line in message if line.start > top.start and line.depth > top.depth
        ]
        yield from (line for line in signature if not quoted or line.start < quoted[0])


def _is_said(notice: list[Line], above: list[Line], below: list[Line]) -> bool:
    """Whether what reads like a footer is the writer's, who goes on below it or signs off there."""
    if not below or is_about_mail(notice) or notice_start(below, follows_footer=True) < len(below):
        return False
    if any(line.words == "--" or is_sign_off(line.words) for line in above[-_LONGEST_SIGNATURE:]):
        return False
    goes_on = is_closed(below[-1].words) or is_sign_off(below[0].words)
    return goes_on and below[0].depth == notice[0].depth


def _is_addressee(said: list[Line]) -> bool:
    """Whether a message opens with a bare name, as "Bo," above its first sentence."""
    is_named = len(said) > 1 and _ADDRESSEE.fullmatch(said[0].words)
    return bool(is_named and said[1].words[0].isupper())


def _is_sender(line: Line, above: Line) -> bool:
    follows_text = above.words.endswith(("。", "！")) or is_sign_off(above.words)
    return follows_text and _is_scrap(line) and not is_sign_off(line.words)


def _signature(said: list[Line], names: Sequence[str]) -> list[Line]:
    """What follows a line of two dashes, or the scraps after "Regards" or the writer's name."""
    tail = said[-_LONGEST_SIGNATURE:]
    for number, line in enumerate(tail):
        below = [each for each in tail[number + 1 :] if each.depth == line.depth]
        scraps = _card(below)
        # The standard mark ends in a space. Without that, the dashes may be only a rule.
        if line.words == "--" and "-- " in line.typed:
            return [line, *takewhile(lambda each: not _AFTERTHOUGHT.match(each.words), below)]
        # Above more sentences or below a colon, the name is an answer or an entry of a list.
        is_last = scraps == below or _AFTERTHOUGHT.match(below[len(scraps)].words)
        is_own_name = _signs_as(line, names) and is_last and tail[number - 1].words[-1] in ".!。！"
        signs_off = is_own_name or _SIGN_OFF.fullmatch(line.words)
        if line.words == "--" or (signs_off and line is not said[0]):
            return [line, *scraps, *_signature(below[len(scraps) :], names)]
    return []


def _signs_as(line: Line, names: Sequence[str]) -> bool:
    """Whether it is the writer's name, perhaps after a sign-off or before a title."""
    sign_off = _SIGN_OFF.match(line.words)
    if sign_off and is_name(line._replace(words=line.words[sign_off.end() :]), names):
        return True
    return is_name(line._replace(words=_AFTER_NAME.sub("", line.words)), names) and _is_scrap(line)


def _card(lines: list[Line]) -> list[Line]:
    """The scraps that open these lines, with any slogan that follows a few without a gap."""
    card = list(takewhile(_is_scrap, lines))
    if len(card) > 2:
        for line in lines[len(card) :]:
            if line.start > card[-1].start + len(card[-1].typed) + 1:
                break
            if _AFTERTHOUGHT.match(line.words):
                break
            card.append(line)
    return card


def _is_scrap(line: Line) -> bool:
    """Whether a line may be a name, a post or an address."""
    words = line.words
    return not (
        _SAYS_SOMETHING.search(words) or _STATES_A_VALUE.match(words) or _AFTERTHOUGHT.match(words)
    )
