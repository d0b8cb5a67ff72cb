"""From words as written to terms, worked out once for each distinct word."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from nutgraf.arrays import Flags, Ints, frozen
from nutgraf.text.slices import SliceRegister
from nutgraf.text.words import WordColumn, WordRegister, WordSet, shared_register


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
        self._memory = Memory(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """What it remembers of earlier texts stays behind."""
        pattern = self._stop_pattern.pattern if self._stop_pattern else None
        return type(self), (self.stop_words, self._stem, self._normalize, pattern)

    def terms(self, words: Sequence[str]) -> list[str]:
        normal, stop_words = self._normalize(words), self.stop_words
        return [
            word if word in stop_words or stem in stop_words else stem
            for word, stem in zip(normal, self._stem(normal), strict=True)
        ]

    def stop_flags(self, terms: Sequence[str]) -> Flags:
        flags = np.frombuffer(bytes(map(self.stop_words.__contains__, terms)), bool)
        if self._stop_pattern:
            flags = flags | np.fromiter(map(bool, map(self._stop_pattern.fullmatch, terms)), bool)
        return flags

    def memory(self) -> "Memory":
        """The words met so far, for `Corpus.build`."""
        if self._memory.is_full or self._memory.terms is not shared_register():
            self._memory = Memory(self)
        return self._memory


class Memory:
    """The forms and terms that a lexicon has met, and the term of each form."""

    def __init__(self, lexicon: Lexicon) -> None:
        #: Forms that come as strings, or only a few at a time, are not worth packing.
        self.listed_forms, self.packed_forms = WordRegister(), SliceRegister()
        self.terms = terms = shared_register()

        def describe(forms: list[str]) -> Ints:
            found = lexicon.terms(forms)
            return 2 * terms.number(found) + lexicon.stop_flags(found)

        self._column = WordColumn(describe, np.intp)

    @property
    def is_full(self) -> bool:
        return self.listed_forms.is_full or self.packed_forms.is_full

    def terms_of(self, forms: WordSet) -> tuple[Ints, WordSet, Flags]:
        """Each form's index among the distinct terms, those terms, and which are stop words."""
        # One number holds both facts, as a second column would double the fixed cost.
        described = self._column(forms)
        indices, terms = self.terms.distinct(described >> 1)
        stop_terms = np.empty(len(terms.numbers), bool)
        stop_terms[indices] = described & 1
        return indices, terms, frozen(stop_terms)
