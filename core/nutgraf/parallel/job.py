"""What is done with each item of a batch, and the one place where a chunk of items meets it."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError

#: A pass over more text than this would leave the processor's cache.
CHUNK_CHARACTERS = 1 << 18

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Read(NamedTuple):
    """An item's documents, and whatever else its job learnt in reading it."""

    documents: list[Document]
    extra: Any = None


class Job(ABC, Generic[_Item, _Result]):
    """The items are read one by one, done together where that is possible, and then finished."""

    @abstractmethod
    def read(self, item: _Item) -> Read: ...

    def together(self, sources: Sequence[list[Document]]) -> dict[int, Any]:
        """By index, the answers that one pass over many sources gives. Any may be missing."""
        return {}

    @abstractmethod
    def finish(self, item: _Item, read: Read, answer: Any) -> _Result:
        """`answer` is that of `together`, or None if the item is still to be done alone."""

    def failed(self, item: _Item, error: NutgrafError) -> _Result:
        """What stands in the place of a bad item. To end the batch instead, raise."""
        raise error


class Done(NamedTuple):
    """A chunk's results, and the error that cut them short, to be raised in its turn."""

    results: list[Any]
    seconds: float = 0
    error: NutgrafError | None = None


def do_chunk(job: Job[Any, Any], chunk: list[Any]) -> Done:
    """Runs in a worker, or in this process."""
    keep_freed_memory()
    results, started = [], time.perf_counter()
    try:
        for part in _read_in_parts(job, chunk):
            sound = {
                place: read.documents
                for place, (_, read) in enumerate(part)
                if isinstance(read, Read) and read.documents
            }
            places = list(sound)
            answers = {places[n]: it for n, it in job.together(list(sound.values())).items()}
            for place, (item, read) in enumerate(part):
                results.append(_finished(job, item, read, answers.get(place)))
    except NutgrafError as error:
        return Done(results, error=error)
    return Done(results, time.perf_counter() - started)


@cache
def keep_freed_memory() -> None:
    """Once glibc has freed a large block, it keeps twice as much freed memory for reuse.

    Otherwise each chunk's arrays go back to the system, and the next pays to get them again. The
    block is never touched, so this costs nothing.
    """
    bytes(1 << 24)


def _read_in_parts(
    job: Job[Any, Any], chunk: list[Any]
) -> Iterator[list[tuple[Any, Read | NutgrafError]]]:
    """A file's size shows only once it is read, so a chunk may have to be cut again here."""
    part: list[tuple[Any, Read | NutgrafError]] = []
    characters = 0
    for item in chunk:
        try:
            read = job.read(item)
        except (NutgrafError, MemoryError) as error:
            part.append((item, _detached(error)))
            continue
        size = sum(len(document.source) for document in read.documents)
        if part and characters + size > 2 * CHUNK_CHARACTERS:
            yield part
            part, characters = [], 0
        part.append((item, read))
        characters += size
    yield part


def _finished(job: Job[Any, Any], item: Any, read: Read | NutgrafError, answer: Any) -> Any:
    if isinstance(read, NutgrafError):
        return job.failed(item, read)
    try:
        return job.finish(item, read, answer)
    except UsageError:
        raise  # the item has been read, so this is the options' fault, and would recur
    except (NutgrafError, MemoryError) as error:
        failure = _detached(error)
    return job.failed(item, failure)


def _detached(error: NutgrafError | MemoryError) -> NutgrafError:
    """The error without its traceback, which would keep the item's whole corpus alive."""
    if isinstance(error, MemoryError):
        return NutgrafError("out of memory; split it up")
    return type(error)(str(error))
