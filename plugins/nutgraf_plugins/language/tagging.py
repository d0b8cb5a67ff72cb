"""A part of speech for each token, from its word's class and its neighbours' classes.

A *class* groups English words that are ambiguous in the same way, or is one of jieba's tags.
"""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from itertools import compress
from operator import not_
from pathlib import Path
from typing import Any

import numpy as np

from nutgraf import Corpus, WordColumn, characters, fold, stored
from nutgraf.arrays import Flags, Ints

TAGGER_FILE = Path(__file__).with_name("data") / "tagger.json.gz"
TAGGER_VERSION = 1
MOST_CLASSES = 256

#: Whether each token starts with a capital, and whether it also ends with one.
Capitals = tuple[Flags, Flags]


class Tag(IntEnum):
    NOUN = 0
    NAME = 1
    ADJECTIVE = 2  # participles before a noun too
    VERB = 3
    ADVERB = 4
    NUMBER = 5
    OTHER = 6
    ACTION = 7  # a Chinese verb, which serves as a noun just as well: 学习


#: The tags of the classes that need no context. The English classes follow them.
FIXED_CLASSES = {
    "boundary": Tag.OTHER,
    "number": Tag.NUMBER,
    "address": Tag.OTHER,
    "foreign": Tag.NOUN,
    "foreign modifier": Tag.ADJECTIVE,
    **dict.fromkeys(["n", "ng", "vn", "an", "j", "l", "unknown"], Tag.NOUN),
    **dict.fromkeys(["nr", "ns", "nt", "nz"], Tag.NAME),
    **dict.fromkeys(["a", "b", "s"], Tag.ADJECTIVE),
    **dict.fromkeys(["d", "z", "i", "t", "f"], Tag.ADVERB),
    **dict.fromkeys(["m", "q"], Tag.NUMBER),
    **dict.fromkeys(["r", "p", "c", "u", "k", "x"], Tag.OTHER),
    "v": Tag.ACTION,
    "short v": Tag.VERB,
}
CLASS_NUMBERS = {name: number for number, name in enumerate(FIXED_CLASSES)}


class Tagger:
    """A log-linear model over a window of three classes, and the word's capitals."""

    def __init__(self, fields: dict[str, Any]) -> None:
        first = len(FIXED_CLASSES)
        self._classes = {
            word: number
            for number, words in enumerate(fields["words"], first)
            for word in words.split()
        }
        self._own, self._before, self._after, self._shape = (
            np.array(fields[name], np.float32) for name in ("own", "before", "after", "shape")
        )
        self._form_classes = WordColumn(lambda words: self.classify(fold(words)), np.intp)

    def classes(self, corpus: Corpus, of_forms: Ints | None = None) -> Ints:
        """Each token's class. `of_forms` is what `classify` says of them, if the caller knows."""
        if of_forms is None:
            of_forms = corpus.of_forms(self._form_classes)
        classes = of_forms[corpus.forms]
        if corpus.language not in ("en", "zh"):
            # Only German marks its nouns, by their capitals.
            modifier = corpus.language == "de" and ~capitals(corpus)[0]
            foreign = np.where(
                modifier, CLASS_NUMBERS["foreign modifier"], CLASS_NUMBERS["foreign"]
            )
            is_symbolic = np.isin(classes, [CLASS_NUMBERS["number"], CLASS_NUMBERS["address"]])
            classes = np.where(is_symbolic, classes, foreign)
        if _user_tags(corpus):
            listed = np.array(list(map(_class_of_listed_tag, listed_tags(corpus))), np.intp)
            classes = np.where(listed[corpus.forms] < 0, classes, listed[corpus.forms])
        return classes

    def tags(
        self,
        corpus: Corpus,
        classes: Ints,
        its_capitals: Capitals | None = None,
        needed: Flags | None = None,
    ) -> Ints:
        """Each token's `Tag`. Stop words are `OTHER`, and so is any that is not `needed`."""
        content = (~corpus.stop if needed is None else needed & ~corpus.stop).nonzero()[0]
        own, before, after, shape = windows(corpus, classes, its_capitals, content)
        scores = self._own.take(own, axis=0)
        scores += self._before.take(before, axis=0)
        scores += self._after.take(after, axis=0)
        scores += self._shape.take(shape, axis=0)
        tags = np.full(len(classes), Tag.OTHER.value)
        tags[content] = scores.argmax(axis=1)
        return tags

    def classify(self, folded: list[str]) -> list[int]:
        """The class of each word, given as `fold` leaves it."""
        if max(folded, default="") < "\u3005":
            return self._english_classes(folded)
        are_chinese = ["\u3005" <= word < "\ua000" for word in folded]
        chinese = iter(_chinese_classes(list(compress(folded, are_chinese))))
        others = iter(self._english_classes(list(compress(folded, map(not_, are_chinese)))))
        return [next(chinese if is_chinese else others) for is_chinese in are_chinese]

    def _english_classes(self, words: list[str]) -> list[int]:
        # A large dictionary is mostly out of the processor's cache. In `map`, the waits overlap.
        known = list(map(self._classes.get, words))
        return [found or self._guess(word) for word, found in zip(words, known, strict=True)]

    def _guess(self, word: str) -> int:
        known = self._classes.get
        if not word.isalpha():
            word = word.removesuffix("'s") or word
            if found := known(word) or fixed_class(word):
                return found
        for key in guesses(word):
            if found := known(key):
                return found
        return CLASS_NUMBERS["unknown"]


