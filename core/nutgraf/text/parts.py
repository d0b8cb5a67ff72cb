"""Finds sequences of terms among a text's words, and among the parts of its hyphenated words."""

import re
from typing import TYPE_CHECKING

import numpy as np

from nutgraf.arrays import (
    Ints,
    first_places,
    lazy_property,
    numbered,
    offsets_of,
    ranges,
    span_keys,
)

if TYPE_CHECKING:
    from nutgraf.corpus import Corpus

#: For each place that was found: the number of its sequence, its start and its end in the prose.
Found = tuple[Ints, Ints, Ints]

#: A longer chain is no compound word, and comparing its parts would take quadratic time.
_MOST_PARTS = 8
_HYPHENS = "-‐‑－"
_HYPHEN = re.compile(f"[{_HYPHENS}]")


def parts_of(word: str) -> list[str]:
    parts = _HYPHEN.split(word)
    return parts if len(parts) <= _MOST_PARTS else [word]


class Parts:
    """The start, end and term of each token, or of each part of one that has hyphens."""

    def __init__(self, corpus: "Corpus") -> None:
        self._corpus = corpus
        self._starts, self._ends, self._terms = corpus.token_starts, corpus.token_ends, corpus.terms
        self._split_at_hyphens()

    def places_of(self, phrases: list[list[str]]) -> Found:
        """The places that have the terms of each list of parts."""
        lengths = np.array([len(parts) for parts in phrases], np.intp)
        words = [part for parts in phrases for part in parts]
        terms = np.concatenate([self._terms, self._terms_of(words, np.zeros(len(words), np.intp))])
        return self._find(terms, len(self._terms) + offsets_of(lengths)[:-1], lengths)

    def places_like(self, starts: Ints, ends: Ints) -> Found:
        """The places that have the same terms as each of these spans of the prose."""
        firsts = self._starts.searchsorted(starts)
        return self._find(self._terms, firsts, self._starts.searchsorted(ends) - firsts)

    def _split_at_hyphens(self) -> None:
        corpus, starts, ends = self._corpus, self._starts, self._ends
        text, codes = corpus.prose.text, corpus.prose.codes
        found = [(codes == ord(each)).nonzero()[0] for each in _HYPHENS if each in text]
        if not found:
            return
        hyphens = np.concatenate(found)
        tokens = starts.searchsorted(hyphens) - 1
        is_inside = (tokens >= 0) & (hyphens + 1 < ends[tokens])
        hyphens, tokens = hyphens[is_inside], tokens[is_inside]
        counts = np.bincount(tokens, minlength=len(starts)) + 1
        counts[counts > _MOST_PARTS] = 1
        hyphens = hyphens[counts[tokens] > 1]
        if not len(hyphens):
            return
        self._starts = np.sort(np.concatenate([starts, hyphens + 1]), kind="stable")
        self._ends = np.sort(np.concatenate([ends, hyphens]), kind="stable")
        self._terms = self._terms.repeat(counts)
        parts = (counts > 1).repeat(counts).nonzero()[0]
        words = texts_at(text, self._starts[parts], self._ends[parts])
        sources = corpus.term_groups.numbers[self._terms[parts]]
        self._terms[parts] = self._terms_of(words, sources)

    def _terms_of(self, words: list[str], sources: Ints) -> Ints:
        """Each word's term in its source. One that the source lacks gets a further number."""
        tokens, known = self._corpus.tokens, len(self._term_keys)
        numbers, distinct = numbered([words])
        lasting = tokens.term_set.register.number(tokens.lexicon.terms(distinct))[numbers]
        self._term_keys = np.concatenate([self._term_keys, (sources << 32) + lasting])
        return first_places(self._term_keys)[known:]

    @lazy_property
    def _term_keys(self) -> Ints:
        """Each term's source, and the number that the lexicon has for it."""
        return (self._corpus.term_groups.numbers << 32) + self._corpus.tokens.term_set.numbers

    def _find(self, terms: Ints, firsts: Ints, lengths: Ints) -> Found:
        """`terms` opens with those of the text. The sequences to find are stretches of it."""
        openers = terms.take(firsts, mode="clip")
        is_opener = np.zeros(terms.max() + 1, bool)
        is_opener[openers] = True
        rows = is_opener[self._terms].nonzero()[0]
        # Only a stretch that opens as some sequence does, and is as long, need be compared.
        shapes = np.array(sorted(set(((openers << 32) + lengths)[lengths > 0].tolist())), np.intp)
        which, shape = _matches(self._terms[rows], shapes >> 32)
        rows, sizes = rows[which], shapes[shape] & 0xFFFFFFFF
        fits = rows + sizes <= len(self._terms)
        rows, sizes = rows[fits], sizes[fits]
        keys = span_keys(terms, np.concatenate([firsts, rows]), np.concatenate([lengths, sizes]))
        order = keys[len(firsts) :].argsort(kind="stable")
        sequences, found = _matches(keys[: len(firsts)], keys[len(firsts) :][order])
        rows = rows[order[found]]
        return sequences, self._starts[rows], self._ends[rows + lengths[sequences] - 1]


def texts_at(text: str, starts: Ints, ends: Ints) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def _matches(keys: Ints, sorted_keys: Ints) -> tuple[Ints, Ints]:
    """Each pair of equal keys, as an index into the first array and one into the second."""
    lowest = sorted_keys.searchsorted(keys)
    counts = sorted_keys.searchsorted(keys, "right") - lowest
    return np.arange(len(keys)).repeat(counts), ranges(lowest, counts)
