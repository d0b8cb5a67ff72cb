"""Where sentences begin and end, in clean prose that has one block a line."""

import re
from collections.abc import Iterator

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Flags, Ints
from nutgraf.characters import (
    ALPHANUMERIC,
    LETTER,
    LINE_BREAK,
    QUOTE,
    SPACE,
    STOP,
    UPPER,
    WIDE,
    Kinds,
)
from nutgraf.text.stops import BRACKET_REACH, DOUBTFUL_WORDS, judge_stop

#: A longer stretch with no sentence end is cut at clause ends or spaces, into pieces of about
#: `_PIECE` characters. Melville's longest sentence has about 2,800.
LONGEST_SENTENCE = 4000
_PIECE = 400

_WORD = re.compile(r"[^\W_]")
_CLAUSE_END = re.compile(r".*[;；,，:：]|.* ")
# A search for one character is many times faster than for any of a set.
_CLOSING_BRACKETS = [re.compile(re.escape(mark)) for mark in ")）》"]
_FULL_WIDTH = 0xFF00
#: The places of the characters that are looked at, counted from a stop.
_AROUND = np.arange(-4, 4)[:, None]
# A hash of the last four letters of each abbreviation; `| 32` makes capitals small.
_HASH = np.array([29791, 961, 31, 1], np.uint32)
_MAY_BE_SHORT = np.zeros(1 << 16, bool)
_TAILS = characters.to_codes("".join(word[-4:].rjust(4) for word in DOUBTFUL_WORDS)) | 32
_MAY_BE_SHORT[_TAILS.reshape(-1, 4) @ _HASH % len(_MAY_BE_SHORT)] = True


def split_sentences(text: str, language: str = "en") -> Ints:
    """The start and end of each sentence. Together they hold every letter and digit of `text`.

    A line feed always ends a sentence, and `text` must end with one.
    """
    codes = characters.to_codes(text)
    kinds = characters.kinds_of(codes)
    marks = (kinds & (STOP | LINE_BREAK)).astype(bool).nonzero()[0]
    around = kinds.take(marks + _AROUND, mode="clip")
    is_stop, after = around[4] & STOP > 0, around[5]
    # A stop at the end of a line leaves the work to the line feed.
    inner = is_stop & (after & LINE_BREAK == 0)
    sure = _beyond_doubt(text, marks, around, codes.take(marks + _AROUND[:5], mode="clip"))
    ends = (marks + is_stop + (is_stop & (after == QUOTE)))[~is_stop | (inner & sure)]
    if judged := list(_judged(text, marks[inner & ~sure], ends, language)):
        ends = np.sort(np.concatenate([ends, judged]))
    spans = np.zeros((len(ends), 2), np.intp)
    spans[1:, 0], spans[:, 1] = ends[:-1] + (kinds[ends[:-1]] & SPACE > 0), ends
    spans = spans[spans[:, 0] < spans[:, 1]]
    return _with_words(text, _shortened(text, spans), kinds)


def _beyond_doubt(text: str, marks: Ints, around: Kinds, codes: Ints) -> Flags:
    """The stops that no rule could question, as most are: `word. Next`, `word." Next`, `句。下`.

    Row 4 of `around` and of `codes` is the stop's own.
    """
    # What stands before a shorter word counts as a space.
    codes[0, around[0] & around[1] & LETTER == 0] = ord(" ")
    whole_word = (
        ((around[1] & LETTER > 0) | (around[1] == SPACE))
        & (around[2] == LETTER)
        & (around[3] == LETTER)
        & (codes[3] < _FULL_WIDTH)
        & ~_MAY_BE_SHORT.take(_HASH @ (codes[:4] | 32) % len(_MAY_BE_SHORT))
    )
    spaced = (around[5] == SPACE) & (around[6] & UPPER > 0)
    quoted = (around[5] | around[6] == SPACE | QUOTE) & (around[7] & UPPER > 0)
    plain = whole_word & (spaced | (quoted & (codes[4] == ord("."))))
    plain |= (around[4] & WIDE > 0) & (around[5] & ALPHANUMERIC > 0)
    if closers := sorted([m.start() for mark in _CLOSING_BRACKETS for m in mark.finditer(text)]):
        following = np.array([*closers, 2 * len(text) + BRACKET_REACH])
        plain &= following[following.searchsorted(marks)] - marks > BRACKET_REACH + 2
    return plain


def _judged(text: str, stops: Ints, sure_ends: Ints, language: str) -> Iterator[int]:
    """The ends of the sentences that these doubtful stops close."""
    previous = np.concatenate([[-1], sure_ends])[sure_ends.searchsorted(stops, "right")]
    latest_end = read_to = -1
    for stop, sure_end in zip(stops.tolist(), previous.tolist(), strict=True):
        if stop >= read_to:
            start = max(sure_end, latest_end)
            read_to, closes = judge_stop(text, start + (text[start] in " \n"), stop, language)
            if closes:
                yield (latest_end := read_to)


def _shortened(text: str, spans: Ints) -> Ints:
    if not np.count_nonzero(spans[:, 1] - spans[:, 0] > LONGEST_SENTENCE):
        return spans
    pieces = []
    for start, end in spans.tolist():
        while end - start > LONGEST_SENTENCE:
            clause = _CLAUSE_END.match(text, start + _PIECE // 2, start + _PIECE)
            cut = clause.end() if clause else start + _PIECE
            pieces.append((start, cut - (text[cut - 1] == " ")))
            start = cut + (text[cut] == " ")
        pieces.append((start, end))
    return np.array(pieces)


def _with_words(text: str, spans: Ints, kinds: Kinds) -> Ints:
    """Stray dots and emoji are no sentences."""
    unsure = (kinds[spans[:, 0]] & ALPHANUMERIC == 0).nonzero()[0]
    pairs = zip(unsure.tolist(), spans[unsure].tolist(), strict=True)
    wordless = [row for row, (start, end) in pairs if not _WORD.search(text, start, end)]
    return np.delete(spans, wordless, axis=0) if wordless else spans
