"""Words that may stand in an answer for a word of the question, as stems.

A *relative* means nearly the same: "price" for "cost". A *hint* does not, but is how an answer may
put it: "metres" for "tall".
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from nutgraf import stored

RELATED_WORDS = Path(__file__).with_name("related.json.gz")
_KIND, _VERSION = "related-words", 1


@lru_cache(maxsize=4096)
def relatives_of(term: str) -> list[tuple[str, float]]:
    """Each with its likeness, which is below 1."""
    fields = _tables()["relatives"].get(term, "").split()
    return [(other, int(n) / 100) for other, n in zip(fields[::2], fields[1::2], strict=True)]


def hints_of(term: str) -> list[str]:
    hints: list[str] = _tables()["hints"].get(term, [])
    return hints


def save_related(
    relatives: Mapping[str, Mapping[str, float]], hints: Mapping[str, list[str]], path: Path
) -> None:
    # One string for each term, "price 78 fee 66", loads several times faster than lists would.
    table = {
        term: " ".join(f"{other} {int(100 * likeness)}" for other, likeness in others.items())
        for term, others in sorted(relatives.items())
    }
    stored.save_file(path, _KIND, _VERSION, {"relatives": table, "hints": hints})


@cache
def _tables() -> dict[str, Any]:
    return stored.load_file(RELATED_WORDS, _KIND, _VERSION, dict)
