"""What a user lets a keyword be. The core enforces it, so it holds with any extractor."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

import numpy as np

from nutgraf import files
from nutgraf.arrays import Flags, offsets_of
from nutgraf.corpus import Corpus
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.results import Keyword
from nutgraf.text.occurrences import Place, find_places, words_of

#: Words or phrases, or a file with one on each line.
Entries: TypeAlias = Iterable[str] | os.PathLike[str]


@dataclass(frozen=True)
class KeywordControls:
    """The limits of one call. An extractor may ask what they allow, to choose better among it."""

    ignore: Sequence[str] = ()
    vocabulary: Sequence[str] | None = None
    max_words: int | None = None
    parts_of_speech: Sequence[str] = ()

    def __bool__(self) -> bool:
        limits = self.ignore or self.max_words or self.parts_of_speech
        return bool(limits) or self.vocabulary is not None

    def allows(self, corpus: Corpus, phrases: Sequence[str]) -> Flags:
        """Whether each phrase may be a keyword of this corpus."""
        names = _Judge(self, corpus.with_headings).names_for(phrases)
        return np.array([name is not None for name in names], bool)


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


def extract_allowed(
    extract: Callable[[int], Sequence[Keyword]],
    controls: KeywordControls,
    corpus: Corpus,
    count: int,
) -> list[Keyword]:
    """The best `count` allowed keywords. `extract` is asked for more until there are enough."""
    if not controls:
        return list(extract(count))
    # This comes first, so that a wrong part of speech is an error even in an empty text.
    judge, asked = _Judge(controls, corpus.with_headings), count
    if controls.vocabulary is not None:
        count = min(count, len(judge.entries))
    while True:
        offered = extract(asked)
        kept = judge.allowed(offered)
        # A text has only so many phrases, even for an extractor that never runs dry.
        if len(kept) >= count or len(offered) < asked or asked > len(corpus.prose.text):
            break
        asked *= 8
    if len(kept) < count:
        lowest = min([0.0, *(keyword.score for keyword in kept)])
        kept = judge.allowed([*kept, *(Keyword(text, lowest) for text in judge.reserves())])
    return with_spans(kept[:count], corpus)


def with_spans(keywords: list[Keyword], corpus: Corpus) -> list[Keyword]:
    """The keywords, with the places of any that has none."""
    lacking = [keyword.text for keyword in keywords if not keyword.spans]
    if not lacking:
        return keywords
    found = iter(corpus.find_keywords(lacking))
    return [each if each.spans else replace(each, spans=next(found)) for each in keywords]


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


def _fitting_tokens(corpus: Corpus, parts_of_speech: Sequence[str]) -> Flags:
    if not parts_of_speech:
        return np.ones(len(corpus.terms), bool)
    if corpus.tagger is None:
        raise UsageError("parts_of_speech needs a tokenizer that tags words, such as auto")
    return corpus.tagger(corpus, parts_of_speech)


class _Judge:
    """The controls, applied to one corpus. Phrases are compared by the places where they occur."""

    def __init__(self, controls: KeywordControls, corpus: Corpus) -> None:
        self._controls, self._corpus = controls, corpus
        vocabulary = controls.vocabulary or ()
        places = find_places(corpus, vocabulary)
        #: The vocabulary's entries that occur, with their places.
        self.entries = {text: at for text, at in zip(vocabulary, places, strict=True) if at}
        self._entry_at = {at[0]: text for text, at in reversed(self.entries.items())}
        ignored = np.zeros(len(corpus.prose.text), bool)
        for at in find_places(corpus, controls.ignore):
            for start, end in at:
                ignored[start:end] = True
        self._ignored_before = offsets_of(ignored)
        self._fitting = _fitting_tokens(corpus, controls.parts_of_speech)
        self._unfitting_before = offsets_of(~self._fitting & ~corpus.stop)

    def allowed(self, keywords: Sequence[Keyword]) -> list[Keyword]:
        """Those that are allowed, each once, spelt as in the vocabulary if there is one."""
        kept: dict[str, Keyword] = {}
        for keyword, name in zip(keywords, self.names_for([k.text for k in keywords]), strict=True):
            if name is not None:
                kept.setdefault(name.casefold(), replace(keyword, text=name))
        return list(kept.values())

    def names_for(self, phrases: Sequence[str]) -> list[str | None]:
        """The spelling under which each phrase may be a keyword, or None."""
        controls, most = self._controls, self._controls.max_words
        names: Sequence[str | None] = phrases
        if controls.ignore or controls.parts_of_speech or controls.vocabulary is not None:
            places = find_places(self._corpus, phrases, or_stems=True)
            names = list(map(self._name_for, phrases, places))
        if most is None:
            return list(names)
        words = words_of(self._corpus, phrases)[1]
        return [name if len(its) <= most else None for name, its in zip(names, words, strict=True)]

    def reserves(self) -> list[str]:
        """What the user asked for and the extractor may never propose, the weightiest first."""
        if self._controls.vocabulary is not None:
            return sorted(self.entries, key=lambda entry: -len(self.entries[entry]))
        if not self._controls.parts_of_speech:
            return []
        corpus = self._corpus
        tokens = (self._fitting & ~corpus.stop).nonzero()[0]
        terms, firsts, counts = np.unique(corpus.terms[tokens], True, return_counts=True)
        best = tokens[firsts[np.lexsort([firsts, -counts * corpus.idf[terms]])]]
        return [corpus.prose.text[corpus.token_starts[at] : corpus.token_ends[at]] for at in best]

    def _name_for(self, phrase: str, places: list[Place]) -> str | None:
        controls = self._controls
        if not places:
            # An extractor may name what the text does not, and then only its spelling is known.
            listed = controls.vocabulary is None and not controls.parts_of_speech
            return phrase if listed and not self._names_ignored(phrase) else None
        if all(self._ignored_before[end] > self._ignored_before[start] for start, end in places):
            return None
        if controls.parts_of_speech and not self._mostly_fits(places):
            return None
        return phrase if controls.vocabulary is None else self._entry_at.get(places[0])

    def _names_ignored(self, phrase: str) -> bool:
        return any(f" {e} ".casefold() in f" {phrase} ".casefold() for e in self._controls.ignore)

    def _mostly_fits(self, places: list[Place]) -> bool:
        """Whether its words mostly are the right parts of speech. Inner stop words may be any."""
        starts, ends = np.array(places).T
        firsts = self._corpus.token_ends.searchsorted(starts, "right")
        stops = self._corpus.token_starts.searchsorted(ends)
        fits = self._unfitting_before[firsts] == self._unfitting_before[stops]
        fits &= self._fitting[firsts] & self._fitting[stops - 1]
        return bool(fits.mean() >= 0.5)
