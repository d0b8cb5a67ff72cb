"""How deep each heading is."""

from collections import Counter
from collections.abc import Iterator

from nutgraf_plugins.readers.text.headings.candidates import Candidate

#: From the outermost to the innermost.
_STYLES = (
    *("part", "chapter", "section", "formal", "roman", "han", "han_in_brackets"),
    *("article", "named", "capital", "arabic", "in_brackets"),
)
#: The place of a style, and then how many parts the number has. The lower rank is the outer one.
_Rank = tuple[int, int]


def levels_of(headings: list[Candidate]) -> Iterator[int]:
    """A heading with no number ranks with the numbered ones that look like it.

    If there are none, it stands above the numbered ones if it comes first, and else below them.
    """
    ranks_of_looks = _ranks_of_looks(headings)
    ranks_of_looks.setdefault("spaced", (-1, 0))
    ranks_of_looks["above spaced"] = (-2, 0)
    open_ranks: list[_Rank] = []
    for line in headings:
        if line.style:
            rank = _rank(line)
        else:
            is_inner = any(place >= 0 for place, _ in open_ranks)
            rank = ranks_of_looks.setdefault(
                line.look, (len(_STYLES) + 1, 0) if is_inner else (-1, 1)
            )
        while open_ranks and open_ranks[-1] >= rank:
            open_ranks.pop()
        open_ranks.append(rank)
        yield len(open_ranks)


def _ranks_of_looks(headings: list[Candidate]) -> dict[str, _Rank]:
    """For each look, the outermost rank in which most headings have it."""
    numbered = [(_rank(line), line.look) for line in headings if line.style]
    sizes = Counter(rank for rank, _ in numbered)
    counts = sorted(Counter(numbered).items(), reverse=True)
    return {look: rank for (rank, look), count in counts if 2 * count >= sizes[rank]}


def _rank(line: Candidate) -> _Rank:
    place = _STYLES.index(line.style) if line.style in _STYLES else len(_STYLES)
    return place, len(line.number.value) if line.number else 1
