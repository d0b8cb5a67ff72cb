"""Each language's stop words, stemmer and built-in word counts."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import Stemmer

from nutgraf import Background, Lexicon, fold
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.language import stop_words

DATA = Path(__file__).with_name("data")

# Latin letters in these languages are mostly English, and are stopped and stemmed as such.
_MIXED_WITH_ENGLISH = {"en": [], "zh": [], "ja": stop_words.JAPANESE, "ko": stop_words.KOREAN}
# English function words that are no content words in the languages that we recognize.
_ENGLISH_ANYWHERE = "the and of to with that this you is it in for by any or not".split()
# Codes that share another's stop words and stemmer.
_CLOSE_TO = {"nb": "no", "nn": "no", "ms": "id", "bs": "hr"}
_FIRST_CHINESE = "\u2e80"
_ELISION = compile_on_first_use(
    r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|[a-z]{1,3}ll|quest)'(?=.)"
)
_KOREAN_PARTICLE = compile_on_first_use(
    "(?<=[가-힣])(?:에서는|으로는|에서|에게|에는|으로|부터|까지|보다|이다|[은는을를의에])$"
    "|(?<=[가-힣]{2})[이가와과도로만]$"
)


@cache
def lexicon_for(language: str) -> Lexicon:
    """English and Chinese turn up in any text, so every lexicon has their stop words."""
    if language in _MIXED_WITH_ENGLISH:
        listed = [*stop_words.ENGLISH, *_MIXED_WITH_ENGLISH[language]]
        stemmer = _stem_among_chinese if language == "zh" else _stemmer("en")
    else:
        language = _CLOSE_TO.get(language, language)
        english = stop_words.ENGLISH if language == "und" else _ENGLISH_ANYWHERE
        listed = [*english, *stop_words.of_other_languages().get(language, [])]
        stemmer = _stemmer(language)
    normalizers = {
        "ca": _without_elision,
        "fr": _without_elision,
        "it": _without_elision,
        "ko": _without_particle,
        "tr": _fold_turkish,
    }
    return Lexicon(
        listed if language == "ja" else [*listed, *stop_words.CHINESE],
        stemmer,
        normalizers.get(language, fold),
        # Hiragana mostly spells particles and endings.
        stop_pattern="[\u3041-\u309f]+" if language == "ja" else None,
    )


@cache
def background_for(language: str) -> Background | None:
    path = DATA / f"background-{language}.json.gz"
    return Background.load(path) if path.exists() else None


def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    try:
        Stemmer.Stemmer(language)
    except KeyError:
        return list
    return partial(_stem, language)


def _stem(language: str, words: list[str]) -> list[str]:
    # A stemmer must not be shared between threads, and is cheap to make.
    return Stemmer.Stemmer(language, 0).stemWords(words)


def _stem_among_chinese(words: list[str]) -> list[str]:
    stem = Stemmer.Stemmer("en", 0).stemWord
    return [stem(word) if word < _FIRST_CHINESE else word for word in words]


def _without_elision(words: Sequence[str]) -> list[str]:
    return [_ELISION.sub("", word) for word in fold(words)]


def _without_particle(words: Sequence[str]) -> list[str]:
    return [_KOREAN_PARTICLE.sub("", word) for word in fold(words)]


def _fold_turkish(words: Sequence[str]) -> list[str]:
    """The capital of i is İ, and that of ı is I. An apostrophe sets off a name's endings."""
    folded = fold([word.replace("İ", "i").replace("I", "ı") for word in words])
    return [word.partition("'")[0] or word for word in folded]
