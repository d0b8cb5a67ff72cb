"""Cuts a batch's items into chunks, without keeping results waiting for an input that is slow."""

import time
from collections.abc import Iterable, Iterator
from typing import Any

from nutgraf.document import Document
from nutgraf.parallel.job import CHUNK_CHARACTERS, Done

#: An input gives this, in place of an item, before it waits for more.
PAUSE = object()

_CHUNK_SECONDS = 0.1
_CHUNK_ITEMS = 512
#: An item that takes longer than this to come is taken for a sign that the next will, too.
_PROMPT_SECONDS = 0.02
#: An input of unknown pace goes one by one until so many items have come promptly.
_PROMPT_ITEMS = 16
#: After a wait, it also goes one by one for this share of that time, as it may well wait again.
_WARY_SHARE = 0.5
_ROUND_SECONDS = 1.0


class Chunker:
    """The size of a chunk follows how long the last ones took.

    If `never_waits` is true, the items are at hand, or come with a `PAUSE` before any wait.
    Otherwise a chunk is at most as long as the run of prompt items before it. Only another thread
    could watch for a wait, and many inputs, such as an SQLite cursor, may not be read from one.
    """

    def __init__(self, items: Iterable[Any], never_waits: bool) -> None:
        self.failure: Exception | None = None
        self._items = self._until_failure(iter(items))
        self._never_waits = never_waits
        self._size = 1
        self._prompt_items = 0
        self._wary_until = 0.0

    def next_round(self, most_chunks: int) -> list[list[Any]]:
        """Chunks to be done at the same time. There are none only at the end of the input."""
        chunks: list[list[Any]] = []
        chunk: list[Any] = []
        characters, size = 0, self._next_size()
        started = asked = time.monotonic()
        for item in self._items:
            waited, asked = time.monotonic() - asked, time.monotonic()
            if item is PAUSE:
                if chunk or chunks:
                    break
                started = asked
                continue
            is_prompt = self._never_waits or waited < _PROMPT_SECONDS
            self._prompt_items = self._prompt_items + 1 if is_prompt else 0
            if not is_prompt:
                self._wary_until = max(self._wary_until, asked + _WARY_SHARE * waited)
            chunk.append(item)
            characters += _characters(item)
            if len(chunk) >= size or characters >= CHUNK_CHARACTERS or not is_prompt:
                chunks.append(chunk)
                chunk, characters, size = [], 0, self._next_size()
            if len(chunks) == most_chunks or asked - started > _ROUND_SECONDS:
                break
        return [*chunks, chunk] if chunk else chunks

    def observe(self, done: list[Done]) -> None:
        items, seconds = sum(len(it.results) for it in done), sum(it.seconds for it in done)
        self._size = min(1 + int(_CHUNK_SECONDS * items / max(seconds, 1e-9)), _CHUNK_ITEMS)

    def _next_size(self) -> int:
        if self._never_waits:
            return self._size
        if self._prompt_items < _PROMPT_ITEMS or time.monotonic() < self._wary_until:
            return 1
        return min(self._size, self._prompt_items)

    def _until_failure(self, items: Iterator[Any]) -> Iterator[Any]:
        """If the input breaks off, what was read before it still gets its results."""
        try:
            for item in items:  # noqa: UP028 - `yield from` would close the caller's file
                yield item
        except Exception as error:
            self.failure = error


def _characters(item: Any) -> int:
    if isinstance(item, str | bytes):
        return len(item)
    if isinstance(item, list | tuple):
        return sum(map(_characters, item))
    return len(item.source) if isinstance(item, Document) else 0
