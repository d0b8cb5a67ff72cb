"""Finding the column that the user named."""

from collections.abc import Sequence

from nutgraf.errors import NutgrafError


def places_of(field: str, names: Sequence[str]) -> list[int]:
    """The columns of this name; failing that, those that differ only in case or spaces."""
    exact = [place for place, name in enumerate(names) if name == field]
    return exact or [place for place, name in enumerate(names) if _plain(name) == _plain(field)]


def place_of(field: str, names: Sequence[str]) -> int:
    places = places_of(field, names)
    if len(places) > 1:
        raise NutgrafError(f"{len(places)} columns are called {field!r}; rename one")
    if not places:
        listed = ", ".join(name[:40] for name in names[:20])
        raise NutgrafError(f"there is no column {field!r}; name one with --field: {listed}")
    return places[0]


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
