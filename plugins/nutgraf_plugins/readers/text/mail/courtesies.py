"""What stands around the words of a message: its greeting, its signature and its notices."""

import re
from collections.abc import Iterator, Sequence

from nutgraf_plugins.readers.text.mail.lines import Line, paragraphs_of
from nutgraf_plugins.readers.text.mail.notice_wording import is_unmistakable, notice_start
from nutgraf_plugins.readers.text.mail.notices import part_notices
from nutgraf_plugins.readers.text.mail.signatures import (
    is_device_note,
    is_name,
    is_scrap,
    is_sign_off,
    signature_in,
)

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
#: A Chinese letter or notice ends with who sends it, and then the date.
_DATE = re.compile(r"(?:中華民國 ?)?[\d〇○零一二三四五六七八九]{3,4} ?年.{1,4}月.{1,5}日")
# Foxmail signs with the bare address.
_ADDRESS = re.compile(r"[\w.+-]++@[\w.-]++")


def is_one_message(lines: list[Line]) -> bool:
    """Whether lines that have no header open or close as a message does."""
    paragraphs = list(paragraphs_of(lines))
    if not paragraphs:
        return False
    first, last = paragraphs[0][0].words, paragraphs[-1]
    has_footer = is_unmistakable(last[notice_start(last) :])
    return bool(is_salutation(first) or is_device_note(last[-1].words) or has_footer)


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


def said_in(message: list[Line], names: Sequence[str] = ()) -> list[Line]:
    """The lines of one message that say something. Its writer goes by `names`, in lower case."""
    hidden = set(unsaid(message, names))
    return [line for line in message if line.words and line not in hidden]


def is_signed(message: list[Line], names: Sequence[str]) -> bool:
    """Whether a message has a sign-off or a signature, and does not go on to lead into more."""
    last = next((line.words for line in reversed(message) if line.words), "")
    return not last.endswith((":", "：")) and any(
        line.words == "--" or is_sign_off(line.words) or is_name(line, names)
        for line in unsaid(message, names)
    )


def unsaid(message: list[Line], names: Sequence[str] = ()) -> Iterator[Line]:
    """The lines of one message that are no part of what it says."""
    said, notices = part_notices(message, names)
    yield from notices
    if said and (_GREETING.fullmatch(said[0].words) or _is_addressee(said)):
        yield said.pop(0)
        # In Chinese, the greeting has a line of its own below the addressee.
        if said and _SECOND_GREETING.fullmatch(said[0].words):
            yield said.pop(0)
    yield from (line for line in said if is_device_note(line.words))
    said = [line for line in said if not is_device_note(line.words)]
    if len(said) > 1 and _ADDRESS.fullmatch(said[-1].words) and said[-2].words[-1] in "。！.!":
        yield said.pop()
    if len(said) > 2 and _DATE.fullmatch(said[-1].words) and _is_sender(said[-2], said[-3]):
        yield from (said.pop(), said.pop())
    if signature := signature_in(said, names):
        # Answers may follow, between quoted lines.
        top = signature[0]
        quoted = [
            line.start for line in message if line.start > top.start and line.depth > top.depth
        ]
        yield from (line for line in signature if not quoted or line.start < quoted[0])


def _is_addressee(said: list[Line]) -> bool:
    """Whether a message opens with a bare name, as "Bo," above its first sentence."""
    is_named = len(said) > 1 and _ADDRESSEE.fullmatch(said[0].words)
    return bool(is_named and said[1].words[0].isupper())


def _is_sender(line: Line, above: Line) -> bool:
    follows_text = above.words.endswith(("。", "！")) or is_sign_off(above.words)
    return follows_text and is_scrap(line) and not is_sign_off(line.words)
