"""Traditional Chinese characters as simplified ones."""

from functools import cache

import numpy as np

from nutgraf import characters
from nutgraf.characters import Codes
from nutgraf_plugins.language.lexicons import DATA


def simplified(codes: Codes) -> Codes:
    """Traditional characters as their simplified forms, which the dictionaries know."""
    table = _simplified_forms()
    forms = table.take(codes, mode="clip")
    return np.where(forms, forms, codes)


def simplified_text(text: str) -> str:
    return text if text.isascii() else characters.to_text(simplified(characters.to_codes(text)))


@cache
def _simplified_forms() -> Codes:
    traditional, simple = (DATA / "simplified.txt").read_text("utf-8").splitlines()[-2:]
    table = np.zeros(0xA001, np.uint32)
    table[characters.to_codes(traditional)] = characters.to_codes(simple)
    return table