def of_classes(*names: str) -> Flags:
    """A table that flags these of the `FIXED_CLASSES`."""
    return np.isin(np.arange(MOST_CLASSES), [CLASS_NUMBERS[name] for name in names])


def listed_tags(corpus: Corpus) -> list[str]:
    """For each form, the tag that the user's dictionary gives it, or ""."""
    tags = _user_tags(corpus)
    return [tags.get(word, "") for word in fold(corpus.spellings)]


def _user_tags(corpus: Corpus) -> Mapping[str, str]:
    return getattr(corpus.tagger, "user_tags", {})


@cache
def _class_of_listed_tag(tag: str) -> int:
    """A tag of the user's own making, such as `drug`, marks a name. No tag gives -1."""
    if not tag:
        return -1
    return _class_of_tag(tag if len(tag) <= 2 or tag.startswith("nr") else "nz")


def fixed_class(word: str) -> int | None:
    if "://" in word or "@" in word or word.startswith("www."):
        return CLASS_NUMBERS["address"]
    return None if word.isalpha() or any(map(str.isalpha, word)) else CLASS_NUMBERS["number"]


def guesses(word: str) -> tuple[str, ...]:
    """The keys under which an unknown word's class is looked up, the most telling first."""
    mark = "*-" if "-" in word else "*"
    return mark + word[-4:], mark + word[-3:], mark + word[-2:], mark + word[-1:], mark


def capitals(corpus: Corpus) -> Capitals:
    codes = corpus.prose.codes
    first = (characters.kinds_of(codes[corpus.token_starts]) & characters.UPPER).astype(bool)
    last = (characters.kinds_of(codes[corpus.token_ends - 1]) & characters.UPPER).astype(bool)
    # Capitals say nothing in a text that has little else.
    tokens = corpus.token_groups
    is_shouted = tokens.sum(last) > 0.8 * tokens.sizes
    if np.count_nonzero(is_shouted):
        first &= ~tokens.spread(is_shouted)
    return first, first & last


def windows(
    corpus: Corpus, classes: Ints, its_capitals: Capitals | None = None, tokens: Ints | None = None
) -> tuple[Ints, Ints, Ints, Ints]:
    """For each token: its class, its neighbours' (`boundary` past punctuation), and its shape."""
    if tokens is None:
        tokens = np.arange(len(classes))
    # The first token is joined to nothing, so it may stand for the one after the last.
    following = tokens + 1
    before = classes[tokens - 1] * corpus.joined[tokens]
    after = classes.take(following, mode="wrap") * corpus.joined.take(following, mode="wrap")
    initial, acronym = (each.view(np.uint8) for each in its_capitals or capitals(corpus))
    shapes = initial + (initial & corpus.joined.view(np.uint8)) + acronym + acronym
    return classes[tokens], before, after, shapes[tokens]


def _chinese_classes(words: list[str]) -> list[int]:
    """jieba's tag for each word; `unknown` for one that its dictionary has only in pieces."""
    if not words:
        return []
    import rjieba

    # Asked about any other word, rjieba would load a large model only to guess.
    listed = filter(rjieba.has_word, words)
    # A word that is cut up here is never whole inside another, so no word depends on the rest.
    tags = map(dict(rjieba.tag("\n".join(listed), False)).get, words)
    return list(map(_class_of_chinese_word, tags, map(len, words)))


@cache
def _class_of_chinese_word(tag: str | None, length: int) -> int:
    if tag is None:
        return CLASS_NUMBERS["unknown" if length > 1 else "x"]
    return _class_of_tag("short v" if tag[0] == "v" and length == 1 else tag)


def _class_of_tag(tag: str) -> int:
    return (
        CLASS_NUMBERS.get(tag)
        or CLASS_NUMBERS.get(tag[:2])
        or CLASS_NUMBERS.get(tag[:1], CLASS_NUMBERS["x"])
    )


@cache
def tagger() -> Tagger:
    return stored.load_file(TAGGER_FILE, "tagger", TAGGER_VERSION, Tagger)


def tag_tokens(corpus: Corpus) -> Ints:
    """Each token's `Tag`."""
    return tagger().tags(corpus, tagger().classes(corpus))
