"""English words of like meaning, such as "cost" and "price", as stems."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from nutgraf import stored

RELATED_WORDS = Path(__file__).with_name("related-en.json.gz")
_KIND, _VERSION = "related-words", 1


@lru_cache(maxsize=4096)
def relatives_of(term: str) -> Sequence[tuple[str, float]]:
    """The terms that mean nearly the same, each with its likeness, which is below 1."""
    fields = _table().get(term, "").split()
    return [(other, int(n) / 100) for other, n in zip(fields[::2], fields[1::2], strict=True)]


def save_related(relatives: Mapping[str, Mapping[str, float]], path: Path) -> None:
    # One string for each term, "price 78 fee 66", loads several times faster than lists would.
    table = {
        term: " ".join(f"{other} {int(100 * likeness)}" for other, likeness in others.items())
        for term, others in sorted(relatives.items())
    }
    stored.save_file(path, _KIND, _VERSION, {"relatives": table})


@cache
def _table() -> dict[str, str]:
    return stored.load_file(RELATED_WORDS, _KIND, _VERSION, lambda fields: fields["relatives"])
