"""The commands that a file defines for itself."""

import re
from collections.abc import Callable
from typing import NamedTuple

from nutgraf import BlockKind, Document
from nutgraf_plugins.readers.extras import plain_text
from nutgraf_plugins.readers.latex.groups import Groups

_DEFINED_NAME = re.compile(r"\s*+\{?\\([a-zA-Z@]++)\}?(?:\[(\d)\]|((?:#\d)++))?")
_PARAMETER = re.compile(r"#(\d)")
_INTERNAL = re.compile(r"\\[a-zA-Z]*+@[a-zA-Z]")
_LONGEST_BODY = 1000


class Macro(NamedTuple):
    """`text` is what the body reads as. `arguments` and `shown` leave out an optional argument."""

    body: str
    text: str
    arguments: int
    shown: frozenset[int]
    heading: tuple[BlockKind, int] | None
    has_optional: bool

    @property
    def only_wraps(self) -> bool:
        """Whether it shows one argument and adds no words to it."""
        return bool(_PARAMETER.fullmatch(self.text))

    def body_with(self, arguments: list[str]) -> str:
        given = dict(enumerate(arguments, 2 if self.has_optional else 1))
        return _PARAMETER.sub(lambda parameter: given.get(int(parameter[1]), ""), self.body)


def define(
    text: str, groups: Groups, position: int, read: Callable[[str], Document]
) -> tuple[dict[str, Macro], int]:
    """What is defined after a `\\newcommand` or the like, and where the definition ends."""
    defined = _DEFINED_NAME.match(text, position)
    group = defined and groups.argument(defined.end())
    if not defined or not group:
        return {}, position
    body = text[group[0] : group[1]]
    # With an @ it works on TeX's insides, and is best taken like any unknown command.
    if len(body) > _LONGEST_BODY or _INTERNAL.search(body):
        return {}, group[1]
    document = read(body)
    shown_text = plain_text(document)
    if len(shown_text) > _LONGEST_BODY:
        return {}, group[1]
    heading = next(((b.kind, b.level) for b in document.blocks if b.is_heading), None)
    has_optional = text.startswith("[", defined.end())
    count = (int(defined[2] or 0) or len(defined[3] or "") // 2) - has_optional
    shown = frozenset(int(number) - has_optional for number in _PARAMETER.findall(shown_text))
    return {defined[1]: Macro(body, shown_text, count, shown, heading, has_optional)}, group[1]
