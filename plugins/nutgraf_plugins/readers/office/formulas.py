"""Office's inline formulas and symbols, written on one line as people would type them."""

import re
from typing import Any

from nutgraf_plugins.readers.archives import attribute, name_of
from nutgraf_plugins.readers.scripts import subscript, superscript

# The font Symbol has other characters in the places of letters, and files give only the places.
_SYMBOL_FONT = dict(
    zip(
        b"abcdefghiklmnopqrstuwxyzDFGLPQSWXY-\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb8\xb9\xbb",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ−≤∞←→°±≥×÷≠≈",
        strict=True,
    )
)
#: The places in Wingdings of what AutoCorrect makes of "<--", "-->", "<==", "==>" and "<=>".
_ARROWS = {0xDF: "←", 0xE0: "→", 0xE7: "⇐", 0xE8: "⇒", 0xF3: "⇔"}
_PLACED = re.compile("[\uf020-\uf0ff]")
_ONE_TERM = re.compile(r"[\w.]*|\([^()]*\)")


def symbol(element: Any) -> str:
    """The character that Insert Symbol put in. A picture reads as nothing."""
    code = attribute(element, "char")[-2:]
    is_code = re.fullmatch("[0-9A-Fa-f]{2}", code)
    return _character(attribute(element, "font"), int(code, 16)) if is_code else ""


def with_symbols(text: str, font: str) -> str:
    """PowerPoint keeps a symbol in its text, as U+F000 plus its place in the font."""
    return _PLACED.sub(lambda found: _character(font, ord(found[0]) - 0xF000), text)


def _character(font: str, place: int) -> str:
    if font != "Symbol":
        return _ARROWS.get(place, "") if font == "Wingdings" else ""
    return _SYMBOL_FONT.get(place, chr(place) if 32 <= place < 64 else "")


def formula(element: Any) -> str:
    name = name_of(element)
    if name == "t":
        return element.text or ""
    if name in ("del", "moveFrom"):
        return ""
    parts = [(name_of(child), formula(child)) for child in element]
    part = dict(parts).get
    base, below, above = part("e", ""), part("sub", ""), part("sup", "")

    def setting(key: str, default: str) -> str:
        found = element.find(f"{{*}}{name}Pr/{{*}}{key}")
        return default if found is None else attribute(found, "val")

    if name == "f":
        return f"{_grouped(part('num', ''))}/{_grouped(part('den', ''))}"
    if name in ("sSup", "sSub", "sSubSup"):
        return base + subscript(base[-1:], below) + superscript("x", above)
    if name == "rad":
        return f"{superscript('', part('deg', ''))}√{_grouped(base)}"
    if name == "d":
        inner = setting("sepChr", "|").join(text for key, text in parts if key == "e")
        return setting("begChr", "(") + inner + setting("endChr", ")")
    if name == "nary":
        limits = [mark + _grouped(text) for mark, text in (("_", below), ("^", above)) if text]
        return f"{setting('chr', '∫')}{''.join(limits)} {base}"
    line = ""
    for key, text in parts:
        # Three and a half must not read as 31/2, nor the cells of a matrix as one number.
        apart = name in ("func", "m", "mr", "eqArr") or (key == "f" and line[-1:].isalnum())
        line += " " * bool(apart and line and text) + text
    return line


def _grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
