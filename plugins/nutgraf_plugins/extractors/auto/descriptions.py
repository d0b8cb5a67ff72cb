"""What is known of a word as it is written, worked out once for each."""

import re

import numpy as np

from nutgraf import WordColumn, fold
from nutgraf.arrays import Ints
from nutgraf_plugins.extractors.auto.endings import endings_of
from nutgraf_plugins.extractors.auto.identifiers import Look, look_of
from nutgraf_plugins.language.tagging import tagger
from nutgraf_plugins.language.word_kinds import Kind, kinds_of

#: The columns of `DESCRIPTIONS`. From `HAS_DIGIT` on they are flags.
_COLUMNS = CLASS, KIND, ENDING, LOOK, HAS_DIGIT, HAS_HYPHEN, HAS_DOT, IS_VERB, IS_AND = range(9)
_DIGIT = re.compile("[0-9]")


def _describe(words: list[str]) -> Ints:
    folded = fold(words)
    kinds = kinds_of(folded)
    rows = np.zeros((len(words), len(_COLUMNS)), np.uint8)
    rows[:, CLASS] = tagger().classify(folded)
    rows[:, KIND], rows[:, ENDING] = kinds, endings_of(words)
    rows[:, IS_VERB] = rows[:, KIND] == Kind.VERB
    # Most words are letters only, with no capital after the first.
    odd = [
        row
        for row, word in enumerate(words)
        if not (word.isalpha() and (word == folded[row] or word.istitle()))
    ]
    if odd:
        rows[odd, LOOK:IS_VERB] = [_spelling_of(words[row], kinds[row]) for row in odd]
    if "and" in words:
        rows[words.index("and"), IS_AND] = True
    return rows


def _spelling_of(word: str, kind: int) -> tuple[int, bool, bool, bool]:
    look = Look.PLAIN if kind in (Kind.NAME, Kind.TERM) else look_of(word)
    return look, _DIGIT.search(word) is not None, "-" in word, "." in word


DESCRIPTIONS = WordColumn(_describe, (np.uint8, len(_COLUMNS)))
