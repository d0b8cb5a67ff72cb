"""Which branch of an `\\if` is typeset."""

import re
from collections.abc import Container

from nutgraf_plugins.readers.latex.groups import VERBATIM

# \iff is an arrow, and commands that take arguments, as \ifthenelse does, have no \fi.
_PART = re.compile(
    rf"{VERBATIM}|%.*|\\(?:newif|let)\s*+\\[a-zA-Z@]++(?:=?\\if[a-z]++)?"
    r"|\\(?P<name>if(?:false|true)|if(?!f\b)[a-zA-Z@]*+(?!\{)|else|fi)(?![a-zA-Z@])|\\."
)
_ANY_END = re.compile(r"\\fi(?![a-zA-Z])")
_TEST = re.compile(r"\s*+(\\[a-zA-Z@]++|\d++)(?:\s*+[=<>]?\s*+(?:\\[a-zA-Z@]++|\d++))?")
_EQUATION = re.compile(r"\s*+(\d) ?= ?(\d)")
_DEFINED = re.compile(r"\s*+\\([a-zA-Z@]++)")
_SWITCH = re.compile(r"(\w+)(true|false)")
# The switches of etoolbox and ifthen, which take their names as arguments.
_SETS_A_TOGGLE = re.compile(r"(?:new|set)(?:toggle|bool|boolean)|(?:toggle|bool)(?:true|false)")
_TOGGLE = re.compile(r"\{([\w@-]++)\}(?:\{(true|false)\})?")


class Conditionals:
    """Where we cannot tell which branch is typeset, both are read."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._switches = {"true": True, "false": False}
        #: By the end of each \if: the ends of its \else, or None, and of its \fi.
        self._branches: dict[int, tuple[int | None, int]] = {}
        self._jumps: dict[int, int] = {}
        opened: list[tuple[int, int | None]] = []
        for part in _PART.finditer(text) if _ANY_END.search(text) else ():
            if part["name"] == "else" and opened:
                opened[-1] = opened[-1][0], part.end()
            elif part["name"] == "fi" and opened:
                start, otherwise = opened.pop()
                self._branches[start] = otherwise, part.end()
            elif part["name"] not in (None, "else", "fi"):
                opened.append((part.end(), None))

    def follow(self, name: str, end: int, macros: Container[str]) -> int | None:
        """Where reading goes on after a command; None if the command is not one of ours."""
        if end in self._branches:
            return self._choose(name.removeprefix("if"), end, macros)
        if name == "else":
            return self._jumps.get(end, end)
        if name == "newif" and (declared := _DEFINED.match(self._text, end)):
            self._switches[declared[1].removeprefix("if")] = False
            return declared.end()
        if _SETS_A_TOGGLE.fullmatch(name) and (toggle := _TOGGLE.match(self._text, end)):
            self._switches[toggle[1]] = name.endswith("true") or toggle[2] == "true"
            return toggle.end()
        if name.endswith(("true", "false")) and (switch := _SWITCH.fullmatch(name)):
            self._switches[switch[1]] = switch[2] == "true"
            return end
        return None

    def holds(self, test: str) -> bool | None:
        """The value of a test such as `draft` or `\\boolean{draft}`; None if it is not known."""
        return self._switches.get(test.removeprefix("\\boolean{").removesuffix("}"))

    def _choose(self, name: str, end: int, macros: Container[str]) -> int:
        start = end
        otherwise, last = self._branches[start]
        holds = self._switches.get(name)
        if name == "defined" and (tested := _DEFINED.match(self._text, end)):
            holds, end = tested[1] in macros, tested.end()
        elif name in ("", "x", "num", "dim", "odd") and (tested := _TEST.match(self._text, end)):
            holds, end = _constant(name, tested[0]), tested.end()
        if holds is not None and self._text.endswith(f"\\unless\\if{name}", 0, start):
            holds = not holds
        if holds is False:
            return otherwise or last
        if holds and otherwise:
            self._jumps[otherwise] = last
        return end


def _constant(name: str, test: str) -> bool | None:
    """`\\if0` and `\\ifnum1=0` are common ways to switch text off."""
    if name == "" and test.split()[0] == "0":
        return False
    equation = _EQUATION.fullmatch(test) if name == "num" else None
    return equation[1] == equation[2] if equation else None
