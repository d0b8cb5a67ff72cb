"""Numbers and dates, each reduced to one spelling: "2.5m", "2,500,000" and "二百五十万" agree."""

import re
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **{word: value for value, word in enumerate(_ORDINALS, 1)},
    **{digit: value for value, digit in enumerate("零一二三四五六七八九")},
    **{"〇": 0, "两": 2, "兩": 2, "twice": 2, "both": 2},
}
_SCALES = {
    **{"dozen": 12, "hundred": 100, "十": 10, "百": 100},
    **dict.fromkeys(["thousand", "k", "千"], 10**3),
    **dict.fromkeys("万萬", 10**4),
    **dict.fromkeys(["million", "m", "mn"], 10**6),
    **dict.fromkeys("亿億", 10**8),
    **dict.fromkeys(["billion", "b", "bn"], 10**9),
    **dict.fromkeys(["trillion", "tn"], 10**12),
}

_DIGITS = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+"
_SCALE = "(?:dozen|hundred|thousand|million|billion|trillion)"
_BELOW_TEN = "|".join([*_SMALL[1:10], _ORDINALS[0], *_ORDINALS[2:9], "(?<=-)second"])
_BELOW_HUNDRED = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_BELOW_TEN}))?|{'|'.join(_SMALL)})\b"
_HAN_DIGIT = "[零〇一二两兩三四五六七八九]"
_HAN_SCALE = "[十百千万萬亿億]"
#: For use within a pattern that ignores case.
NUMBER = (
    r"\d+(?:\.\d+){2,}"  # a version
    rf"|(?:(?<![^\s(])[-−])?(?:{_DIGITS})"
    rf"(?:[- ]?{_SCALE}\b|(?:k|mn?|bn?|tn)\b| ?[多余]?{_HAN_SCALE}+|(?:st|nd|rd|th)\b)?"
    rf"|\b(?:{_BELOW_HUNDRED}|{_SCALE}\b)"
    rf"(?:[- ]{_SCALE}\b|(?:(?<=hundred)|(?<=thousand)|(?<=illion)) (?:and )?{_BELOW_HUNDRED})*"
    rf"|\b(?:{'|'.join(_ORDINALS)}|twice|both|half|{_SCALE}s)\b"
    rf"|(?:{_HAN_DIGIT}|十|百(?!分)|[千万萬])(?:{_HAN_DIGIT}|[多余]?{_HAN_SCALE})*"
    rf"(?:[点點]{_HAN_DIGIT}+(?![十点點刻]){_HAN_SCALE}*)?"
)
_PART = re.compile(rf"{_DIGITS}|[a-z]+|[点點]{_HAN_DIGIT}+|.")

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
#: Each English name of a month or day, whole or cut short, and the whole name.
DATES = {
    name[:length]: name for name in f"{_MONTHS} {_DAYS}".split() for length in (3, 4, 5, len(name))
}
#: For use within a pattern. Unlike those of `DATES`, these are dates in lower case too.
DAY = r"\b(?:yesterday|tomorrow)\b|(?:周|週|星期|礼拜)[一二三四五六日天]|[昨明前后][天日]|[去明]年"


def day_of(text: str) -> str:
    """One spelling for what `DAY` matches."""
    return re.sub("週|星期|礼拜", "周", text.lower()).replace("天", "日")


def value_of(text: str) -> str:
    """One spelling for what `NUMBER` matches."""
    text = text.lower()
    if text.count(".") > 1 or text.endswith(("s", "half")):
        return text
    if re.fullmatch(f"{_HAN_DIGIT}+", text):  # read digit by digit, as years are
        return "".join(str(_VALUES[digit]) for digit in text)
    terms: list[Decimal] = []
    for part in _PART.findall(text):
        if scale := _SCALES.get(part):
            # A scale multiplies all the smaller terms before it: (two hundred + five) thousand.
            smaller = [terms.pop()] if len(terms) == 1 else []
            while terms and terms[-1] < scale:
                smaller.append(terms.pop())
            terms.append((sum(smaller) or Decimal(1)) * scale)
        elif part in _VALUES:
            terms.append(Decimal(_VALUES[part]))
        elif part[0] in "点點":
            terms.append(Decimal("." + value_of(part[1:])))
        elif part[-1].isdecimal():
            terms.append(Decimal(part.replace(",", "")))
    sign = "-" if text[0] in "-−" else ""
    return f"{sign}{sum(terms, Decimal(0)).normalize():f}"
