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
_KINDS = WordColumn(lambda words: kinds_of(fold(words)), np.intp)
_MAY_BE_A_NAME = of_kinds(Kind.UNLISTED, Kind.NAME, Kind.PLACE, Kind.PERSON)


@dataclass(frozen=True)
class PartsOfSpeech:
    """A corpus's `tagger`. `user_tags` has the tag of each word that a user's dictionary tags."""

    user_tags: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, corpus: Corpus, names: Collection[str]) -> Flags:
        """The tokens that are any of these parts of speech."""
        classes = tagger().classes(corpus)
        tags = tagger().tags(corpus, classes)
        found = np.zeros(len(tags), bool)
        if self.user_tags:
            found = np.isin(listed_tags(corpus), list(names))[corpus.forms]
        for name in names:
            if name == "name" and corpus.language == "zh":
                found |= (tags == Tag.NAME) & self._may_be_names(corpus)
            elif name in _PLAIN_NAMES:
                found |= np.isin(tags, _PLAIN_NAMES[name])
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

    def _may_be_names(self, corpus: Corpus) -> Flags:
        """jieba's dictionary has many a common word or single character as a name: 连接, 器."""
        may_be_names = _MAY_BE_A_NAME[corpus.of_forms(_KINDS)]
        if self.user_tags:
            may_be_names |= np.array(listed_tags(corpus), str) != ""
        return may_be_names[corpus.forms] & (corpus.token_ends - corpus.token_starts > 1)
