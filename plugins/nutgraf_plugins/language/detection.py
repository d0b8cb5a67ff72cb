"""Tells a text's language from its script and its commonest words."""

import re
from collections import Counter

from nutgraf import characters

# Each word is frequent in its own language and rare in the others.
_MARKERS = {
    "en": "the and of to that with for this are be it have from by you not they at he she were",
    "de": "der die und das ist nicht ein eine mit sich auf für dem den von zu ich wird auch sie im",
    "fr": "le les et est une dans pour pas qui du au sur avec ce sont aux elle nous être cette été",
    "es": "el los las y pero más sus muy fue hay también según están cuando han sin ya años hasta",
    "pt": "os não uma com em ao dos mais foi são pelo pela também é seu muito já à às um você",
    "it": "il che di è per non della gli sono nel alla più anche dei delle nella questo ha degli",
    "nl": "het een van zijn niet op voor dat ook naar aan wordt maar bij deze hij worden uit ik",
    "ru": "и не что на это как он по но из она был для его от в с",
}
_LANGUAGE_OF = {word: code for code, words in _MARKERS.items() for word in words.split()}
_WINDOW = 200
_OTHER_SCRIPT = re.compile("[\u0400-\u04ff\u3040-\ud7a3]")


def detect_language(text: str) -> str:
    """An ISO 639-1 code. English, unless the text shows otherwise."""
    # Windows from all over, since a book may open and close with a licence in English.
    step = max(_WINDOW, min(len(text) // 4, max(1000, len(text) // 12)))
    if step > _WINDOW:
        text = " ".join([text[at : at + _WINDOW] for at in range(0, len(text), step)])
    if not text.isascii() and _OTHER_SCRIPT.search(text) and (code := _by_script(text)):
        return code
    votes = Counter(filter(None, map(_LANGUAGE_OF.get, text.lower().split())))
    best = max(votes, key=votes.__getitem__, default="en")
    # A foreign name or two, as in "Los Angeles", is no evidence.
    return best if votes[best] > votes["en"] + text.isascii() else "en"


def _by_script(text: str) -> str | None:
    codes = characters.to_codes(text)
    kinds = characters.kinds_of(codes)
    letters = (kinds & characters.LETTER).nonzero()[0]
    if (kinds & (characters.HAN | characters.KANA | characters.HANGUL)).any():
        han, kana, hangul = (
            len((kinds & script).nonzero()[0])
            for script in (characters.HAN, characters.KANA, characters.HANGUL)
        )
        # One such character says about as much as three or four letters.
        if 4 * (han + kana + hangul) > len(letters):
            return "ko" if hangul > han + kana else "ja" if 6 * kana > han else "zh"
    cyrillic = codes[letters] >> 8 == 4
    return "ru" if 2 * len(cyrillic.nonzero()[0]) > len(letters) else None
