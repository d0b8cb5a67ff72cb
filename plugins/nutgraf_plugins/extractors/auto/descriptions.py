"""What is known of a word as it is written, worked out once for each."""

import re

import numpy as np

from nutgraf import WordColumn
from nutgraf.arrays import Ints
from nutgraf_plugins.extractors.auto.endings import endings_of
from nutgraf_plugins.extractors.auto.identifiers import Look, look_of
from nutgraf_plugins.language.word_kinds import Kind, kinds_of

#: The columns of `DESCRIPTIONS`. From `IS_VERB` on they are flags.
_COLUMNS = KIND, ENDING, LOOK, IS_VERB, IS_AND, HAS_DIGIT, HAS_HYPHEN, HAS_DOT = range(8)
_DIGIT = re.compile("[0-9]")


def _describe(words: list[str]) -> Ints:
    kinds = kinds_of(words)
    rows = np.zeros((len(words), len(_COLUMNS)), np.uint8)
    rows[:, KIND], rows[:, ENDING] = kinds, endings_of(words)
    rows[:, IS_VERB] = rows[:, KIND] == Kind.VERB
    for row, word in enumerate(words):
        # Most words are letters only, with no capital after the first.
        if not (word.isalpha() and (word.istitle() or word == word.lower())):
            is_known = kinds[row] in (Kind.NAME, Kind.TERM)
            rows[row, LOOK] = Look.PLAIN if is_known else look_of(word)
            rows[row, HAS_DIGIT:] = _DIGIT.search(word) is not None, "-" in word, "." in word
    if "and" in words:
        rows[words.index("and"), IS_AND] = True
    return rows


DESCRIPTIONS = WordColumn(_describe, (np.uint8, len(_COLUMNS)))
