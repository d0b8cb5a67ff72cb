"""Tells whether an iterator is a live feed, from what it holds and what its code calls.

Once an iterator blocks, its thread can hand out no result. Another thread could do the reading,
but many inputs, such as an SQLite cursor, may not be read from one. So a wait has to be foreseen.
"""

import gc
import io
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

_WAITING_CALLS = frozenset({"sleep", "wait", "acquire", "poll", "recv"})
#: By name, so that nothing is imported. `_ConnectionBase` is a pipe of `multiprocessing`.
_WAITING_CLASSES = frozenset({"Queue", "SimpleQueue", "socket", "_ConnectionBase"})
_MOST_OBJECTS = 500
#: A collection with more members than this holds the data, and not the means of getting it.
_MOST_MEMBERS = 50


def is_live(items: Iterator[object]) -> bool:
    """Whether it leads to a queue, a socket, a pipe, or code that sleeps or waits.

    Ask once it has started, since a generator opens its connection only then.
    """
    found: list[object] = [items]
    seen = {id(items)}
    for holder in found:
        if _can_wait(holder):
            return True
        if len(found) < _MOST_OBJECTS:
            parts = {id(part): part for part in _parts_of(holder) if id(part) not in seen}
            seen.update(parts)
            found += parts.values()
    return False


def _can_wait(thing: object) -> bool:
    if type(thing) is CodeType:
        return not _WAITING_CALLS.isdisjoint(thing.co_names)
    if type(thing) is io.FileIO:
        return not thing.closed and thing.readable() and not thing.seekable()
    return any(kind.__name__ in _WAITING_CLASSES for kind in type(thing).__mro__)


def _parts_of(thing: object) -> list[object]:
    """The garbage collector lists what an object holds without running any code of the user's."""
    if type(thing) is FunctionType:
        named = map(thing.__globals__.get, thing.__code__.co_names)
        return [thing.__code__, thing.__closure__, *named]
    if issubclass(type(thing), ModuleType | type):
        return []
    parts = gc.get_referents(thing)
    is_collection = issubclass(type(thing), list | tuple | set | dict)
    return [] if is_collection and len(parts) > _MOST_MEMBERS else parts
