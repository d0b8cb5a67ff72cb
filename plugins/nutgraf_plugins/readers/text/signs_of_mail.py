"""Quick signs that a text may be mail, so that no other pays for a closer look."""

import re

from nutgraf.patterns import compile_on_first_use

_SENDER_FIELDS = ("From", "Von", "De", "De ", "件人", "件者")
_ATTRIBUTIONS = ("wrote", "写道", "寫道")
_BEFORE_COLON = _SENDER_FIELDS + _ATTRIBUTIONS
_END_OF_LINE = re.compile(r"[^\S\n]*+(?!.)")
_DATE_OR_ADDRESS = re.compile(r"\d{4}|\d:\d\d|[@>]")
_LONGEST_ATTRIBUTION = 300
_GREETING_LINE = re.compile(
    r"\s*+(?:.{1,100}+\n\s*+)??"  # a subject
    r"(?:(?:Hi|Hello|Hey|Dear|Good)\b|各位|[尊敬亲親][敬爱愛]的|全[体體]|.{0,14}[您你家位]好).{0,120}+(?!.)"
)
#: How near the end a footer is looked for, in characters.
_FOOTER_REACH = 500
_ABOUT_MAIL = compile_on_first_use(
    r"(?i)mail|message|communication|transmission|recipient|addressee|sender|confidential"
    r"|密|[声聲]明|[删刪]除|收件|[发發寄]件人|[误誤错錯]收|发送$"
)


def may_be_mail(text: str) -> bool:
    return _has_header(text) or bool(_GREETING_LINE.match(text)) or _has_footer(text)


def _has_header(text: str) -> bool:
    """Whether it names a sender, or has a line such as "On 4 May 2024, Ann wrote:"."""
    for colon in ":：":
        position = -1
        while (position := text.find(colon, position + 1)) >= 0:
            if text.endswith(_BEFORE_COLON, 0, position) and (
                text.endswith(_SENDER_FIELDS, 0, position) or _ends_attribution(text, position)
            ):
                return True
    return False


def _ends_attribution(text: str, colon: int) -> bool:
    earliest = max(0, colon - _LONGEST_ATTRIBUTION)
    return bool(
        _END_OF_LINE.match(text, colon + 1) and _DATE_OR_ADDRESS.search(text, earliest, colon)
    )


def _has_footer(text: str) -> bool:
    end = text[-_FOOTER_REACH:]
    if "Sent from" in end or "发自我的" in end:
        return True
    is_suspect = "intended" in end or "in error" in end or "邮件" in end
    return is_suspect and bool(_ABOUT_MAIL.search(end))
