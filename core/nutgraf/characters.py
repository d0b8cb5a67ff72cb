"""Text as arrays: code points, and bit flags that say what kind of character each one is."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import frozen

Codes = NDArray[np.uint32]
Kinds = NDArray[np.uint16]

LETTER = 1  # of an alphabet: not Han, kana or Hangul
UPPER = 2
DIGIT = 4
HAN = 8
KANA = 16
HANGUL = 32
WIDE = 64  # Han, kana and their punctuation: written without spaces
SPACE = 128
LINE_BREAK = 256
INVISIBLE = 512  # controls, zero-width marks and lone surrogates
ODD = 1024  # invisible, or any white space but the plain space
DASH = 2048
STOP = 4096  # may end a sentence
QUOTE = 8192
RADICAL = 16384  # looks like a Chinese character, and stands for one in text from a PDF
BRACKET = 32768  # round, or around a Chinese title
ALPHANUMERIC = LETTER | DIGIT | HAN | KANA | HANGUL

# For use inside the square brackets of a regular expression.
HAN_RANGES = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA_RANGES = "\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
WIDE_PUNCTUATION_RANGES = "\u3001-\u3004\u3008-\u301f\uff01\uff08\uff09\uff0c\uff1a\uff1b\uff1f"
WIDE_RANGES = HAN_RANGES + KANA_RANGES + WIDE_PUNCTUATION_RANGES

STOPS = ".!?…．।؟。！？｡"

# Unicode gives the Kangxi radicals their characters, but not those of the supplement.
_IDEOGRAPH_OF_RADICAL: dict[int, str | int] = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in (0x2E9F, *range(0x2F00, 0x2FD6))},
    **str.maketrans(
        "⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
        "民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
    ),
}

_CODE_POINTS = 0x110000
_CHUNK = 1 << 15


def _build_table() -> Kinds:
    table = np.zeros(_CODE_POINTS, np.uint16)
    for start, end in (0, 0x3400), (0xA000, 0xAC00), (0xFB00, 0x10000), (0x1D400, 0x1D800):
        characters = np.arange(start, end, dtype=np.uint32).view("U1")
        letters = np.strings.isalpha(characters)
        table[start:end] = (
            letters * LETTER
            + (letters & np.strings.isupper(characters)) * UPPER
            + np.strings.isdecimal(characters) * DIGIT
        )
    # Accents and vowel signs belong to the word that they follow.
    table[[code for code in range(0x300, 0x1100) if unicodedata.category(chr(code))[0] == "M"]] = (
        LETTER
    )
    for spans, kind in (
        (HAN_RANGES, HAN | WIDE),
        (KANA_RANGES, KANA | WIDE),
        (WIDE_PUNCTUATION_RANGES, WIDE),
        ("\u1100-\u11ff\uac00-\ud7a3", HANGUL),
        ("\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e", INVISIBLE | ODD),
        ("\u2060\u2066-\u2069\ud800-\udfff\ufeff", INVISIBLE | ODD),
        ("\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000", SPACE | ODD),
        ("\n-\r\x85\u2028\u2029", SPACE | LINE_BREAK | ODD),
    ):
        for index, character in enumerate(spans):
            if character == "-":
                table[ord(spans[index - 1]) : ord(spans[index + 1])] = kind
            else:
                table[ord(character)] = kind
    table[ord(" ")] = SPACE
    table[[ord(dash) for dash in "-‐–—"]] = DASH
    table[[ord(stop) for stop in STOPS]] |= STOP
    table[[ord(quote) for quote in "\"'“”‘’"]] = QUOTE
    table[[ord(bracket) for bracket in "()（）《》"]] |= BRACKET
    table[list(_IDEOGRAPH_OF_RADICAL)] = HAN | WIDE | RADICAL
    return table


_TABLE = _build_table()


def to_codes(text: str) -> Codes:
    """The code points of `text`, read-only."""
    # NumPy stores a string as its code points, and gets them faster than a codec does.
    return frozen(np.array([text]).view(np.uint32)[: len(text)])


def to_text(codes: Codes) -> str:
    if not len(codes):
        return ""
    text: str = np.ascontiguousarray(codes).view(f"U{len(codes)}").item()
    return text.ljust(len(codes), "\0")  # NumPy takes those at the end for padding


def without_radicals(text: str) -> str:
    """`text` with each radical turned into the character that it looks like."""
    return text.translate(_IDEOGRAPH_OF_RADICAL)


def kinds_of(codes: Codes) -> Kinds:
    """The flags of each code point."""
    # No code is out of range, and `wrap` is the mode that checks the fastest.
    if len(codes) <= _CHUNK:
        return _TABLE.take(codes, mode="wrap")
    # `take` widens its indices to 64 bits, so a long text goes in pieces.
    kinds = np.empty(codes.shape, np.uint16)
    for start in range(0, len(codes), _CHUNK):
        piece = slice(start, start + _CHUNK)
        _TABLE.take(codes[piece], mode="wrap", out=kinds[piece])
    return kinds
