"""What a user lets a keyword be. The core enforces it, so it holds with any extractor."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import numpy as np

from nutgraf import files
from nutgraf.arrays import Flags, Ints
from nutgraf.corpus import Corpus
from nutgraf.enforcement import Judge
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.results import Keyword
from nutgraf.text.occurrences import Places, source_edges

#: Words or phrases, or a file with one on each line.
Entries: TypeAlias = Iterable[str] | os.PathLike[str]
#: An extractor that gave too few allowed keywords is asked for so many times more.
_GROWTH = 5


@dataclass(frozen=True)
class KeywordControls:
    """The limits of one call. An extractor may ask what they allow, to choose better among it."""

    ignore: Sequence[str] = ()
    vocabulary: Sequence[str] | None = None
    max_words: int | None = None
    parts_of_speech: Sequence[str] = ()
    _judges: dict[Corpus, Judge] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def __bool__(self) -> bool:
        limits = self.ignore or self.max_words or self.parts_of_speech
        return bool(limits) or self.vocabulary is not None

    def allows(self, corpus: Corpus, phrases: Sequence[str]) -> Flags:
        """Whether each phrase may be a keyword of this corpus, which has a single source."""
        names = self._judge(corpus).names_for(phrases, np.zeros(len(phrases), np.intp))[0]
        return np.array([name is not None for name in names], bool)

    def allows_tokens(self, corpus: Corpus, phrases: Ints, firsts: Ints, lasts: Ints) -> Flags:
        """As `allows`, but far faster, and in a chunk too.

        Each occurrence is given by its phrase's number, its first token and its last.
        """
        count = int(phrases.max(initial=-1)) + 1
        places = Places(count, phrases, corpus.token_starts[firsts], corpus.token_ends[lasts])
        allowed = self._judge(corpus).allows(places)
        if self.max_words:
            allowed[phrases[lasts - firsts >= self.max_words]] = False
        return allowed

    def _judge(self, corpus: Corpus) -> Judge:
        """The extractor and the core share one, as finding the entries is most of the work."""
        corpus = corpus.with_headings
        if corpus not in self._judges:
            self._judges[corpus] = Judge(self, corpus)
        return self._judges[corpus]


def controls_from(
    ignore: Entries | None,
    vocabulary: Entries | None,
    max_words: int | None,
    parts_of_speech: Iterable[str] | None,
) -> KeywordControls:
    """The controls that a caller's arguments stand for."""
    if isinstance(vocabulary, str):
        raise UsageError("vocabulary is a list of words and phrases, or a Path, not a str")
    if max_words is not None:
        require_count("max_words", max_words)
    return KeywordControls(
        read_entries("ignore", ignore),
        None if vocabulary is None else read_entries("vocabulary", vocabulary),
        max_words,
        read_entries("parts_of_speech", parts_of_speech),
    )


def allowed_keywords(
    extract: Callable[[Corpus, int], Sequence[Keyword]],
    controls: KeywordControls,
    corpus: Corpus,
    count: int,
) -> list[Keyword]:
    """Each source's best `count` allowed keywords. `extract` is asked for more if need be."""
    if not controls:
        return list(extract(corpus, count))
    # This comes first, so that a wrong part of speech is an error even in an empty text.
    judge = controls._judge(corpus)
    wanted = [min(count, most) for most in judge.most_keywords()]
    # A text has only so many phrases, even for an extractor that never runs dry.
    characters = np.diff(source_edges(corpus)).tolist()
    kept: list[list[Keyword]] = [[] for _ in wanted]
    waiting, asked = [source for source, size in enumerate(wanted) if size], count
    while waiting:
        part = corpus if asked == count else _with_only(corpus, waiting)
        offered = _by_source(extract(part, asked), corpus)
        allowed = controls._judge(part).allowed(offered)
        for source in waiting:
            kept[source] = allowed[source][:count]
        waiting = [
            source
            for source in waiting
            if len(kept[source]) < wanted[source]
            and len(offered[source]) >= asked
            and asked <= characters[source]
        ]
        asked *= _GROWTH
    return list(chain(*judge.filled_up(kept, wanted)))


def _by_source(keywords: Sequence[Keyword], corpus: Corpus) -> list[list[Keyword]]:
    sources = corpus.document_groups
    if len(sources) == 1:
        return [list(keywords)]
    owners, lists = sources.numbers.tolist(), [list[Keyword]() for _ in range(len(sources))]
    for keyword in keywords:
        lists[owners[keyword._span_rows[0][0]]].append(keyword)
    return lists


def _with_only(chunk: Corpus, sources: list[int]) -> Corpus:
    """The same chunk, in which every other source has no sentences."""
    if len(sources) == len(chunk.document_groups):
        return chunk
    whole = chunk.with_headings
    return whole.subset(np.isin(whole.sentence_groups.numbers, sources))._without_headings()


def with_spans(keywords: list[Keyword], corpus: Corpus) -> list[Keyword]:
    """The keywords, with the places of any that has none."""
    lacking = [keyword.text for keyword in keywords if not len(keyword._span_rows)]
    if not lacking:
        return keywords
    found = iter(corpus.find_keywords(lacking))
    return [each if len(each._span_rows) else replace(each, spans=next(found)) for each in keywords]


def require_count(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 1:
        raise UsageError(f"{name} must be a whole number above 0, not {value!r}")


def read_entries(name: str, given: Entries | None) -> tuple[str, ...]:
    """The entries that are not blank. A lone str is one entry."""
    if given is None:
        return ()
    if isinstance(given, os.PathLike):
        try:
            given = files.decode(files.read_bytes(Path(given))).splitlines()
        except NutgrafError as error:
            raise NutgrafError(f"{given}: {error}") from error
    entries = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for entry in entries:
        if not isinstance(entry, str):
            raise UsageError(f"{name} must be a list of strings, and {entry!r} is not a string")
    return tuple(" ".join(entry.split()) for entry in entries if entry.strip())
