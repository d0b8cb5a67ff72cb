"""The terms and acronyms that a file defines for `\\gls`, `\\ac` and the like."""

import re
from typing import NamedTuple

_OPTIONS = r"(?:\[[^\[\]]{0,200}+\])?"
_GROUP = r"\s*+\{((?:[^{}]++|\{[^{}]*+\}){1,40}+)\}"
_ACRONYM = re.compile(rf"\\new(?:acronym|abbreviation){_OPTIONS}{_GROUP * 3}")
_TERM = re.compile(
    rf"\\newglossaryentry{_GROUP}\s*+\{{[^{{}}]{{0,200}}?\bname ?=(?:{_GROUP}|([^,{{}}]++))"
)
#: The commands that print an entry.
USE = re.compile(
    r"(?i)(?:gls(?:entry|xtr)?|acr?)(?:(?P<long>long|l)|(?P<both>full|f)|short|s|name|text)?"
    r"(?P<plural>pl?)?"
)


class Entry(NamedTuple):
    short: str
    long: str


def entries(text: str) -> dict[str, Entry]:
    found = {key: Entry(*[braced or bare] * 2) for key, braced, bare in _TERM.findall(text)}
    return found | {key: Entry(short, long) for key, short, long in _ACRONYM.findall(text)}


def printed(use: re.Match[str], key: str, entry: Entry) -> str:
    """What a match of `USE` prints, as LaTeX. A key that spells its entry stays as typed."""
    ending = "s" if use["plural"] else ""
    short = (key if key.lower() == entry.short.lower() else entry.short) + ending
    long = entry.long + ending
    text = f"{long} ({short})" if use["both"] else long if use["long"] else short
    return text[0].upper() + text[1:] if use[0][0].isupper() else text
