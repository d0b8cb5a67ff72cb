"""Array types, and the few operations on ragged columns that every stage needs."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

# NumPy's stubs lose the element type in most operations, so these two only name the intent.
Ints = NDArray[Any]
Floats = NDArray[Any]
Flags = NDArray[np.bool_]

_Item = TypeVar("_Item", bound=Hashable)
_Array = TypeVar("_Array", bound=NDArray[Any])
_Value = TypeVar("_Value")


class lazy_property(Generic[_Value]):  # noqa: N801 - named like `property`
    """As `functools.cached_property`, but without the lock that it has in Python 3.11.

    That lock costs as much as a small array, and all instances share it, so threads queue up.
    Here, two threads that ask at once may both compute the value.
    """

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute
        self._name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def frozen(array: _Array) -> _Array:
    """The same array, made read-only so that threads and plugins can share it."""
    array.setflags(write=False)
    return array


def with_room(table: NDArray[Any], size: int) -> NDArray[Any]:
    """The table, or a copy at least twice as long if it has fewer rows than `size`."""
    if len(table) >= size:
        return table
    larger = np.zeros((max(size, 2 * len(table)), *table.shape[1:]), table.dtype)
    larger[: len(table)] = table
    return larger


def offsets_of(lengths: Ints) -> Ints:
    """Where each run starts when runs of these lengths lie end to end, and where the last ends."""
    offsets = np.zeros(len(lengths) + 1, np.intp)
    offsets[1:] = lengths  # flags are summed ten times as fast once they are numbers
    return np.add.accumulate(offsets, out=offsets)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """All of `range(start, start + length)`, joined into one array."""
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(lengths)


def runs(flags: Flags) -> tuple[Ints, Ints]:
    """The starts and ends of the stretches in which `flags` is true."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    edges = (padded[1:] != padded[:-1]).nonzero()[0]
    return edges[::2], edges[1::2]


def edges_of_equals(values: Ints) -> Ints:
    """Where each run of equal values starts, and where the last ends."""
    is_edge = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=is_edge[1:-1])
    return is_edge.nonzero()[0]


def first_places(keys: Ints) -> Ints:
    """For each key, the index at which that value first occurs."""
    order, in_order = _sorted_with_indices(keys)
    edges = edges_of_equals(in_order)
    places = np.empty(len(keys), np.intp)
    places[order] = np.minimum.reduceat(order, edges[:-1]).repeat(edges[1:] - edges[:-1])
    return places


def _sorted_with_indices(keys: Ints) -> tuple[Ints, Ints]:
    """`argsort`, and the keys in that order."""
    bits = len(keys).bit_length()
    if keys.dtype != np.int64 or keys.view(np.uint64).max(initial=0) >> (63 - bits):
        order = keys.argsort()
        return order, keys[order]
    # With room for its index behind each key, a plain sort will do, which is much faster.
    packed = (keys << bits) | np.arange(len(keys))
    packed.sort()
    return packed & ((1 << bits) - 1), packed >> bits


def span_hashes(values: Ints, starts: Ints, ends: Ints) -> Ints:
    """A 64-bit hash of each `values[start:end]`. Within one array, `span_keys` is faster."""
    from hashlib import blake2b

    wide = np.ascontiguousarray(values, np.uint64)
    spans = (wide[start:end].data for start, end in zip(starts, ends, strict=True))
    digests = b"".join(blake2b(span, digest_size=8).digest() for span in spans)
    return np.frombuffer(digests, np.uint64).copy()


def span_keys(values: Ints, starts: Ints, lengths: Ints) -> Ints:
    """A number for each short span of `values`, equal only for spans that hold the same values.

    The values, none negative, are the number's digits. It is no hash, so nothing can collide.
    """
    digits, base = values.astype(np.int64) + 1, int(values.max(initial=0)) + 2
    keys, limit = np.zeros(len(starts), np.int64), 1
    for step in range(lengths.max(initial=0)):
        if limit * base >= 1 << 63:
            keys, limit = first_places(keys), len(keys)
        keys *= base
        keys += digits[step:].take(starts, mode="clip") * (step < lengths)
        limit *= base
    return keys


def code_table(characters: str) -> Flags:
    """A table that flags these characters. Read it with `table.take(codes, mode="clip")`."""
    codes = list(map(ord, characters))
    table = np.zeros(max(codes) + 2, bool)
    table[codes] = True
    return frozen(table)


def divide(numerator: NDArray[Any] | float, denominator: NDArray[Any] | float) -> Floats:
    """Division that gives 0 where the denominator is 0."""
    return np.asarray(numerator / np.where(denominator, denominator, np.inf))


def best_first(scores: Floats, most: int | None = None) -> Ints:
    """Indices by falling score. Ties, rounding errors aside, go to the earlier."""
    keys = np.rint(scores * (-1e12 / (np.abs(scores).max(initial=0.0) or 1.0)))
    if most is None or most >= len(keys):
        return keys.argsort(kind="stable")
    best = (keys <= np.partition(keys, most)[most]).nonzero()[0]
    return best[keys[best].argsort(kind="stable")[:most]]


def renumbered(places: Ints) -> tuple[Ints, Flags]:
    """From `first_places`: a number for each key, by first appearance, and which are the first."""
    is_first = places == np.arange(len(places))
    firsts = is_first.nonzero()[0]
    numbers = np.empty(len(places), np.intp)  # only the cells of `firsts` are ever read
    numbers[firsts] = np.arange(len(firsts))
    return numbers.take(places), is_first


def numbered_by_appearance(keys: Ints, size: int) -> tuple[Ints, Flags]:
    """As `renumbered`, straight from keys that lie below `size`, and with no sorting."""
    places = np.empty(size, np.int32)  # only the cells of `keys` are ever read
    places[keys] = len(keys)
    np.minimum.at(places, keys, np.arange(len(keys), dtype=np.int32))
    return renumbered(places.take(keys))


def numbered(batches: Iterable[Sequence[_Item]]) -> tuple[Ints, list[_Item]]:
    """A number for each item of all the batches, by first appearance, and the distinct items."""
    seen: dict[_Item, int] = {}
    counter = count()
    places = [np.fromiter(map(seen.setdefault, b, counter), np.intp, len(b)) for b in batches]
    return renumbered(np.concatenate(places))[0], list(seen)
