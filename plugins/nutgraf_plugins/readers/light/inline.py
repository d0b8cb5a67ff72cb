"""Reads the inline markup of a stretch of text by a table of rules."""

import re
from collections.abc import Callable
from typing import Literal

from nutgraf_plugins.readers.builder import Builder, InlineKind

#: A kind of inline shows the rule's one group; a function says what the group reads as.
Action = InlineKind | Literal["omit"] | Callable[[str], str]

_DEEPEST = 8


class InlineRules:
    """The first rule that matches wins.

    Each pattern starts with a plain character, which lets the search skip quickly, and stops at
    the next mark like its first, which keeps unclosed marks from costing quadratic time.
    """

    def __init__(self, *rules: tuple[str, Action]) -> None:
        self._pattern = re.compile("|".join(f"{pattern}()" for pattern, _ in rules))
        self._actions: dict[int | None, tuple[int, Action]] = {}
        groups = 0
        for pattern, action in rules:
            first = groups + 1
            groups = first + re.compile(pattern).groups
            self._actions[groups] = (first, action)

    def read(self, builder: Builder, text: str, start: int, end: int, depth: int = 0) -> None:
        for found in self._pattern.finditer(text, start, end) if depth < _DEEPEST else ():
            builder.text(start, found.start())
            start = found.end()
            group, action = self._actions[found.lastindex]
            if action == "omit":
                builder.omit(start)
            elif callable(action):
                builder.replace(found.start(), start, action(found[group]))
            elif action == "code" or action == "math":
                builder.literal(found.start(), found.span(group), start, action)
            else:
                builder.open(found.start())
                self.read(builder, text, *found.span(group), depth + 1)
                builder.close(start, action)
        builder.text(start, end)


def paired(mark: str, before: str = "", after: str = "") -> str:
    """The pattern of text between two marks, which touch it and stand outside words.

    Chinese has no spaces, so only Latin letters and digits count as a word here.
    """
    mark, one = re.escape(mark), re.escape(mark[0])
    return (
        rf"{mark}(?<![A-Za-z0-9À-ɏ{one}{before}]{mark})(?!\s)"
        rf"((?:[^{one}]++|(?<=[A-Za-z0-9]){one}(?=[A-Za-z0-9]))++)(?<!\s)"
        rf"{mark}(?![A-Za-z0-9À-ɏ{after}])"
    )
