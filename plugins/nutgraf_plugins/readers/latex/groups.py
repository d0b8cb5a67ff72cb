"""Finds the arguments of commands."""

import re

from nutgraf import files

#: Text in which braces and per cent signs mean nothing. Its content is the last group to match.
VERBATIM = (
    r"\\(?:verb\*?|lstinline)([^\w\s{\[])(?P<verb>(?:(?!\1).){0,500}+)\1"
    r"|\\(?:url|path|lstinline)\{(?P<url>[^{}\n]*+)\}"
)
_BRACE = re.compile(
    rf"{VERBATIM}|\\href(?P<target>\{{[^{{}}\n]*+\}})|\\[^\na-zA-Z]|%.*|\{{(?P<open>)|\}}(?P<close>)"
)
_OPTION = re.compile(r"(?:[ \t]*+\[(?:[^\[\]{}]++|\{[^{}]*+\})*+\])*+")
_GAP = re.compile(r"[ \t\r]*+(?:%.*)?\n?[ \t]*+")


class Groups:
    """Pairs all the braces in one pass, so that unclosed ones cost no more than others."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.ends: dict[int, int] = {}
        opened = []
        for found in _BRACE.finditer(text):
            if found.lastgroup == "open":
                opened.append(found.start())
                files.check_nesting(len(opened))
            elif found.lastgroup == "close" and opened:
                self.ends[opened.pop()] = found.end()
            elif found.lastgroup == "target":
                self.ends[found.start("target")] = found.end()

    def after_options(self, position: int) -> int:
        options = _OPTION.match(self._text, position)
        return options.end() if options else position

    def argument(self, position: int) -> tuple[int, int] | None:
        """The span of the next group, with its braces, past any options in square brackets."""
        gap = _GAP.match(self._text, self.after_options(position))
        return (gap.end(), self.ends[gap.end()]) if gap and gap.end() in self.ends else None

    def arguments(self, position: int, count: int) -> list[tuple[int, int]]:
        """The next groups, as many as there are up to `count`."""
        found: list[tuple[int, int]] = []
        while len(found) < count and (argument := self.argument(position)):
            found.append(argument)
            position = argument[1]
        return found

    def after_arguments(self, position: int, count: int) -> int:
        found = self.arguments(position, count)
        return found[-1][1] if found else position
