"""What CSS says about whether text is shown. Only simple rules of a style sheet are followed."""

import re
from functools import lru_cache
from typing import Literal

#: What is `invisible` may yet be revealed by a script, and what is `sizeless` by a size of its own.
Look = Literal["gone", "invisible", "sizeless", "sized", "raised", "lowered", ""]

_ZERO = re.compile(r"0*+\.?0*+(?<=0)[a-z%]*+")
_RISE = re.compile(r"-0?\.[3-7]\d*+em")
_OFF_SCREEN = re.compile(r"-(?:\d{4,}+px|\d{3,}+r?em)")
_COMMENT = re.compile(
    r"/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset|namespace)[^;{}@]*+;", re.DOTALL
)
_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_SIMPLE_SELECTOR = re.compile(r"(?:[a-z][a-z\d]*+)?[.#][\w-]++")
_NAME = re.compile(r"[.#][\w-]++")
_COMBINATOR = re.compile(r"[\s>+~]")
_HEIGHTS: dict[str, Look] = {"super": "raised", "sub": "lowered"}
#: A rule that sets none of these says nothing about how text is read.
_MATTERS = re.compile(
    r"display|visibility|opacity|font-size|text-(?:deco|indent)|vertical-align|height|overflow"
    r"|left|top|transition|animation|transform|will-change",
    re.IGNORECASE,
)


@lru_cache(4096)
def look_of(style: str) -> Look:
    """`style` is a list of declarations, as in the attribute of that name."""
    values = _declarations(style)

    def is_zero(name: str) -> bool:
        return bool(_ZERO.fullmatch(values.get(name, "")))

    decoration = values.get("text-decoration", "") + values.get("text-decoration-line", "")
    if values.get("display") == "none" or "line-through" in decoration:
        return "gone"
    # Transparent or folded text with one of these is about to be brought in.
    moves = any(name.startswith(("trans", "animation", "will-change")) for name in values)
    is_folded = (is_zero("height") or is_zero("max-height")) and values.get("overflow") == "hidden"
    if (
        values.get("visibility") == "hidden"
        or ((is_zero("opacity") or is_folded) and not moves)
        or any(
            _OFF_SCREEN.fullmatch(values.get(side, "")) for side in ("left", "top", "text-indent")
        )
    ):
        return "invisible"
    if is_zero("font-size"):
        return "sizeless"
    if "font-size" in values and _RISE.fullmatch(values.get("top", "")):
        return "raised"
    return _HEIGHTS.get(values.get("vertical-align", ""), "sized" if "font-size" in values else "")


class StyleSheet:
    """The rules for one class or id, such as `.note` or `p#intro`, that hold on every screen.

    A property is forgotten if any other rule gives it another value for the same name, as
    `.tab.active` or an `@media` rule may. When in doubt, the text is read.
    """

    def __init__(self, css: str) -> None:
        simple: dict[str, dict[str, str]] = {}
        others: dict[str, set[tuple[str, str]]] = {}
        opened: list[str] = []
        for text, brace in _BRACE.findall(_COMMENT.sub("", css)):
            if brace == "{":
                opened.append(text)
            elif brace and opened:
                selectors = opened.pop()
                values = _declarations(text) if _MATTERS.search(text) else {}
                for selector in map(str.strip, selectors.split(",")) if values else ():
                    if not opened and _SIMPLE_SELECTOR.fullmatch(selector):
                        simple.setdefault(selector, {}).update(values)
                    else:
                        for name in _NAME.findall(_COMBINATOR.split(selector)[-1]):
                            others.setdefault(name, set()).update(values.items())
        #: The rank of each selector, in which the highest wins, and its declarations.
        self.rules: dict[str, tuple[tuple[bool, bool, int], str]] = {}
        for number, (selector, values) in enumerate(simple.items()):
            changes = others.get(_NAME.findall(selector)[0], ())
            unsure = {name for name, value in changes if values.get(name) != value}
            sure = [f"{name}:{value};" for name, value in values.items() if name not in unsure]
            self.rules[selector] = ("#" in selector, selector[0].isalpha(), number), "".join(sure)

    def style_of(self, tag: str, attributes: dict[str, str]) -> str:
        """An element's declarations, from the weakest to its own."""
        names = [f".{name}" for name in attributes.get("class", "").split()]
        names.append(f"#{attributes.get('id')}")
        selectors = [*names, *(tag + name for name in names)]
        found = sorted(self.rules[each] for each in selectors if each in self.rules)
        return "".join(declarations for _, declarations in found) + attributes.get("style", "")


#: The chapters of a book share their sheet, which is then parsed once.
style_sheet = lru_cache(2)(StyleSheet)


def _declarations(style: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in style.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if _MATTERS.search(name)}
