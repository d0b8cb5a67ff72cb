"""From words as written to terms, worked out once for each distinct word."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import filterfalse
from typing import Generic, TypeVar

import numpy as np

from nutgraf.arrays import Flags

_Value = TypeVar("_Value")


class WordCache(Generic[_Value]):
    """Remembers what a function of many words said of each. Bounded, and safe between threads."""

    LIMIT = 200_000

    def __init__(self, compute: Callable[[list[str]], Iterable[_Value]]) -> None:
        self._compute = compute
        self._known: dict[str, _Value] = {}

    def __call__(self, words: Sequence[str]) -> list[_Value]:
        known = self._known
        if missing := list(filterfalse(known.__contains__, words)):
            known.update(zip(missing, self._compute(missing), strict=True))
            if len(known) > self.LIMIT:
                self._known = {}
        return list(map(known.__getitem__, words))


def fold(words: Sequence[str]) -> list[str]:
    """Words without the differences of case, width and accent encoding."""
    if not words:
        return []
    return unicodedata.normalize("NFKC", "\n".join(words)).lower().replace("’", "'").split("\n")


class Lexicon:
    """A language's stop words and stemmer. Keep one and reuse it: it remembers its stems.

    `normalize` and `stem` take a list of words and return one as long. A stop word is its own
    term. A term that matches `stop_pattern` is a stop word too.
    """

    def __init__(
        self,
        stop_words: Collection[str] = (),
        stem: Callable[[list[str]], list[str]] = list,
        normalize: Callable[[Sequence[str]], list[str]] = fold,
        stop_pattern: str | None = None,
    ) -> None:
        self.stop_words = frozenset(normalize(list(stop_words)))
        self._stem = stem
        self._normalize = normalize
        self._stop_pattern = re.compile(stop_pattern) if stop_pattern else None
        self.terms = WordCache(self._terms)

    def stop_flags(self, terms: Sequence[str]) -> Flags:
        flags = np.frombuffer(bytes(map(self.stop_words.__contains__, terms)), bool)
        if self._stop_pattern:
            flags = flags | np.fromiter(map(bool, map(self._stop_pattern.fullmatch, terms)), bool)
        return flags

    def _terms(self, words: list[str]) -> list[str]:
        normal, stop_words = self._normalize(words), self.stop_words
        return [
            word if word in stop_words or stem in stop_words else stem
            for word, stem in zip(normal, self._stem(normal), strict=True)
        ]
