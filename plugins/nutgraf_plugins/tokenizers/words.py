"""Finds all the words of a text at once, by arithmetic on its code points."""

import re
from collections.abc import Callable

import numpy as np

from nutgraf import Scan, characters
from nutgraf.arrays import Flags, Ints, offsets_of, runs
from nutgraf.characters import DIGIT, HAN, HANGUL, KANA, LETTER, UPPER, Codes, Kinds
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.language.simplified import simplified

#: Cuts runs of Chinese, with a space between each two, into pieces that join up to the same text.
Segmenter = Callable[[str], list[str]]

# A joiner stays inside a word between characters of these kinds: GPT-4, R&D, don't, 13,000.
_JOINS = np.zeros(0xFF60, np.uint16)
_JOINS[characters.to_codes("-‐‑－&＆_'’")] = LETTER | DIGIT
_JOINS[characters.to_codes(".．")] = LETTER | DIGIT | UPPER
_JOINS[characters.to_codes(",:")] = DIGIT

# Words with other symbols are rare, so each pattern runs only if its clue is in the text.
_SYMBOL_WORDS = {
    "+": re.compile(r"\+(?<=[A-Za-z]\+)\+(?![A-Za-z])"),
    "＋": re.compile(r"＋(?<=[Ａ-Ｚａ-ｚ]＋)＋"),
    "#": re.compile(r"#(?<=[A-Z]#)(?![A-Za-z0-9])"),
    "＃": re.compile(r"＃(?<=[Ａ-Ｚ]＃)"),
    "/": re.compile(r"://[!#-'*-;=?-Z_a-z~]*[A-Za-z0-9/]"),
    "@": re.compile(r"@(?<=[A-Za-z0-9]@)(?=[A-Za-z0-9])"),
}
_JAPANESE_WORD = compile_on_first_use(
    rf"[{characters.HAN_RANGES}]{{2}}(?=[{characters.HAN_RANGES}]{{2}})"
    rf"|[{characters.HAN_RANGES}]+|[\u3041-\u309f]+|[\u30a1-\u30ff\uff66-\uff9f]+| "
)


def scan_words(text: str, segment: Segmenter, simplify: bool = True) -> Scan:
    """Words of spaced scripts, and what `segment` makes of the unspaced runs between them."""
    codes = characters.to_codes(text)
    kinds = characters.kinds_of(codes)
    starts, ends = runs(_in_spaced_word(text, codes, kinds))
    unspaced = (kinds & (HAN | KANA)).astype(bool)
    if np.count_nonzero(unspaced):
        codes = simplified(codes) if simplify else codes
        more_starts, more_ends = _segmented(codes, unspaced, segment)
        starts, ends = np.concatenate([starts, more_starts]), np.concatenate([ends, more_ends])
        # Words do not overlap, so starts and ends sort alike.
        starts.sort(kind="stable")
        ends.sort(kind="stable")
    return Scan(codes, starts, ends)


def segment_chinese(text: str) -> list[str]:
    import rjieba

    return rjieba.cut(text)


def segment_japanese(text: str) -> list[str]:
    """Without a dictionary: a change of script ends a word, and long kanji runs go in pairs."""
    return _JAPANESE_WORD.findall(text)


def _in_spaced_word(text: str, codes: Codes, kinds: Kinds) -> Flags:
    in_word = (kinds & (LETTER | DIGIT | HANGUL)).astype(bool)
    is_mark = kinds[1:-1] & (characters.ALPHANUMERIC | characters.SPACE) == 0
    between = (is_mark & in_word[:-2] & in_word[2:]).nonzero()[0]
    if len(between):
        joins = _JOINS.take(codes[1:][between], mode="clip")
        before, after = kinds[between], kinds[2:][between]
        # A full stop between a small letter and a capital only lacks its space.
        runs_on = (joins & UPPER & after) > (before & UPPER)
        in_word[1:][between] = np.logical_and(joins & before, joins & after) > runs_on
    for clue, pattern in _SYMBOL_WORDS.items():
        if clue in text:
            for found in pattern.finditer(text):
                in_word[found.start() : found.end()] = True
    return in_word


def _segmented(codes: Codes, unspaced: Flags, segment: Segmenter) -> tuple[Ints, Ints]:
    """The starts and ends of the words in the unspaced runs."""
    sent = unspaced.copy()
    sent[1:] |= unspaced[:-1]
    places = sent.nonzero()[0]
    is_word = unspaced[places]
    pieces = segment(characters.to_text(np.where(is_word, codes[places], 32)))
    offsets = offsets_of(np.fromiter(map(len, pieces), np.intp, len(pieces)))
    kept = is_word[offsets[:-1]]
    return places[offsets[:-1][kept]], places[offsets[1:][kept] - 1] + 1
