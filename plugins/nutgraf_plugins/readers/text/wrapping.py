"""Which line breaks a word wrapper made, and which the writer meant."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from nutgraf_plugins.readers.text.lines import is_closed, is_wide, runs_on

_WIDEST_WRAP = 250
_IN_NUMBER = re.compile(r"[0-9][0-9%.]")


class Wrap(NamedTuple):
    """How some lines were wrapped."""

    width: int
    #: Gives the width of a piece of text.
    measure: Callable[[str], int]
    #: The lines were not filled as far as they could be, as when someone wraps by hand.
    ragged: bool
    #: How many of the lines plainly stop in the middle of a sentence.
    evidence: int
    #: Chinese that was cut at a fixed width, with no regard for the Latin words in it.
    chopped: bool

    def is_seamless(self, line: str, following: str) -> bool:
        """Whether the break between two lines, both as typed, stands for no space at all."""
        in_number = _IN_NUMBER.match(line[-1] + following[0]) and any(map(is_wide, line))
        return bool(self.chopped or in_number) and self.measure(line) == self.width

    def is_full(self, line: str, following: str, closed: bool) -> bool:
        """Whether the next word had no room on the line. The test is looser in mid-sentence."""
        if closed:
            share = 0.85 if self.ragged else 1
        else:
            share = 0.6 if self.ragged or "," in line else 0.8
        return share * self.width < _width_with_next_word(line, following, self.measure) and (
            self.measure(line) <= 1.5 * self.width or not closed
        )


def find_wrap(lines: Sequence[str]) -> Wrap | None:
    """None unless the lines are hard-wrapped. They have their indents, and may be empty."""
    pairs = [
        (line, following.lstrip()) for line, following in pairwise(lines) if line and following
    ]
    unclosed = [pair for pair in pairs if not is_closed(pair[0])]
    if not unclosed:
        return None
    evident = [pair for pair in unclosed if runs_on(*pair)]
    if not evident and not is_closed(lines[-1]):
        return None  # a list or an address
    measure = _measure_of([line for line, _ in unclosed])
    usual = sorted(measure(line) for line, _ in unclosed)[len(unclosed) * 3 // 4]
    widths = [measure(line) for line in lines if line]
    fitting = sorted(width for width in widths if width <= 1.3 * usual + 10)
    width = max(usual, fitting[len(fitting) * 19 // 20])
    full = sum(_width_with_next_word(*pair, measure) > 0.8 * width for pair in unclosed)
    # In dialogue most lines are short, but then those that stop in mid-sentence are full.
    is_filled = full >= 0.3 * len(pairs) or full > max(2, len(unclosed) / 2)
    if width > _WIDEST_WRAP or len(fitting) < 0.8 * len(widths) or not is_filled:
        return None
    overflows = [_width_with_next_word(*pair, measure) for pair in evident]
    ragged = sum(each <= width for each in overflows) > len(overflows) // 20
    if not ragged:
        width = max(width, min([fitting[-1] + 1, *overflows]) - 1)
    chopped = (
        len(unclosed) > 3
        and _is_chinese([line for line, _ in unclosed])
        and sum(measure(line) >= width - 1 for line, _ in unclosed) >= 0.95 * len(unclosed) - 1
    )
    return Wrap(width, measure, ragged, len(evident), chopped)


def _width_with_next_word(line: str, following: str, measure: Callable[[str], int]) -> int:
    word = following.partition(" ")[0]
    if not word.isascii() and any(map(is_wide, word[:20])):
        return measure(line) + measure(word[: 2 if is_wide(word) else 20])
    return measure(line) + 1 + measure(word)


def _measure_of(lines: Sequence[str]) -> Callable[[str], int]:
    """Some programs count a Chinese character as one column, and some as two."""
    if not _is_chinese(lines):
        return len
    return max(len, columns, key=lambda measure: max(Counter(map(measure, lines)).values()))


def _is_chinese(lines: Sequence[str]) -> bool:
    return any(not line.isascii() and is_wide(line[len(line) // 2]) for line in lines[:20])


def columns(text: str) -> int:
    return 2 * len(text) - len(text.encode("ascii", "ignore"))
