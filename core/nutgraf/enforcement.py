"""Applies a user's keyword controls to one corpus, which may be a chunk."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np

from nutgraf.arrays import Flags, Ints, first_places, offsets_of
from nutgraf.corpus import Corpus
from nutgraf.errors import UsageError
from nutgraf.results import Keyword
from nutgraf.text.occurrences import Places, find_places, source_edges, words_of
from nutgraf.text.parts import texts_at

if TYPE_CHECKING:
    from nutgraf.controls import KeywordControls

#: So many reserves are tried for each keyword that is wanted, since some are listed already.
_RESERVES_A_KEYWORD = 3


class Judge:
    """Phrases are compared by the places where they occur.

    Lists of lists hold one list for each source.
    """

    def __init__(self, controls: "KeywordControls", corpus: Corpus) -> None:
        self._controls, self._corpus = controls, corpus
        self._entries = find_places(corpus, controls.vocabulary or ())
        self._ignored = _Ignored(corpus, controls.ignore)
        if controls.parts_of_speech:
            if corpus.tagger is None:
                raise UsageError("parts_of_speech needs a tokenizer that tags words, such as auto")
            self._fitting = corpus.tagger(corpus, controls.parts_of_speech)
            self._unfitting_before = offsets_of(~self._fitting & ~corpus.stop)

    def most_keywords(self) -> list[int]:
        """For each source, the most keywords that the vocabulary leaves it."""
        sources = len(self._corpus.document_groups)
        if self._controls.vocabulary is None:
            return [sys.maxsize] * sources
        counts: list[int] = np.bincount(self._entries_by_source()[0], minlength=sources).tolist()
        return counts

    def allows(self, places: Places) -> Flags:
        """Whether each phrase may be a keyword, by its places. Its length is not judged."""
        controls, phrases = self._controls, places.phrases

        def times(flags: Flags) -> Ints:
            return np.bincount(phrases[flags], minlength=places.count)

        allowed: Flags = times(self._ignored.spares(places)) > 0
        if controls.parts_of_speech:
            fits = self._has_the_parts_of_speech(places)
            allowed &= times(fits) >= times(~fits)
        if controls.vocabulary is not None:
            allowed &= self._entry_of_each(places) >= 0
        return allowed

    def allowed(self, lists: Sequence[Sequence[Keyword]]) -> list[list[Keyword]]:
        """Those that are allowed, each once, spelt as in the vocabulary if there is one."""
        keywords = list(chain(*lists))
        sources = np.arange(len(lists)).repeat([len(each) for each in lists])
        names, places = self.names_for([keyword.text for keyword in keywords], sources)
        lacks_spans = np.array([not len(keyword._span_rows) for keyword in keywords], bool)
        spans = self._corpus._spans_of(places.only(lacks_spans[places.phrases]))
        kept: list[dict[str, Keyword]] = [{} for _ in lists]
        for keyword, name, source, found in zip(
            keywords, names, sources.tolist(), spans, strict=True
        ):
            if name is not None:
                is_complete = name == keyword.text and not found
                named = (
                    keyword
                    if is_complete
                    else replace(keyword, text=name, spans=found or keyword._span_rows)
                )
                kept[source].setdefault(name.casefold(), named)
        return [list(each.values()) for each in kept]

    def names_for(self, phrases: Sequence[str], sources: Ints) -> tuple[list[str | None], Places]:
        """The spelling under which each phrase may be a keyword, or None; and any places found."""
        controls, corpus = self._controls, self._corpus
        names: list[str | None] = list(phrases)
        places = find_places(corpus, ())
        if controls.ignore or controls.parts_of_speech or controls.vocabulary is not None:
            places = find_places(corpus, phrases, sources, or_stems=True)
            names = self._names_by_places(phrases, places)
        if most := controls.max_words:
            words = words_of(corpus, phrases)[1]
            names = [n if len(its) <= most else None for n, its in zip(names, words, strict=True)]
        return names, replace(places, count=len(phrases))

    def filled_up(self, lists: list[list[Keyword]], sizes: list[int]) -> list[list[Keyword]]:
        """Fills short lists with what the user asked for, and the extractor did not propose."""
        are_short = [len(each) < size for each, size in zip(lists, sizes, strict=True)]
        if not any(are_short):
            return lists
        offers: list[list[Keyword]] = [[] for _ in lists]
        for source, texts in enumerate(self._reserves(max(sizes) * _RESERVES_A_KEYWORD)):
            if are_short[source]:
                listed = {keyword.text.casefold() for keyword in lists[source]}
                lowest = min([0.0, *(keyword.score for keyword in lists[source])])
                offers[source] = [Keyword(t, lowest) for t in texts if t.casefold() not in listed]
        filled = []
        for own, more, size in zip(lists, self.allowed(offers), sizes, strict=True):
            listed = {keyword.text.casefold() for keyword in own}
            more = [keyword for keyword in more if keyword.text.casefold() not in listed]
            filled.append(own + more[: max(size - len(own), 0)])
        return filled

    def _reserves(self, most_words: int) -> list[list[str]]:
        """The vocabulary's entries, or words with the right parts of speech, weightiest first."""
        controls, corpus = self._controls, self._corpus
        if controls.vocabulary is not None:
            sources, entries, counts = self._entries_by_source()
            order = np.lexsort([-counts, sources])
            texts = [controls.vocabulary[entry] for entry in entries[order].tolist()]
        elif controls.parts_of_speech:
            tokens = self._weightiest_words(most_words)
            sources = corpus.token_groups.numbers[tokens]
            texts = texts_at(corpus.prose.text, *_span_of_each(corpus, tokens))
        else:
            return []
        edges = sources.searchsorted(np.arange(len(corpus.document_groups) + 1)).tolist()
        return [texts[start:stop] for start, stop in pairwise(edges)]

    def _weightiest_words(self, most: int) -> Ints:
        """A token for each of the `most` allowed terms of each source with the highest tf-idf."""
        corpus = self._corpus
        tokens = (~corpus.stop).nonzero()[0]
        places = Places(
            corpus.vocabulary_size, corpus.terms[tokens], *_span_of_each(corpus, tokens)
        )
        tokens = tokens[self.allows(places)[places.phrases] & self._fitting[tokens]]
        terms, firsts, counts = np.unique(corpus.terms[tokens], True, return_counts=True)
        sources = corpus.term_groups.numbers[terms]
        order = np.lexsort([firsts, -counts * corpus.idf[terms], sources])
        ranks = np.arange(len(order)) - sources.searchsorted(sources)
        return tokens[firsts[order[ranks < most]]]

    def _entries_by_source(self) -> tuple[Ints, Ints, Ints]:
        """Each source with each entry that occurs in it, and how often it does."""
        entries = self._entries
        sources = source_edges(self._corpus).searchsorted(entries.starts, "right") - 1
        pairs, counts = np.unique(sources * entries.count + entries.phrases, return_counts=True)
        return *np.divmod(pairs, entries.count), counts

    def _entry_of_each(self, places: Places) -> Ints:
        """For each phrase, the first entry of the vocabulary that shares a place with it, or -1."""
        entries, size = self._entries, len(self._corpus.prose.text) + 1
        keys = np.concatenate([each.starts * size + each.ends for each in (entries, places)])
        rows = first_places(keys)[len(entries.starts) :]
        is_shared = rows < len(entries.starts)
        found = np.full(places.count, entries.count)
        np.minimum.at(found, places.phrases[is_shared], entries.phrases[rows[is_shared]])
        return np.where(found < entries.count, found, -1)

    def _names_by_places(self, phrases: Sequence[str], places: Places) -> list[str | None]:
        controls, allowed = self._controls, self.allows(places)
        if controls.vocabulary is not None:
            entries = np.where(allowed, self._entry_of_each(places), -1).tolist()
            return [None if entry < 0 else controls.vocabulary[entry] for entry in entries]
        if not controls.parts_of_speech:
            # An extractor may name what the text does not, and then only its spelling is known.
            for number in (np.bincount(places.phrases, minlength=places.count) == 0).nonzero()[0]:
                padded = f" {phrases[number]} ".casefold()
                allowed[number] = not any(f" {e} ".casefold() in padded for e in controls.ignore)
        return [text if ok else None for text, ok in zip(phrases, allowed.tolist(), strict=True)]

    def _has_the_parts_of_speech(self, places: Places) -> Flags:
        """For each place, whether all its words have. Inner stop words may be any."""
        firsts = self._corpus.token_ends.searchsorted(places.starts, "right")
        stops = self._corpus.token_starts.searchsorted(places.ends)
        fits: Flags = self._unfitting_before[firsts] == self._unfitting_before[stops]
        return fits & self._fitting[firsts] & self._fitting[stops - 1]


