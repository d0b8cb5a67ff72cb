"""Lines that are laid out for the eye: tables, diagrams, contents lists and code."""

import re
from collections.abc import Sequence
from itertools import groupby

from nutgraf.patterns import compile_on_first_use

_DRAWN = re.compile(
    r"\s*+(?:[|│║].*[|│║]$|[+┌├└╔╠╚][-=─═]{2}|[-=+|:/\\^_ ─-╿]{3,}+$(?<![^|/\\^+─-╿]))"
)
_DELIMITER = re.compile(r"[ :|]*+--[-:| ]*+")
_LEADER = re.compile(r"(?:[.·…] ?){4}\s*+[\divxlc]{1,5}$")
_COLUMN_GAP = compile_on_first_use(
    r"[^\s.!?,;:•*)-](?: {3}|\t| \| )\s*+\S|^\s*+[|+^/\\](?:\s|$)|-{3} +-{3}"
)
_NUMBERED_ITEM = compile_on_first_use(
    r"\s*+[\d.()（）、第条一二三四五六七八九十]{1,8}+(?:\t| {3})\s*+"
    r"(?:[^\W\d]\S*+(?: \S++)++|[\u4e00-\u9fff]{4}\S*+)"
)
_SENTENCE_END = re.compile(r"[^\W\d]{2}[.!?][\"”’)]?(?:\s|$)|[。！？]")
# A clause of a contract ends in a semicolon too, but has no call, index or assignment in it.
_STATEMENT = compile_on_first_use(
    r"[{}]$|(?:=|[A-Za-z_](?:\((?!e?s\))|\[)|\+\+|\(.*\)\)).{0,200};$"
)
_FOUR_WORDS = re.compile(r"(?:\b[a-z]++,? ){3}[a-z]")


def is_figure_line(line: str) -> bool:
    """Whether a line is no prose, whatever stands around it."""
    return bool(
        _DRAWN.match(line) or (line[-1] in "0123456789ivxlc" and _LEADER.search(line[-30:]))
    )


def is_code(lines: Sequence[str]) -> bool:
    return lines[-1][-1] in ";}" and 2 * sum(map(_is_statement, lines)) > len(lines)


def _is_statement(line: str) -> bool:
    end = line[-200:]
    return bool(_STATEMENT.search(end)) and not _FOUR_WORDS.search(end.partition('"')[0])


def figure_lines(lines: Sequence[str]) -> list[bool]:
    """For each of some lines with no blank one between them, whether it is not prose."""
    if not (
        _may_have_columns("\n".join(lines)) or any(map(is_figure_line, lines)) or is_code(lines)
    ):
        return [False] * len(lines)
    figures = _drawn_lines(lines)
    rows = [is_drawn or _has_columns(line) for line, is_drawn in zip(lines, figures, strict=True)]
    numbers = sum(line.strip().isdigit() for line in lines) if any(rows) else 0
    is_table = len(lines) > 2 and 3 * (sum(rows) + numbers) >= 2 * len(lines)
    if (is_table or is_code(lines)) and not _say_something(lines):
        introduced = lines[0].endswith(":") and not rows[0]
        return [not introduced] + [True] * (len(lines) - 1)
    end = 0
    for is_row, run in groupby(rows):
        start, end = end, end + len(list(run))
        if is_row and end - start > 1 and not _say_something(lines[start:end]):
            # Justified prose has wide gaps too, but its sentence goes on below.
            goes_on = end < len(lines) and lines[end].lstrip()[0].islower()
            if not goes_on:
                figures[start:end] = [True] * (end - start)
    return figures


def _drawn_lines(lines: Sequence[str]) -> list[bool]:
    drawn = [is_figure_line(line) for line in lines]
    in_table = False
    for number, line in enumerate(lines):
        # A Markdown table needs no outer borders, and runs from its header to its last bar.
        in_table = "|" in line and (in_table or bool(number and _DELIMITER.fullmatch(line)))
        if in_table:
            drawn[number] = True
            drawn[number - 1] |= "|" in lines[number - 1]
    return drawn


def _has_columns(line: str) -> bool:
    may_have = _may_have_columns(line.lstrip()) or "\t" in line
    return may_have and bool(_COLUMN_GAP.search(line)) and not _NUMBERED_ITEM.fullmatch(line)


def _may_have_columns(text: str) -> bool:
    return "   " in text or "\t" in text or "|" in text or "--- " in text


def _say_something(lines: Sequence[str]) -> bool:
    """Whether a sentence ends in the lines, or most of them hold a clause."""
    clauses = sum(bool(_FOUR_WORDS.search(line[:300].partition('"')[0])) for line in lines)
    return 2 * clauses > len(lines) or any(map(_SENTENCE_END.search, lines))
