"""The numbers that count off clauses and headings, and which of them follow one another."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nutgraf.patterns import compile_on_first_use

_HAN_DIGITS = "〇一二三四五六七八九"
_FORMAL_DIGITS = "壹贰貳叁参參叄肆伍陆陸柒捌玖"
_DIGIT_VALUES = {
    **{digit: value for value, digit in enumerate(_HAN_DIGITS)},
    **dict(zip(_FORMAL_DIGITS, (1, 2, 2, 3, 3, 3, 3, 4, 5, 6, 6, 7, 8, 9), strict=True)),
    "零": 0,
}
_UNIT_VALUES = {"十": 10, "拾": 10, "百": 100, "千": 1000}
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10}

_HAN = f"[{_HAN_DIGITS}零十百千]{{1,7}}+"
_DECIMAL = r"[1-9]\d?+(?:\.(?:0|[1-9]\d?+)){1,4}+"
_ROMAN = "(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_LETTER = f"(?:{_ROMAN}|{_ROMAN.upper()}|[a-zA-Z])"
_NOT_LATIN = r"[^\W\x00-\xff]"  # far quicker to compile than a set of Chinese characters
_GAP = r"(?=[\s*<&])"  # or the markup that ends a number in bold
#: Each group is a style, and holds the value. The styles go from the outermost to the innermost.
_NUMBER = compile_on_first_use(
    rf"(?P<formal>[{_FORMAL_DIGITS}拾]{{1,3}}+)[、．.]"
    rf"|(?P<han>{_HAN})[、．.]"
    rf"|[(（](?P<han_in_brackets>{_HAN})[)）]、?"
    rf"|第 ?(?P<article>{_HAN}|\d{{1,4}}+) ?[条條](?:[：:、]|{_GAP})"
    rf"|(?:Article|ARTICLE|Section|SECTION|Clause|Rule|§) ?(?P<named>{_DECIMAL}|\d{{1,3}}+)"
    rf"(?:[.:]| [-–—])?{_GAP}"
    rf"|(?P<decimal>{_DECIMAL})(?:[.、]?{_GAP}|[.、]?(?={_NOT_LATIN}))"
    r"|(?P<arabic>\d{1,3}+)(?:、|．(?!\d)"
    rf"|\.(?:{_GAP}|(?={_NOT_LATIN})))"
    r"|[(（]?(?P<in_brackets>\d{1,2}+)[)）](?:[、：]|[.:](?!\d))?"
    r"|(?P<circled>[①-⑳])、?"
    rf"|(?P<letter>{_LETTER})(?:\.{_GAP}|、)"
    rf"|[(（]?(?P<letter_in_brackets>{_LETTER})(?:\){_GAP}|）)"
)
#: A heading may do without the stop: "2 Scope", or a numeral on a line of its own. "5 月" is May.
_BARE_NUMBER = compile_on_first_use(
    rf"(?P<arabic>\d{{1,2}}+)(?=\s++(?!月)(?:[A-Z]|{_NOT_LATIN}))|(?P<han>{_HAN})(?!\S)"
    rf"|(?P<capital>{_ROMAN.upper()})\.?$"
)
_NEXT_NUMERAL = compile_on_first_use(rf"(?<=、)(?:(?P<arabic>\d{{1,3}}+)(?!\d)|(?P<han>{_HAN}))")
#: Spares most English texts the time that the two above take to compile.
_ORDINARY_WORD = re.compile(r"(?!Article|Section|Clause|Rule)[A-Z][a-z ]")
#: Finds the lines that may open with a number, at a small part of the cost of reading one.
MAY_BE_NUMBER = (
    rf"[\d(（§①-⑳]|[{_HAN_DIGITS}十{_FORMAL_DIGITS}拾]{{1,3}}+[、．.]|第.{{1,8}}[条條]"
    r"|(?:[a-zA-Z]|[ivxIVX]{2,5}+)[.)、）]|(?:Article|ARTICLE|Section|SECTION|Clause|Rule) \d"
)


class Number(NamedTuple):
    """`value` is (2, 1) for "2.1", and (3,) for "(c)" or "第三条". `end` is where it ends."""

    style: str
    value: tuple[int, ...]
    end: int
    #: "i" may be the ninth letter or the first Roman numeral. This is its value as a numeral.
    as_roman: int = 0


def number_at(text: str, start: int, end: int) -> Number | None:
    """What looks like a number here. Only its neighbours can show that it is one."""
    found = _NUMBER.match(text, start, end)
    if not found:
        return None
    number = _number_of(found)
    # "一、二年级" and "3、5号线" name two things.
    following = _NEXT_NUMERAL.match(text, number.end, end)
    if following and following.lastgroup == number.style:
        return None if 0 < _number_of(following).value[0] - number.value[0] < 3 else number
    return number


def heading_number_at(text: str, start: int, end: int) -> Number | None:
    """As `number_at`, but "2 Scope" has one too, and "2.0 Scope" has the same."""
    if _ORDINARY_WORD.match(text, start, end):
        return None
    number = number_at(text, start, end)
    if not number and (bare := _BARE_NUMBER.match(text, start, end)):
        number = _number_of(bare)
    if number and number.value[1:] == (0,):
        return number._replace(value=number.value[:1])
    return number


def _number_of(found: re.Match[str]) -> Number:
    style = str(found.lastgroup)
    typed = found[style]
    if style.startswith(("letter", "capital")):
        place = ord(typed.lower()) - ord("a") + 1 if len(typed) == 1 else 0
        style = style.replace("letter", "capital") if typed.isupper() else style
        return Number(style, (place,), found.end(), _roman_value(typed))
    if style == "circled":
        return Number(style, (int(unicodedata.numeric(typed)),), found.end())
    value = tuple(map(int, typed.split("."))) if typed[0].isdigit() else (_han_value(typed),)
    return Number("arabic" if style == "decimal" else style, value, found.end())


def _han_value(numeral: str) -> int:
    total = digit = 0
    for character in numeral:
        if character in _UNIT_VALUES:
            total, digit = total + (digit or 1) * _UNIT_VALUES[character], 0
        else:
            digit = _DIGIT_VALUES[character]
    return total + digit


def _roman_value(numeral: str) -> int:
    """0 for any other letters."""
    values = [_ROMAN_VALUES.get(letter, 0) for letter in numeral.lower()]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)


def sequences(numbers: Sequence[Number]) -> list[list[int]]:
    """The indices of the numbers that count on from one another, as 2.1, 2.2 and 2.3 do.

    Every number is in one sequence, if only by itself. Others may stand between its members.
    """
    found: list[list[int]] = []
    awaiting: dict[tuple[str, tuple[int, ...]], list[int]] = {}
    for index, number in enumerate(numbers):
        readings = list(_readings(number))
        awaited = [reading for reading in readings if reading in awaiting]
        if awaited:
            readings = awaited[:1]
            sequence = awaiting.pop(awaited[0])
        else:
            found.append(sequence := [])
        sequence.append(index)
        for style, value in readings:
            awaiting[style, (*value[:-1], value[-1] + 1)] = sequence
    return found


def _readings(number: Number) -> Iterator[tuple[str, tuple[int, ...]]]:
    if number.as_roman:
        yield f"roman {number.style}", (number.as_roman,)
    if number.value != (0,):
        yield number.style, number.value
