"""Parts of speech as users name them: in plain words, or by jieba's tags."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from nutgraf import Corpus, UsageError, WordColumn, fold
from nutgraf.arrays import Flags
from nutgraf_plugins.language.tagging import CLASS_NUMBERS, Tag, listed_tags, of_classes, tagger
from nutgraf_plugins.language.word_kinds import Kind, kinds_of, of_kinds

_PLAIN_NAMES = {
    "noun": [Tag.NOUN, Tag.NAME],
    "name": [Tag.NAME],
    "adjective": [Tag.ADJECTIVE],
    "verb": [Tag.VERB, Tag.ACTION],
    "adverb": [Tag.ADVERB],
}
#: The word classes that each of jieba's tags stands for.
_JIEBA_TAGS = {
    **{name: [name] for name in CLASS_NUMBERS if len(name) <= 2},
    "n": ["n", "unknown"],
    "v": ["v", "short v"],
}
#: These serve as nouns, even if they are verbs too: 缓存, 备份.
_IS_A_NOUN = of_kinds(Kind.TOPIC, Kind.CONCEPT, Kind.TERM, Kind.NAME, Kind.PLACE)
_IS_NO_NOUN = of_kinds(Kind.VERB, Kind.MODIFIER)
_MAY_BE_A_NAME = of_kinds(Kind.UNLISTED, Kind.NAME, Kind.PLACE, Kind.PERSON)


@dataclass(frozen=True)
class PartsOfSpeech:
    """A corpus's `tagger`. `user_tags` has the tag of each word that a user's dictionary tags."""

    user_tags: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, corpus: Corpus, names: Collection[str]) -> Flags:
        """The tokens that are any of these parts of speech."""
        classes = tagger().classes(corpus)
        tags = tagger().tags(corpus, classes)
        found, is_final = np.zeros((2, len(tags)), bool)
        if self.user_tags:
            listed = np.array(listed_tags(corpus), str)
            found, is_final = (
                np.isin(listed, list(names))[corpus.forms],
                (listed != "")[corpus.forms],
            )
        for name in names:
            if name in _PLAIN_NAMES:
                is_tagged = np.isin(tags, _PLAIN_NAMES[name])
                if corpus.language == "zh":
                    is_tagged = _corrected(corpus, name, is_tagged, is_final)
                found |= is_tagged
            elif name in _JIEBA_TAGS:
                found |= of_classes(*_JIEBA_TAGS[name])[classes]
            elif name == "eng":
                is_latin = np.array([word.isascii() for word in corpus.spellings], bool)
                found |= is_latin[corpus.forms] & (tags != Tag.NUMBER)
            elif name not in self.user_tags.values():
                raise UsageError(
                    f"unknown part of speech {name!r}; use {', '.join(_PLAIN_NAMES)},"
                    f" or for Chinese, jieba's {', '.join(_JIEBA_TAGS)} or eng"
                )
        return found


def _corrected(corpus: Corpus, name: str, is_tagged: Flags, is_final: Flags) -> Flags:
    """jieba has one tag for a word, and often an odd one. Only the user's own tags are final."""
    kinds = corpus.of_forms(_KINDS)[corpus.forms]
    if name == "name":
        # Many a common word or single character is a name there: 连接, 器.
        is_long = corpus.token_ends - corpus.token_starts > 1
        return is_tagged & (_MAY_BE_A_NAME[kinds] | is_final) & is_long
    if name == "noun":
        corrected = (is_tagged | _IS_A_NOUN[kinds]) & ~_IS_NO_NOUN[kinds] & ~corpus.stop
    elif name == "verb":
        corrected = is_tagged | ((kinds == Kind.VERB) & ~corpus.stop)
    else:
        return is_tagged
    return np.where(is_final, is_tagged, corrected)


def _kinds_of_chinese(words: list[str]) -> list[int]:
    """A new word of two characters that opens on a verb is one with its object: 扫码, 改模."""
    folded = fold(words)
    classes, openers = tagger().classify(folded), tagger().classify([word[:1] for word in folded])
    verb_and_object = 2, CLASS_NUMBERS["unknown"], CLASS_NUMBERS["short v"]
    return [
        kind or (Kind.VERB if (len(word), *both) == verb_and_object else Kind.UNLISTED)
        for word, kind, *both in zip(folded, kinds_of(folded), classes, openers, strict=True)
    ]


_KINDS = WordColumn(_kinds_of_chinese, np.intp)
