"""Where sentences begin and end, in clean prose that has one block a line."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from nutgraf.arrays import Ints
from nutgraf.text.plain_stops import DOUBTFUL, GOES_ON, find_marks
from nutgraf.text.stops import judge_stop

#: A longer stretch with no sentence end is cut at clause ends or spaces, into pieces of about
#: `_PIECE` characters. Melville's longest sentence has about 2,800.
LONGEST_SENTENCE = 4000
_PIECE = 400

_WORD = re.compile(r"[^\W_]")
_CLAUSE_END = re.compile(r".*[;；,，:：]|.* ")


def split_sentences(text: str, language: str = "en") -> Ints:
    """The start and end of each sentence. Together they hold every letter and digit of `text`.

    A line feed always ends a sentence, and `text` must end with one.
    """
    edges = array("q")
    start = read_to = 0
    for mark, ending_length in zip(*find_marks(text), strict=True):
        if mark < read_to or ending_length == GOES_ON:
            continue
        if ending_length == DOUBTFUL:
            read_to, closes = judge_stop(text, start, mark, language)
            if not closes:
                continue
        else:
            read_to = mark + ending_length
        if read_to - start > LONGEST_SENTENCE:
            for piece in _pieces(text, start, read_to):
                if _WORD.search(text, *piece):
                    edges.extend(piece)
        # Stray dots and emoji are no sentences.
        elif text[start].isalnum() or _WORD.search(text, start, read_to):
            edges.append(start)
            edges.append(read_to)
        start = read_to = read_to + (text[read_to] in " \n")
    return np.array(edges, np.intp).reshape(-1, 2)


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > LONGEST_SENTENCE:
        clause = _CLAUSE_END.match(text, start + _PIECE // 2, start + _PIECE)
        cut = clause.end() if clause else start + _PIECE
        yield start, cut - (text[cut - 1] == " ")
        start = cut + (text[cut] == " ")
    yield start, end
