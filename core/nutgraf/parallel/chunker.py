"""Cuts a batch's items into chunks, without keeping results waiting for an input that is slow."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nutgraf.document import Document
from nutgraf.parallel.job import CHUNK_CHARACTERS, Done
from nutgraf.parallel.waiting import is_live

#: An input gives this, in place of an item, before it waits for more.
PAUSE = object()

_CHUNK_SECONDS = 0.1
_CHUNK_ITEMS = 512
#: An item that takes longer than this to come is taken for a sign that the next will, too.
_PROMPT_SECONDS = 0.02
#: After such a wait, the input goes one by one for this share of that time.
_WARY_SHARE = 0.5
#: An input of unknown pace goes one by one for so many items. Workers idle for that only so long.
_TRIAL_ITEMS = 8
_TRIAL_SECONDS = 1.5


class Chunk(NamedTuple):
    items: list[Any]
    #: For how many seconds to wait for the results so far, before the input is read again.
    patience: float = 0


class Chunker:
    """The size of a chunk follows how long the last one took.

    If `never_waits` is true, the items are at hand, or come with a `PAUSE` before any wait.
    Otherwise they go one by one whenever a wait is likely: at first, after a wait, and for
    `live_seconds` if the input is a live feed.
    """

    def __init__(self, items: Iterable[Any], never_waits: bool, live_seconds: float) -> None:
        self.failure: Exception | None = None
        self._items = iter(items)
        self._never_waits = never_waits
        self._live_seconds = live_seconds
        self._size = 1
        self._wary_until = self._trial_until = 0.0

    def __iter__(self) -> Iterator[Chunk]:
        items: list[Any] = []
        characters = 0
        started = asked = time.monotonic()
        for number, item in enumerate(self._until_failure(), 1):
            if item is PAUSE:
                patience = math.inf
            else:
                items.append(item)
                characters += _characters(item)
                patience = 0 if self._never_waits else self._patience(number, asked)
            is_full = len(items) >= self._size or characters >= CHUNK_CHARACTERS
            if patience or is_full or asked - started > _CHUNK_SECONDS:
                yield Chunk(items, patience)
                items, characters, started = [], 0, time.monotonic()
            asked = time.monotonic()
        yield Chunk(items, math.inf)

    def observe(self, done: Done) -> None:
        if done.seconds:
            items_in_time = int(_CHUNK_SECONDS * len(done.results) / done.seconds)
            self._size = min(1 + items_in_time, _CHUNK_ITEMS)

    def _patience(self, number: int, asked: float) -> float:
        """Above 0 if the input may wait after the item with this number, asked for at this time."""
        now = time.monotonic()
        if (waited := now - asked) > _PROMPT_SECONDS:
            self._wary_until = max(self._wary_until, now + _WARY_SHARE * waited)
        if number == 1:
            self._trial_until = now + _TRIAL_SECONDS
        if number in (1, _TRIAL_ITEMS) and is_live(self._items):
            self._wary_until = max(self._wary_until, now + self._live_seconds)
        on_trial = max(self._trial_until - now, _PROMPT_SECONDS) if number <= _TRIAL_ITEMS else 0
        return max(self._wary_until - now, on_trial)

    def _until_failure(self) -> Iterator[Any]:
        """If the input breaks off, what was read before it still gets its results."""
        try:
            for item in self._items:  # noqa: UP028 - `yield from` would close the caller's file
                yield item
        except Exception as error:
            self.failure = error


def _characters(item: Any) -> int:
    if isinstance(item, str | bytes):
        return len(item)
    if isinstance(item, list | tuple):
        return sum(map(_characters, item))
    return len(item.source) if isinstance(item, Document) else 0
