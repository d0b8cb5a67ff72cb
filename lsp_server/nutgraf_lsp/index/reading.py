"""From files to their words, in worker processes when there are many."""

import multiprocessing
import os
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nutgraf import NutgrafError, Pipeline, PluginError, fold
from nutgraf_lsp.lines import Lines

# A word of the title counts for so many more occurrences.
_TITLE_BONUS = 3
# A worker takes about as long to start as this many notes take to read.
_FILES_PER_WORKER = 500
_MOST_WORKERS = 4
_FILES_PER_TASK = 32


class Reading(NamedTuple):
    """How notes are read: the settings of these names, and the editor's unit for columns."""

    tokenizer: str | None
    language: str | None
    position_encoding: str


class Contents(NamedTuple):
    """All but `title` have a value for each of a file's terms, stop words apart."""

    title: str
    terms: list[str]
    counts: NDArray[np.float32]
    #: The word as which the term first occurs, and the line and column where it does.
    words: list[str]
    places: NDArray[np.int32]


def read_each(paths: Sequence[Path], reading: Reading) -> Generator[Contents | None, None, None]:
    """None for a file with no words, or one that cannot be read."""
    read = partial(_contents, reading)
    workers = min(len(paths) // _FILES_PER_WORKER, os.cpu_count() or 1, _MOST_WORKERS)
    if workers < 2:
        yield from map(read, paths)
        return
    # A fork would copy the locks that the server's other threads hold.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_the_server)
    try:
        yield from pool.map(read, paths, chunksize=_FILES_PER_TASK)
    except BrokenExecutor as error:
        raise NutgrafError("a process that was indexing notes has died") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_server() -> None:
    def wait() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@lru_cache(1)
def _pipeline(reading: Reading) -> Pipeline:
    return Pipeline(tokenizer=reading.tokenizer, language=reading.language)


def _contents(reading: Reading, path: Path) -> Contents | None:
    try:
        corpus = _pipeline(reading).tokenize(path).with_headings
    except PluginError:
        raise
    except NutgrafError:  # binary, damaged, or deleted just now
        return None
    [content] = (~corpus.stop).nonzero()
    if not len(content):
        return None
    counts, title = corpus.frequencies.astype(np.float32), path.stem
    if corpus.is_heading[0]:
        title = corpus.text_at(0)
        counts[corpus.terms[: corpus.offsets[1]]] += _TITLE_BONUS
    terms, firsts = np.unique(corpus.terms[content], return_index=True)
    tokens = content[firsts]
    spans = corpus.token_starts[tokens], corpus.token_ends[tokens]
    starts, _ = corpus.prose.source_spans(*spans, with_markup=False)
    places = Lines(corpus.documents[0].source, reading.position_encoding).positions(starts)
    vocabulary, spellings = corpus.vocabulary, corpus.spellings
    return Contents(
        title,
        terms=[vocabulary[term] for term in terms.tolist()],
        counts=counts[terms],
        words=fold([spellings[form] for form in corpus.forms[tokens].tolist()]),
        places=np.column_stack(places).astype(np.int32),
    )
