"""Porter's stemmer (1980) with the departures that NLTK makes, because rouge-score uses those.

Snowball's `porter` stems some words differently, which would shift every ROUGE score.
"""

import re


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


_IRREGULAR = _table(
    "skies:sky dying:die lying:lie tying:tie news:news innings:inning inning:inning outings:outing"
    " outing:outing cannings:canning canning:canning howe:howe proceed:proceed exceed:exceed"
    " succeed:succeed"
)
# In each step only the first suffix that matches is tried.
_STEP_2 = _table(
    "ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble entli:ent eli:e ousli:ous"
    " ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al"
    " iviti:ive biliti:ble fulli:ful"
)
_STEP_3 = _table("icate:ic ative: alize:al iciti:ic ical:ic ful: ness:")
_STEP_4 = dict.fromkeys(
    "al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize".split(), ""
)


def porter_stem(word: str) -> str:
    """The stem of a lower-case word of four or more letters."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _without_inflection(word)
    if word.endswith("y") and len(word) > 2 and _shape(word[:-1]).endswith("c"):
        word = word[:-1] + "i"
    word = _replaced(word, {"alli": "al"}, 1)
    if word.endswith("logi"):
        word = _replaced(word, {"ogi": "og"}, 1)
    word = _replaced(_replaced(word, _STEP_2, 1), _STEP_3, 1)
    word = _replaced(word, {"ion": ""} if word.endswith(("sion", "tion")) else _STEP_4, 2)
    if word.endswith("e") and _measure(word[:-1]) > _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word


def _without_inflection(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[: -1 if len(word) == 4 and word.endswith("ies") else -2]
    elif not word.endswith("ss"):
        word = word.removesuffix("s")
    if word.endswith("ied"):
        return word[: -1 if len(word) == 4 else -2]
    if word.endswith("eed"):
        return _replaced(word, {"eed": "ee"}, 1)
    stem = re.sub("(ed|ing)$", "", word)
    if stem == word or "v" not in _shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem[-2:] == stem[-1] * 2 and _shape(stem).endswith("c"):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if _measure(stem) == 1 and _is_short(stem) else stem


def _replaced(word: str, suffixes: dict[str, str], least_measure: int) -> str:
    for suffix, replacement in suffixes.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            return stem + replacement if _measure(stem) >= least_measure else word
    return word


def _shape(word: str) -> str:
    """`c` for each consonant and `v` for each vowel. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(stem: str) -> int:
    return _shape(stem).count("vc")


def _is_short(stem: str) -> bool:
    shape = _shape(stem)
    return shape == "vc" or (shape.endswith("cvc") and stem[-1] not in "wxy")
