"""Legal footers, and the other notices that a mail system adds to a message."""

import re
from bisect import bisect_right
from itertools import accumulate

from nutgraf_plugins.readers.text.mail.lines import Line

#: Each is a thing that legal footers and notices say. A paragraph with two of them is one,
#: and after a footer, one is enough.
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
        r"\boriginated (?:from )?outside|^\W*(?:caution\b.{0,80}\b(?:external|outside)|external)\b",
        r"\bdo not (?:click|open)\b.{0,40}\b(?:links?|attachments?)",
        r"[本此该該](?:电子|電子)?[邮郵]件.{0,60}(?:保密|机密|機密)|^\W*(?:免责|保密|免責)[声聲]明",
        r"[误誤错錯]收|(?:非|不是)(?:指定|预期|預期)的?收件"
        r"|仅限?[于供].{0,20}(?:收件人|个人或群组)",
        r"通知(?:发件人|寄件|發件人)|[删刪]除(?:本|此|该)[邮郵]件",
    )
]
_ABOUT_MAIL = re.compile(r"(?i)mail|message|communication|transmission|sender|external|[邮郵]件")
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?] |[。！？]")
_LONGEST_NOTICE = 3000


def is_about_mail(lines: list[Line]) -> bool:
    """Whether a notice speaks of the message, as one that stands above the writer's words does."""
    return any(_ABOUT_MAIL.search(line.words) for line in lines)


def notice_start(paragraph: list[Line], follows_footer: bool = False) -> int:
    """The number of the line at which a notice starts, or else the number of lines."""
    text = " ".join(line.words for line in paragraph)
    # No notice speaks in the first person.
    if len(text) > _LONGEST_NOTICE or " I " in f" {text}":
        return len(paragraph)
    cues = [found.start() for cue in _NOTICE_CUES if (found := cue.search(text))]
    if len(cues) < (1 if follows_footer else 2):
        return len(paragraph)
    starts = list(accumulate((len(line.words) + 1 for line in paragraph), initial=0))
    number = bisect_right(starts, min(cues)) - 1
    while number and paragraph[number].words[0].islower():
        number -= 1
    # A line in which the writer says something else first is theirs.
    is_theirs = not follows_footer and _SENTENCE_END.search(text, starts[number], min(cues))
    return len(paragraph) if is_theirs else number