class _Ignored:
    """Where the ignored words are.

    Users pass whole lists of stop words, and do not mean to lose 机器人 to 人, "US" to "us", or
    "Bank of England" to "of". So a single character and a stop word each bar less than others do.
    """

    def __init__(self, corpus: Corpus, entries: Sequence[str]) -> None:
        places, stop_words = find_places(corpus, entries), corpus.tokens.lexicon.stop_words
        is_stop = np.array([entry in stop_words for entry in entries], bool)[places.phrases]
        is_character = places.ends - places.starts == 1
        starts, ends = _span_of_each(corpus, corpus.token_ends.searchsorted(places.starts, "right"))
        is_word = (starts == places.starts) & (ends <= places.ends)
        #: No keyword is only one of these.
        self._characters = places.starts[is_character]
        stops = places.only(is_stop & is_word)
        written = texts_at(corpus.prose.text, stops.starts, stops.ends)
        is_acronym = np.array([len(word) > 1 and word.isupper() for word in written], bool)
        #: No keyword starts or ends on one of these.
        self._stops = stops.only(~is_acronym)
        # No keyword touches one of the rest.
        rest = places.only(~is_stop & (is_word | ~is_character))
        order = rest.starts.argsort()
        self._starts = rest.starts[order]
        #: For each number of those from the start of the prose, how far they reach.
        self._reach = np.maximum.accumulate(np.concatenate([[0], rest.ends[order]]))

    def spares(self, places: Places) -> Flags:
        starts, ends = places.starts, places.ends
        spared: Flags = self._reach[self._starts.searchsorted(ends)] <= starts
        if len(self._stops.starts):
            spared &= ~(np.isin(starts, self._stops.starts) | np.isin(ends, self._stops.ends))
        if len(self._characters):
            spared &= (ends - starts > 1) | ~np.isin(starts, self._characters)
        return spared


def _span_of_each(corpus: Corpus, tokens: Ints) -> tuple[Ints, Ints]:
    return corpus.token_starts[tokens], corpus.token_ends[tokens]
