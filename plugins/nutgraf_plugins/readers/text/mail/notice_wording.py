"""The words of legal footers, and of the other notices that a mail system adds to a message."""

import re
from bisect import bisect_right
from itertools import accumulate

from nutgraf_plugins.readers.text.lines import is_closed
from nutgraf_plugins.readers.text.mail.lines import Line

#: Each is a thing that legal footers and notices say. A paragraph with two of them reads like
#: one, and after a footer, one is enough.
_NOTICE_CUES = [
    re.compile(cue, re.IGNORECASE)
    for cue in (
        r"\b(?:this|the) (?:e-?mail|message|communication|transmission)\b.{0,160}"
        r"\b(?:is|are|be|contains?)\b.{0,60}\b(?:confidential|privileged)"
        r"|^\W*(?:confidentiality|legal) not(?:ice|e)|^\W*disclaimer",
        r"\bintended (?:recipient|addressee|(?:solely|only|exclusively) for)"
        r"|\bintended for the (?:sole|use|named)",
        r"\breceived? (?:this|it)\b.{0,40}\b(?:in error|by mistake)",
        r"\b(?:notify|contact|inform|advise) the sender"
        r"|\b(?:delete|destroy) (?:it|this|all copies)",
        r"\b(?:disclosure|distribution|dissemination|copying)\b.{0,160}\b(?:prohibited|unlawful)",
        r"\b(?:views|opinions) (?:\w+ ){0,3}(?:expressed|presented)",
        r"\b(?:do|does) not necessarily (?:represent|reflect)"
        r"|(?:\baccepts? no|not accept(?: any)?) (?:liability|responsibility)",
        r"\b(?:scanned|checked) for (?:\w+ ){0,3}(?:viruses|malware)|\bvirus-free",
        r"^this (?:e-?mail|message) (?:has been|was) (?:scanned|checked|sent to)",
        r"\bregistered in (?:England|Scotland|Ireland|Wales)",
        r"\bregistered (?:office|number|address)|\bcompany (?:no\b|number|registration)",
        r"\bconsider the environment|\bthink (?:green|before)",
        r"\bbefore printing|\bbefore you print",
        r"\bunsubscribe\b",
        r"(?<!_)_{20,}+ \S++ mailing list\b",
        r"/listinfo/|\bto unsubscribe,? (?:from this group|send an e-?mail|e-?mail:)",
        r"\byou (?:are receiving|received) this|\bmanage (?:your )?(?:\w+ )?preferences",
        r"\bdon['’]t often get email from\b",
        r"\bLearn why this is important\b",
        r"\boriginated (?:from )?outside|^\W*(?:caution\b.{0,80}\b(?:external|outside)|external)\b"
        r"|^\W*this (?:e-?mail|message) (?:is|came|was sent) from (?:an external|outside)\b"
        r"|^\W*外部[邮郵]件|[邮郵]件[来來]自.{0,6}外部",
        r"\bdo not (?:click|open)\b.{0,40}\b(?:links?|attachments?)"
        r"|\b(?:use|exercise) caution\b|\breport (?:\w+ )?suspicious"
        r"|(?:[请請]勿|不要|再).{0,4}(?:[点點][击擊]|打[开開]).{0,4}(?:[链鏈]接|附件)",
        r"[本此该該](?:电子|電子)?[邮郵]件.{0,60}(?:保密|机密|機密)|^\W*(?:免责|保密|免責)[声聲]明",
        r"[误誤错錯]收|(?:非|不是)(?:指定|预期|預期)的?收件"
        r"|仅限?[于供].{0,20}(?:收件人|个人或群组)",
        r"通知(?:发件人|寄件|發件人)|[删刪]除(?:本|此|该)[邮郵]件",
    )
]
_THIS_MESSAGE = (
    r"\bthis (?:electronic )?(?:e?-?mail|message|communication|transmission)\b"
    r"|[本此](?:电子|電子)?[邮郵]件"
)
#: These count only below a signature. Above it, they may stand beside the news of the message.
_SMALL_PRINT_CUES = [
    re.compile(cue, re.IGNORECASE)
    for cue in (
        _THIS_MESSAGE,
        r"\binformation(?:al)? purposes|\b(?:legal|tax|investment|financial) advice\b|仅供参考",
        r"\b(?:offer|solicitation) to (?:buy|sell)|\bauthority to bind|\bnot (?:\w+ )?constitute"
        r"|不[构構]成|不(?:必然)?代表",
        r"\bautomat(?:ed|ically generated) (?:message|e-?mail)|系[统統]自[动動][发發]",
        r"\b(?:has been|was) (?:scanned|checked|swept) (?:by|for)\b",
        r"\bdo not reply\b|[请請]勿(?:直接)?回[复覆]",
        r"\bmay be monitored|\bsubject to (?:monitoring|disclosure)|\bpublic records?\b",
        r"\ball rights reserved|版[权權]所有|未[经經].{0,12}(?:[许許]可|授[权權]|同意)",
    )
]
#: A writer may speak of the same things as a notice does, but not in these ways.
_SURE_SIGNS = [
    re.compile(sign, re.IGNORECASE)
    for sign in (
        # It has a label.
        r"^\W*(?:(?:confidentiality|legal) not(?:ice|e)|disclaimer|(?:免责|保密|免責)[声聲]明)",
        r"^\W*(?:caution\b.{0,80}\b(?:external|outside)\b|external(?: e-?mail| sender)? ?[]:!-])",
        r"^_{20,}+ \S++ mailing list\b",
        # It speaks of the very message that it stands in.
        _THIS_MESSAGE,
        r"\bthe information (?:transmitted|contained)\b|\breceived this (?:in error|by mistake)",
        # It is for a reader whom it does not know.
        r"\bif you are not (?:the|an) (?:intended|named)\b|\bdon['’]t often get email from\b",
        r"(?:^|[.!] )(?:you (?:are receiving|received) this|to (?:subscribe or )?unsubscribe)\b",
        # It is a set phrase.
        r"\bthose of the (?:author|sender)\b|\bbefore (?:printing|you print)\W*$",
        r"\b(?:number|no\.?):? ?[A-Z]{0,2}\d{6,8}\b|\bregistered (?:office|address):",
        r"[|·] ?unsubscribe\b|\bunsubscribe ?[|·]",
    )
]
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?] |[。！？]")
_LONGEST_NOTICE = 3000


