"""Finds sequences of terms among a text's words, and among the parts of its hyphenated words."""

import re
from typing import TYPE_CHECKING

import numpy as np

from nutgraf.arrays import Ints, first_places, numbered, offsets_of, ranges, span_keys

if TYPE_CHECKING:
    from nutgraf.corpus import Corpus

#: For each place that was found: the number of its sequence, its start and its end in the prose.
Found = tuple[Ints, Ints, Ints]

#: A longer chain is no compound word, and comparing its parts would take quadratic time.
_MOST_PARTS = 8
_HYPHENS = "-‐‑－"
_HYPHEN = re.compile(f"[{_HYPHENS}]")
_NOTHING = np.zeros(0, np.intp)


def parts_of(word: str) -> list[str]:
    parts = _HYPHEN.split(word)
    return parts if len(parts) <= _MOST_PARTS else [word]


class Parts:
    """The start, end and term of each token, or of each part of one that has hyphens.

    A search keeps to one source of a chunk, unless it is `across_sources`.
    """

    def __init__(self, corpus: "Corpus", across_sources: bool = False) -> None:
        self._corpus = corpus
        self._starts, self._ends, self._terms = corpus.token_starts, corpus.token_ends, corpus.terms
        #: For each term, the number that the lexicon has for it, and its source.
        self._lasting, self._sources = corpus.tokens.term_set.numbers, corpus.term_groups.numbers
        if across_sources and len(corpus.term_groups) > 1:
            self._sources = np.zeros_like(self._sources)
            self._terms = first_places(self._lasting)[self._terms]
        self._split_at_hyphens()

    def places_of(self, phrases: list[list[str]], sources: Ints) -> Found:
        """The places that have the terms of each list of parts, in the source given for it."""
        lengths = np.array([len(parts) for parts in phrases], np.intp)
        words = [part for parts in phrases for part in parts]
        terms = np.concatenate([self._terms, self._terms_of(words, sources.repeat(lengths))])
        return self._find(terms, len(self._terms) + offsets_of(lengths)[:-1], lengths)

    def places_like(self, starts: Ints, ends: Ints) -> Found:
        """The places that have the same terms as each of these spans of the prose."""
        firsts = self._starts.searchsorted(starts)
        return self._find(self._terms, firsts, self._starts.searchsorted(ends) - firsts)

    def _split_at_hyphens(self) -> None:
        hyphens, tokens = self._hyphens_in_words()
        if not len(hyphens):
            return
        # Each hyphen adds a row, for the part that follows it.
        added = tokens + np.arange(1, len(tokens) + 1)
        self._starts = _with_rows(self._starts, added, hyphens + 1)
        self._ends = _with_rows(self._ends, added - 1, hyphens)
        self._terms = _with_rows(self._terms, added, self._terms[tokens])
        parts = np.concatenate([added - 1, added])
        words = texts_at(self._corpus.prose.text, self._starts[parts], self._ends[parts])
        self._terms[parts] = self._terms_of(words, self._sources[self._terms[parts]])

    def _hyphens_in_words(self) -> tuple[Ints, Ints]:
        """Their places in the prose, in order, and their tokens."""
        text, codes = self._corpus.prose.text, self._corpus.prose.codes
        found = [(codes == ord(each)).nonzero()[0] for each in _HYPHENS if each in text]
        if not found:
            return _NOTHING, _NOTHING
        hyphens = found[0] if len(found) == 1 else np.sort(np.concatenate(found))
        # The token that the character after the hyphen is in, if that also holds the hyphen.
        tokens = self._ends[:-1].searchsorted(hyphens + 1, "right")
        is_inside = (self._starts[tokens] < hyphens) & (hyphens + 1 < self._ends[tokens])
        hyphens, tokens = hyphens[is_inside], tokens[is_inside]
        is_short = tokens.searchsorted(tokens, "right") - tokens.searchsorted(tokens) < _MOST_PARTS
        return hyphens[is_short], tokens[is_short]

    def _terms_of(self, words: list[str], sources: Ints) -> Ints:
        """Each word's term in its source. One that the source lacks gets a further number."""
        tokens, known = self._corpus.tokens, len(self._lasting)
        register = tokens.term_set.register
        numbers, distinct = numbered([words])
        lasting = register.number(tokens.lexicon.terms(distinct))[numbers]
        self._lasting = np.concatenate([self._lasting, lasting])
        self._sources = np.concatenate([self._sources, sources])
        # Only the terms that some word has need be sorted.
        is_wanted = np.zeros(len(register.words), bool)
        is_wanted[lasting] = True
        rows = is_wanted[self._lasting].nonzero()[0]
        firsts = first_places(self._sources[rows] * len(is_wanted) + self._lasting[rows])
        return rows[firsts[rows.searchsorted(known) :]]

    def _find(self, terms: Ints, firsts: Ints, lengths: Ints) -> Found:
        """`terms` opens with those of the text. The sequences to find are stretches of it."""
        openers = terms.take(firsts, mode="clip")
        is_opener = np.zeros(len(self._lasting), bool)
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


def _with_rows(values: Ints, rows: Ints, new_values: Ints) -> Ints:
    """As `np.insert`, which is slow to start, but with `rows` counted in the result."""
    is_new = np.zeros(len(values) + len(rows), bool)
    is_new[rows] = True
    result = np.empty(len(is_new), np.intp)
    result[~is_new], result[rows] = values, new_values
    return result


def texts_at(text: str, starts: Ints, ends: Ints) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def _matches(keys: Ints, sorted_keys: Ints) -> tuple[Ints, Ints]:
    """Each pair of equal keys, as an index into the first array and one into the second."""
    lowest = sorted_keys.searchsorted(keys)
    counts = sorted_keys.searchsorted(keys, "right") - lowest
    return np.arange(len(keys)).repeat(counts), ranges(lowest, counts)
