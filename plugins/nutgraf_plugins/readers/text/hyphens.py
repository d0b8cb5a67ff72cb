"""Words that were hyphenated at the end of a line."""

import re
from collections import Counter
from collections.abc import Sequence

from nutgraf import Block, Replacement
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.language.lexicons import background_for, lexicon_for

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
#: Rarer entries of the built-in counts include fragments of words.
COMMON = 10
# A compound of three parts, an address or a path is broken only at a hyphen of its own.
_BROKEN = compile_on_first_use(
    r"(?<![\w/.@=-])(?P<head>[^\W\d_]{2,}+)(?P<gap>-[^\S\n]*+\n\s*+)"
    r"(?P<tail>[^\W\d_A-Z]{2,}+)(?![\w/@-]|\.\w)"
)
_HYPHEN_AT_LINE_END = re.compile(r"-[^\S\n]*+\n")
_LONGEST_HEAD = 30
#: How much of a text is searched for its own spellings, in characters.
_SAMPLE = 100_000
#: A part this frequent is a word by itself, but for the endings that got into the counts.
_STANDS_ALONE = 50
_ENDINGS = ("ed", "er", "ing", "ment", "ments", "ter", "tion", "tions", "ture")
#: These go before any word, however rare, and the hyphen may be all that tells it from another.
_PREFIXES = ("re", "un")


class Vocabulary:
    """How a text spells its words, in lower case, and how frequent a word is in English."""

    def __init__(self, text: str) -> None:
        self.words = Counter(WORD.findall(text.lower()))
        self.is_english = self.words["the"] > self.words.total() / 100

    def frequency(self, word: str) -> int:
        """How often a word occurs in the built-in counts of English; 0 in another language."""
        return _english_frequency(word) if self.is_english else 0


def _english_frequency(word: str) -> int:
    counted, english = background_for("en"), lexicon_for("en")
    if not counted:
        return 0
    # Stop words are the commonest of all, and are not counted.
    if word in english.stop_words:
        return counted.total
    return int(counted.counts(english.terms([word]))[0])


def line_end_hyphens(text: str, blocks: Sequence[Block]) -> list[Replacement]:
    """The hyphens, each with its line break, that are no part of a word: not that of "well-known".

    Most wrappers break a word only at a hyphen that the writer typed, and "re-sign" is not
    "resign". So a hyphen stays if the part after it is a word by itself.
    """
    if not _HYPHEN_AT_LINE_END.search(text):
        return []
    broken = [
        word
        for block in blocks
        for hyphen in _HYPHEN_AT_LINE_END.finditer(text, block.start, block.end)
        if (word := _broken_at(text, hyphen.start(), block))
    ]
    if not broken:
        return []
    vocabulary = Vocabulary(text[:_SAMPLE])
    return [
        Replacement(*word.span("gap"))
        for word in broken
        if _is_one_word(vocabulary, word["head"].lower(), word["tail"])
    ]


def _broken_at(text: str, hyphen: int, block: Block) -> re.Match[str] | None:
    start = hyphen
    while start > max(block.start, hyphen - _LONGEST_HEAD) and text[start - 1].isalpha():
        start -= 1
    return _BROKEN.match(text, start, block.end)


def _is_one_word(vocabulary: Vocabulary, head: str, tail: str) -> bool:
    if head in _PREFIXES or (_english_frequency(tail) >= _STANDS_ALONE and tail not in _ENDINGS):
        return False
    joined, hyphened = vocabulary.words[head + tail], vocabulary.words[f"{head}-{tail}"]
    if joined or hyphened:
        return joined > hyphened
    return vocabulary.frequency(head + tail) >= COMMON
