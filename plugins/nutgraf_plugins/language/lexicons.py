"""Each language's stop words, stemmer and built-in word counts."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import Stemmer

from nutgraf import Background, Lexicon, fold
from nutgraf_plugins.language import stop_words

DATA = Path(__file__).with_name("data")

_OWN_STOP_WORDS = {"en": [], "zh": [], "ja": stop_words.JAPANESE, "ko": stop_words.KOREAN}
# Those that mean nothing else in the languages that we recognize.
_ENGLISH_ANYWHERE = "the and of to with that this you is it in for by any or not".split()
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|[a-z]{1,3}ll|quest)'(?=.)")
_KOREAN_PARTICLE = re.compile(
    "(?<=[가-힣])(?:에서는|으로는|에서|에게|에는|으로|부터|까지|보다|이다|[은는을를의에])$"
    "|(?<=[가-힣]{2})[이가와과도로만]$"
)


@cache
def lexicon_for(language: str) -> Lexicon:
    """English and Chinese turn up in any text, so every lexicon has their stop words."""
    own = _OWN_STOP_WORDS.get(language)
    english = stop_words.ENGLISH if own is not None or language == "und" else _ENGLISH_ANYWHERE
    chinese = [] if language == "ja" else stop_words.CHINESE
    return Lexicon(
        [*english, *chinese, *(_listed_stop_words(language) if own is None else own)],
        _stemmer("en" if own is not None else language),
        {"fr": _without_elision, "it": _without_elision, "ko": _without_particle}.get(
            language, fold
        ),
        # Hiragana mostly spells particles and endings.
        stop_pattern="[\u3041-\u309f]+" if language == "ja" else None,
    )


@cache
def background_for(language: str) -> Background | None:
    path = DATA / f"background-{language}.json.gz"
    return Background.load(path) if path.exists() else None


def _listed_stop_words(language: str) -> list[str]:
    from stop_words import safe_get_stop_words

    return list(safe_get_stop_words(language))


def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    try:
        Stemmer.Stemmer(language)
    except KeyError:
        return list
    # A stemmer must not be shared between threads, and is cheap to make.
    return lambda words: Stemmer.Stemmer(language, 0).stemWords(words)


def _without_elision(words: Sequence[str]) -> list[str]:
    return [_ELISION.sub("", word) for word in fold(words)]


def _without_particle(words: Sequence[str]) -> list[str]:
    return [_KOREAN_PARTICLE.sub("", word) for word in fold(words)]