def is_unmistakable(notice: list[Line]) -> bool:
    """Whether lines that read like a notice are one even with no signature above them."""
    text = _joined(notice)
    return any(sign.search(text) for sign in _SURE_SIGNS)


def notice_start(
    paragraph: list[Line], *, follows_footer: bool = False, follows_signature: bool = False
) -> int:
    """The number of the line at which a notice starts, or else the number of lines."""
    text = _joined(paragraph)
    # No notice speaks in the first person.
    if len(text) > _LONGEST_NOTICE or " I " in f" {text}":
        return len(paragraph)
    sought = _NOTICE_CUES + _SMALL_PRINT_CUES if follows_signature else _NOTICE_CUES
    cues = [found.start() for cue in sought if (found := cue.search(text))]
    if len(cues) < (1 if follows_footer else 2):
        return len(paragraph)
    starts = list(accumulate((len(line.words) + 1 for line in paragraph), initial=0))
    number = bisect_right(starts, min(cues)) - 1
    while number and paragraph[number].words[0].islower():
        number -= 1
    # A line in which the writer says something else first is theirs.
    is_theirs = not follows_footer and _SENTENCE_END.search(text, starts[number], min(cues))
    return len(paragraph) if is_theirs else number


def banner_length(notice: list[Line]) -> int:
    """In lines. The message may follow with no gap, so a banner ends where its cues do."""
    cues = _cue_count(notice)
    for length, line in enumerate(notice, 1):
        if is_closed(line.words.rstrip("]】* ")) and _cue_count(notice[:length]) == cues:
            return length
    return len(notice)


def _cue_count(lines: list[Line]) -> int:
    text = _joined(lines)
    return sum(1 for cue in _NOTICE_CUES if cue.search(text))


def _joined(lines: list[Line]) -> str:
    return " ".join(line.words for line in lines)
