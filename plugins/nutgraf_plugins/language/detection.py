"""Tells a text's language.

turbohtml's trigram model names it, but takes many a title or line of code for French or Danish.
So a text stays English unless its function words or its letters speak against that, and Chinese
is told by its script, however much English it holds. Neither needs the model to be loaded.
"""

from collections import Counter
from functools import cache

import numpy as np

from nutgraf import characters
from nutgraf.characters import HAN, HANGUL, KANA, LETTER
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.language import stop_words

_WINDOW = 200
_EAST_ASIAN = compile_on_first_use("[\u3040-\ud7a3]")
_PUNCTUATION = '.,;:!?¿¡"«»“”„।،؟'
# Frequent in English and rare in every other language. They are about a sixth of English prose.
_PLAINLY_ENGLISH = [
    f" {word} ".encode()
    for word in "the and of that with it you this from are has not they she were which been".split()
]
_CLEAR_ENGLISH_SHARE = 1 / 12
_SMALL_AND_UNBROKEN = bytes(range(256)).lower().replace(b"\n", b" ")
_ENGLISH_STOP_WORDS = frozenset(stop_words.ENGLISH)
# A name such as "van der Waals" or a borrowed "café" does not reach these in an English text.
_LEAST_FUNCTION_WORDS_PER_WORD = 1 / 8
_LEAST_FOREIGN_LETTERS_PER_WORD = 1 / 5
_LEAST_FOREIGN_LETTERS = 3

# The model's ISO 639-3 codes, and ours.
_CODES = dict(
    pair.split(":")
    for pair in """
    afr:af aka:ak amh:am ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cym:cy dan:da deu:de
    ell:el eng:en epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr hun:hu hye:hy ind:id
    ita:it jav:jv kan:kn kat:ka khm:km lat:la lav:lv lit:lt mal:ml mar:mr mkd:mk mya:my nep:ne
    nld:nl nob:no ori:or pan:pa pes:fa pol:pl por:pt ron:ro rus:ru sin:si slk:sk slv:sl sna:sn
    spa:es srp:sr swe:sv tam:ta tel:te tgl:tl tha:th tuk:tk tur:tr ukr:uk urd:ur uzb:uz vie:vi
    yid:yi zul:zu
    """.split()
)
# For a few words in a script that several languages share.
_COMMONEST_IN_SCRIPT = {"Cyrillic": "ru", "Arabic": "ar", "Devanagari": "hi", "Hebrew": "he"}


def detect_language(text: str) -> str:
    """An ISO 639-1 code. English, unless the text shows otherwise."""
    text = _sample(text)
    if not text.isascii() and (code := _east_asian_language(text)):
        return code
    english, is_clear = _count_plain_english(text)
    if is_clear:
        return "en"
    likely = _by_function_words(text, english)
    if likely or _has_foreign_letters(text):
        return _by_trigrams(text, likely, english)
    return "en"


def _count_plain_english(text: str) -> tuple[int, bool]:
    """How many plainly English words it has, and whether they are enough to stop counting."""
    spaced = f" {text.strip()} ".encode("ascii", "replace").translate(_SMALL_AND_UNBROKEN)
    enough, found = _CLEAR_ENGLISH_SHARE * (spaced.count(b" ") - 1), 0
    for word in _PLAINLY_ENGLISH:
        found += spaced.count(word)
        if found > enough:
            return found, True
    return found, False


def _sample(text: str) -> str:
    """Windows from all over, since a book may open and close with a licence in English."""
    step = max(_WINDOW, min(len(text) // 4, max(1000, len(text) // 12)))
    if step == _WINDOW:
        return text
    return " ".join([text[at : at + _WINDOW] for at in range(0, len(text), step)])


def _east_asian_language(text: str) -> str | None:
    kinds = characters.kinds_of(characters.to_codes(text))
    counts = np.bincount(kinds & (LETTER | HAN | KANA | HANGUL), minlength=HANGUL + 1).tolist()
    letters, han, kana, hangul = counts[LETTER], counts[HAN], counts[KANA], counts[HANGUL]
    # One such character says about as much as three or four letters.
    if 4 * (han + kana + hangul) <= letters:
        return None
    if hangul > han + kana:
        return "ko"
    return "ja" if 6 * kana > han else "zh"


def _by_function_words(text: str, english: int) -> list[str]:
    """The languages that have about the most function words here, and enough. The best is first."""
    words = [word.strip(_PUNCTUATION) for word in text.split()]
    occurrences = Counter(map(str.lower, words))
    # Single letters are as often symbols, and words with a capital the start of a name.
    plain = {word.lower() for word in words if len(word) > 1 and not word.istitle()}
    telling, least_telling = plain - _ENGLISH_STOP_WORDS, 3 if text.isascii() else 2
    lists = _function_words()
    counts = Counter(
        {
            language: sum(map(occurrences.__getitem__, listed.intersection(occurrences)))
            for language, listed in lists.items()
        }
    )
    least = max(_LEAST_FUNCTION_WORDS_PER_WORD * len(words), 0.7 * max(counts.values()))
    return [
        language
        for language, count in counts.most_common()
        if count >= least
        and count > 2 * english
        and len(lists[language] & telling) >= least_telling
    ]


def _has_foreign_letters(text: str) -> bool:
    """Whether letters outside ASCII are common, apart from those in names and lone symbols."""
    if text.isascii():
        return False
    words = _EAST_ASIAN.sub(" ", text).split()
    foreign = [
        letter
        for word in words
        if len(word) > 1 and not (word[0].isupper() and word.encode("ascii", "ignore").isalpha())
        for letter in word
        if letter.isalpha() and not letter.isascii()
    ]
    return len(foreign) >= max(_LEAST_FOREIGN_LETTERS, _LEAST_FOREIGN_LETTERS_PER_WORD * len(words))


def _by_trigrams(text: str, likely: list[str], english: int) -> str:
    from turbohtml import detect

    match = detect.detect_language(text)
    code = _CODES.get(match.language or "", "en")
    is_sure = match.confidence == 1 and (match.script != "Latin" or not english)
    if code in stop_words.of_other_languages():
        is_believed = code in likely or (is_sure and not likely)
    else:
        # No list can confirm it, so it takes a script of its own, or a longer text.
        has_own_script = match.script not in ("Latin", *_COMMONEST_IN_SCRIPT)
        is_believed = is_sure and (has_own_script or len(text) >= _WINDOW)
    if is_believed:
        return code
    if not likely:
        return _COMMONEST_IN_SCRIPT.get(match.script or "", "en")
    allowed = frozenset(theirs for theirs, ours in _CODES.items() if ours in likely)
    match = detect.detect_language(text, detect.LanguageDetection(allowed=allowed))
    return _CODES.get(match.language or "", likely[0])


@cache
def _function_words() -> dict[str, frozenset[str]]:
    return {code: frozenset(words) for code, words in stop_words.of_other_languages().items()}
