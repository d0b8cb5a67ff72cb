"""Reading the notes of some folders, and reading again only those that have changed."""

import threading
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

import numpy as np

import nutgraf
from nutgraf import Corpus, NutgrafError, PluginError, WordColumn, files, fold
from nutgraf.cli import printable
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.index.table import Note, Table
from nutgraf_lsp.lines import Lines
from nutgraf_lsp.runtime import jobs
from nutgraf_lsp.snapshot import BINARY_FORMATS

#: A larger file is a book or a dump, which would hold up the index and resemble everything.
_MOST_BYTES = 2 << 20
# A word of the title counts for so many more occurrences.
_TITLE_BONUS = 3

_Stamp = tuple[int, int]


class Notes:
    """`table` is replaced whole, so any thread may search it while another updates it."""

    def __init__(self) -> None:
        self.table = Table([], {}, {})
        #: How long it last took to list the folders and see what had changed.
        self.scan_seconds = 0.0
        self._lock = threading.Lock()
        self._reading = ""
        #: Each file's time and size when it was read, and its note unless it had no words.
        self._files: dict[Path, tuple[_Stamp, Note | None]] = {}
        self._is_table_old = False
        self._term_numbers: dict[str, int] = defaultdict(count().__next__)
        self._word_numbers: dict[str, int] = defaultdict(count().__next__)
        self._terms = WordColumn(lambda terms: [self._term_numbers[t] for t in terms], np.int32)
        self._words = WordColumn(
            lambda forms: [self._word_numbers[w] for w in fold(forms)], np.int32
        )

    def __contains__(self, path: Path) -> bool:
        return path in self._files

    def scan(self, analyzer: Analyzer, folders: Sequence[Path]) -> None:
        """Find what is new, changed or gone."""
        with self._lock:
            if (reading := repr(analyzer.options.pick("tokenizer", "language"))) != self._reading:
                self._reading, self._files = reading, {}
            began = time.monotonic()
            found = {
                path: None
                for folder in folders
                if folder.is_dir()
                for path in files.list_folder(folder).files
                if nutgraf.format_of(path) not in BINARY_FORMATS
            }
            changed = dict.fromkeys(self._files.keys() - found.keys()) | self._changed(found)
            self.scan_seconds = time.monotonic() - began
            self._update(analyzer, changed)

    def reread(self, analyzer: Analyzer, paths: Collection[Path]) -> None:
        """Look only at these files, which are in the index already."""
        with self._lock:
            self._update(analyzer, self._changed(paths))

    def _changed(self, paths: Collection[Path]) -> dict[Path, _Stamp | None]:
        stamps = {path: _stamp(path) for path in paths}
        return {
            path: new for path, new in stamps.items() if new != self._files.get(path, [None])[0]
        }

    def _update(self, analyzer: Analyzer, changed: dict[Path, _Stamp | None]) -> None:
        pipeline = analyzer.pipeline()
        for done, (path, stamp) in enumerate(changed.items()):
            jobs.step(f"{done:,} of {len(changed):,}")
            self._is_table_old = True
            if stamp is None:
                self._files.pop(path, None)
                continue
            try:
                note = self._note(path, pipeline.tokenize(path), analyzer.snapshot.encoding)
            except PluginError:
                raise
            except NutgrafError:  # binary, damaged, or deleted just now
                note = None
            self._files[path] = stamp, note
        if self._is_table_old:
            notes = [note for _, note in self._files.values() if note]
            self.table = Table(notes, dict(self._term_numbers), dict(self._word_numbers))
            self._is_table_old = False

    def _note(self, path: Path, corpus: Corpus, encoding: str) -> Note | None:
        corpus = corpus.with_headings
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
        places = Lines(corpus.documents[0].source, encoding).positions(starts)
        return Note(
            path,
            printable(title),
            terms=corpus.of_terms(self._terms)[terms],
            counts=counts[terms],
            words=corpus.of_forms(self._words)[corpus.forms[tokens]],
            places=np.column_stack(places).astype(np.int32),
        )


def _stamp(path: Path) -> _Stamp | None:
    """None for a file that is gone, or too large."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status.st_size <= _MOST_BYTES else None
