"""A query as its words, and whether it has a subject: "Summarize the meeting" has none."""

import re
from collections.abc import Callable
from typing import Any

from nutgraf.arrays import lazy_property
from nutgraf.corpus import Corpus
from nutgraf.text.lexicon import Lexicon, fold

# The patterns read a query's words, in lower case, with a space between each two.
_REQUEST = re.compile(
    r"\b(?:summar(?:y|i[sz]e)|sum (?:\w+ )?up|tl ?dr|gist|overview|recap|takeaways|about$"
    r"|(?:main|key|important) (?:points?|ideas?|topics?)|what (?:happened|(?:was|is) discussed)"
    r"|discuss$|总结|概括|概述|摘要|归纳|要点|大意|主要 ?内容|(?:讲|说|讨论)[ 了的是些]*什么)\b"
)
_ASKS_WHAT_ONE_IS = re.compile(r"what(?: is|'s) an? \w+$")  # "What is a gist?"
_FOR_THE_WHOLE_TEXT = re.compile(
    r"\b(?:please|give|write|provide|tell|talk(?:ed)?|short|brief(?:ly)?|quick|whole|entire|overall"
    r"|following|meeting|discussion|conversation|call|transcript|document|file|text|article|paper"
    r"|page|post|report|story|book|chapter|passage|content|group|team"
    r"|请|帮|帮我|简要|简单|主要|整个|整篇|[这本]?[篇份次场]|全文|本文|篇?文章|文档|文件|报告|会议|内容)\b"
)
#: A stop word is meant if it is written as an option or as code, or is quoted by itself.
_SINGLED_OUT = re.compile(r'(?<!\S)--?(\w+)|[`"“](\w+)[`"”]')


class Request:
    """What a hook may take in place of `query`, whose corpus takes longer to make than an answer.

    `words` are as written. `terms` and `is_stop` have a value for each of them.
    """

    def __init__(
        self, text: str, words: list[str], lexicon: Lexicon, tokenize: Callable[[], Corpus]
    ) -> None:
        self.text = text
        self.words = words
        self.terms = lexicon.terms(words)
        self.is_stop: list[bool] = lexicon.stop_flags(self.terms).tolist()
        if meant := {"".join(found) for found in _SINGLED_OUT.findall(text)}:
            for place, word in enumerate(words):
                self.is_stop[place] &= word not in meant
        #: The words in lower case, with a space between each two.
        self.wording = " ".join(fold(words))
        self._lexicon = lexicon
        self._tokenize = tokenize

    @classmethod
    def of_text(cls, text: str, about: Corpus, tokenize: Callable[[], Corpus]) -> "Request":
        """Its words are found as those of the corpus that it asks about were."""
        return cls(text, about.tokens.scan(text).words, about.tokens.lexicon, tokenize)

    @classmethod
    def of_corpus(cls, query: Corpus) -> "Request":
        whole = query.with_headings
        words = [whole.spellings[form] for form in whole.forms.tolist()]
        return cls(" ".join(whole.texts), words, whole.tokens.lexicon, lambda: query)

    def __reduce__(self) -> tuple[Any, ...]:
        return Request.of_corpus, (self.corpus,)

    @lazy_property
    def corpus(self) -> Corpus:
        """What hooks get as `query`."""
        return self._tokenize()

    @property
    def has_subject(self) -> bool:
        """Whether it says what it is about, with more than stop words."""
        if _REQUEST.search(self.wording) and not _ASKS_WHAT_ONE_IS.match(self.wording):
            rest = _FOR_THE_WHOLE_TEXT.sub("", _REQUEST.sub("", self.wording)).split()
            if self._lexicon.stop_flags(self._lexicon.terms(rest)).all():
                return any(map(_is_acronym, self.words)) and not self.text.isupper()
        # Alone or in capitals, a stop word is meant: "May", "the WHO".
        return not all(self.is_stop) or len(self.words) == 1 or any(map(_is_acronym, self.words))


def _is_acronym(word: str) -> bool:
    return len(word) > 1 and word.isupper() and word not in ("TL", "DR", "TLDR")
